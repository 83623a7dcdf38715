//! What the kubelet objects to in a KubeletConfiguration, or in a patch for one.

use std::collections::BTreeSet;

use capi_model::kubeadm::Component;
use capi_model::quote;
use capi_yaml::{Entry, Node, Typed, Value};

use crate::facts::{KUBELET_CHOICES, KUBELET_CONFIGURATION, LATER_KUBELET_FIELDS, NEWEST_WITH_KUBELET_FIELDS, Shape};
use crate::gates;
use crate::go_values::duration;
use crate::own::documents::{Document, FileFault};
use crate::own::is_placeholder;
use crate::setup::Setup;

/// No more are reported, and a suggestion for each unknown field is costly.
const MAX_FAULTS: usize = 20;
const DEFAULT_IMAGE_THRESHOLDS: (i128, i128) = (80, 85);

/// Reads the documents that make up one configuration, from the last to the first.
pub(crate) struct Reader<'s, 'a> {
    setup: &'s Setup<'a>,
    /// Whether there is only one document, so that what it leaves out has its default.
    is_alone: bool,
    /// The top-level fields that a later document sets.
    set_later: BTreeSet<String>,
    fault_count: usize,
}

impl<'s, 'a> Reader<'s, 'a> {
    pub(crate) fn new(setup: &'s Setup<'a>, is_alone: bool) -> Self {
        Self { setup, is_alone, set_later: BTreeSet::new(), fault_count: 0 }
    }

    /// The faults of a mapping, or of the steps of a JSON patch that set a top-level field.
    pub(crate) fn faults(&mut self, document: &Document) -> Vec<FileFault> {
        let root = &document.root;
        let entries = root.entries().iter().map(|entry| (entry.name(), &*entry.key, Some(&*entry.value)));
        let steps = root.items().iter().filter_map(|step| {
            let pointer = step.text("path").strip_prefix('/')?;
            let value = step.get("value").filter(|_| !pointer.contains('/') && step.text("op") != "test");
            Some((pointer.split('/').next()?, &**step, value))
        });
        let mut faults = Vec::new();
        for (name, key, value) in entries.chain(steps).rev() {
            let may_be_replaced = !self.set_later.insert(name.into());
            let Some(value) = value else { continue };
            let mut walk =
                Walk { setup: self.setup, document, faults: Vec::new(), room: MAX_FAULTS - self.fault_count };
            walk.top_level_field(name, key, value);
            self.fault_count = MAX_FAULTS - walk.room;
            faults.extend(walk.faults.into_iter().rev().map(|fault| fault.only_warn_if(may_be_replaced)));
        }
        faults.reverse();
        if self.is_alone {
            faults.extend(self.conflicts(document).into_iter().map(|fault| fault.only_warn_if(true)));
        }
        faults
    }

    /// Values that do not go together. A flag that the config gives takes precedence, and so may one of the image.
    fn conflicts(&self, document: &Document) -> Vec<FileFault> {
        let root = &*document.root;
        let has_flag = |start: &str| {
            let mut args = self.setup.kubeadm.nodes.iter().flat_map(|node| &node.kubelet.args);
            args.any(|arg| arg.name.starts_with(start))
        };
        let mut faults = Vec::new();
        let mut report = |node: &Node, subject: &str, message: &str| {
            faults.push(FileFault::new(document, node, subject, format!("the kubelet exits, because {message}")));
        };

        let (low, high) = (root.get("imageGCLowThresholdPercent"), root.get("imageGCHighThresholdPercent"));
        let percent = |node: Option<&Node>, default| match node.map(Node::typed) {
            None => Some(default),
            Some(Some(Typed::Integer(percent))) => Some(percent),
            Some(_) => None,
        };
        let thresholds = percent(low, DEFAULT_IMAGE_THRESHOLDS.0).zip(percent(high, DEFAULT_IMAGE_THRESHOLDS.1));
        if let Some(node) = high.or(low)
            && thresholds.is_some_and(|(low, high)| low >= high || low < 0 || high > 100)
            && !has_flag("image-gc-")
        {
            let message = "imageGCLowThresholdPercent (80 by default) must be below imageGCHighThresholdPercent (85 \
                           by default, at most 100); set both";
            report(node, "imageGC", message);
        }

        let seconds = |key| root.get(key).map_or(Some(0.0), |_| duration(root.text(key)));
        if let Some(node) = root.get("shutdownGracePeriodCriticalPods")
            && seconds("shutdownGracePeriodCriticalPods")
                .zip(seconds("shutdownGracePeriod"))
                .is_some_and(|(a, b)| a > b)
        {
            let message = "shutdownGracePeriodCriticalPods is a part of shutdownGracePeriod; make the latter longer";
            report(node, "shutdownGracePeriod", message);
        }

        let entries = |key| root.get(key).map_or(&[][..], Node::entries);
        let with_period: BTreeSet<_> = entries("evictionSoftGracePeriod").iter().map(|entry| entry.name()).collect();
        let is_off = |node: &Node| node.is_null() || matches!(node.typed(), Some(Typed::Text("0%" | "100%")));
        let mut signals = entries("evictionSoft").iter().filter(|signal| !is_off(&signal.value));
        if let Some(signal) = signals.find(|signal| !with_period.contains(signal.name()))
            && !has_flag("eviction-soft")
        {
            report(&signal.key, "evictionSoft", "this soft threshold has no period; add it to evictionSoftGracePeriod");
        }
        faults
    }
}

/// Compares one field, and all below it, with the table.
struct Walk<'w, 'a> {
    setup: &'w Setup<'a>,
    document: &'w Document,
    faults: Vec<FileFault>,
    /// How many more faults may be added.
    room: usize,
}

impl Walk<'_, '_> {
    fn add(&mut self, fault: Option<FileFault>) {
        if let Some(fault) = fault.filter(|_| self.room > 0) {
            self.room -= 1;
            self.faults.push(fault);
        }
    }

    fn top_level_field(&mut self, name: &str, key: &Node, value: &Node) {
        let later = LATER_KUBELET_FIELDS.iter().find(|(since, names)| self.setup.is_before(*since) && has(names, name));
        if let Some((since, _)) = later {
            let message = format!("the kubelet ignores {name} before 1.{since}; remove it, or upgrade");
            return self.add(Some(FileFault::of_key(self.document, key, name, message).only_warn_if(true)));
        }
        self.field(&KUBELET_CONFIGURATION, name, key, value);
        if let Some((_, choices)) = KUBELET_CHOICES.iter().find(|(field, _)| *field == name)
            && matches!(value.typed(), Some(Typed::Text(text)) if !text.is_empty() && !has(choices, text))
        {
            let message = format!("the kubelet exits on this {name}; write one of {}", choices.replace(' ', ", "));
            self.add(FileFault::of_value(self.document, value, name, message).map(|fault| fault.only_warn_if(true)));
        }
        if name == "featureGates" {
            value.entries().iter().for_each(|gate| self.gate(gate));
        }
    }

    fn gate(&mut self, gate: &Entry) {
        let name = gate.name();
        if let Some(Typed::Bool(is_on)) = gate.value.typed()
            && self.room > 0
            && !is_placeholder(name)
            && let Some(fault) = gates::judge(name, is_on, Component::Kubelet, self.setup.release)
        {
            // The flag takes precedence, and so can undo a locked gate's value.
            let mut flags = self.setup.kubeadm.nodes.iter().filter_map(|node| node.kubelet.arg("feature-gates"));
            let is_in_doubt =
                !fault.is_certain || self.setup.is_release_a_guess || flags.any(|flag| flag.value.contains(name));
            // An unknown name is the file's own text, which no message repeats.
            let message = fault.message.replace(&quote(name).to_string(), "of this name");
            let fault = FileFault::of_key(self.document, &gate.key, name, message);
            self.add(Some(fault.only_warn_if(is_in_doubt)));
        }
    }

    fn field(&mut self, parent: &Shape, name: &str, key: &Node, value: &Node) {
        let Shape::Fields(rows) = parent else { return };
        // A key that starts with $ is a directive of a strategic merge patch, or a placeholder.
        if self.room == 0 || is_placeholder(name) {
            return;
        }
        if let Some((shape, _)) = rows.iter().find(|(_, names)| has(names, name)) {
            return self.value(shape, name, value);
        }
        let nearest = capi_schema::nearest(name, rows.iter().flat_map(|(_, names)| names.split(' ')));
        let message = match nearest {
            Some(known) => format!("the kubelet ignores this unknown field; write {known}"),
            None if self.setup.is_from(NEWEST_WITH_KUBELET_FIELDS + 1) => return,
            None => "the kubelet ignores this unknown field; remove it".into(),
        };
        self.add(Some(FileFault::of_key(self.document, key, name, message).only_warn_if(true)));
    }

    /// `name` is that of the nearest field of the table.
    fn value(&mut self, shape: &Shape, name: &str, node: &Node) {
        let needs = match (shape, &node.value, node.typed()) {
            (Shape::Any, ..) | (_, _, Some(Typed::Null)) => return,
            (Shape::Boolean, _, Some(Typed::Bool(_))) | (Shape::Text, _, Some(Typed::Text(_))) => return,
            (Shape::Integer | Shape::Number, _, Some(Typed::Integer(_))) => return,
            // On its way through JSON, 2.0 becomes 2.
            (Shape::Integer, _, Some(Typed::Float(number))) if number.fract() == 0.0 => return,
            (Shape::Number, _, Some(Typed::Float(_))) => return,
            (Shape::Duration, _, Some(Typed::Text(text))) if duration(text).is_some() => return,
            (Shape::List(shape), Value::List(items), _) => {
                let items = items.iter().filter(|item| item.get("$patch").is_none());
                return items.for_each(|item| self.value(shape, name, item));
            }
            (Shape::Map(shape), Value::Map(entries), _) => {
                let entries = entries.iter().filter(|entry| !entry.name().starts_with('$'));
                return entries.for_each(|entry| self.value(shape, name, &entry.value));
            }
            (Shape::Fields(_), Value::Map(entries), _) => {
                return entries.iter().for_each(|entry| self.field(shape, entry.name(), &entry.key, &entry.value));
            }
            (Shape::Boolean, ..) => "true or false, without quotes",
            (Shape::Integer, ..) => "a whole number, without quotes",
            (Shape::Number, ..) => "a number, without quotes",
            (Shape::Text, ..) => "a string, in quotes",
            (Shape::Duration, ..) => "a duration such as 30s, 5m or 24h",
            (Shape::List(_), ..) => "a list",
            (Shape::Map(_) | Shape::Fields(_), ..) => "a mapping",
        };
        let message = format!("the kubelet exits on this value in {name}; write {needs}");
        let fault = FileFault::of_value(self.document, node, name, message);
        self.add(fault.map(|fault| fault.respelt(node, without_quotes(shape, node))));
    }
}

/// A number or a boolean that has only its quotes too many.
fn without_quotes(shape: &Shape, node: &Node) -> Option<String> {
    let text = node.scalar()?.text();
    let fits = match shape {
        Shape::Boolean => matches!(text, "true" | "false"),
        Shape::Integer | Shape::Number => text.parse::<i64>().is_ok_and(|number| number.to_string() == text),
        _ => false,
    };
    fits.then(|| text.into())
}

fn has(names: &str, name: &str) -> bool {
    // The search for the text is much cheaper than the split, and nearly always decides.
    names.contains(name) && names.split(' ').any(|known| known == name)
}
