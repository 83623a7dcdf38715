//! Policies that are composed of others.
//!
//! Such a policy works out the objects that a controller will make of the judged one. The rules of the other policies
//! run on those, under their own settings, and each finding is traced back to where its author can change it. From
//! there on it is a finding like any other, and the one judgement decides its severity.

mod neighbours;
mod trace;

use std::collections::BTreeSet;

use capi_model::{Kind, Object, Path, Rendered, budget};

pub(crate) use self::neighbours::Neighbours;
pub use self::trace::{Source, SourceStep, Trace};
use crate::judgement::{Revision, examine_rendered};
use crate::lookup::Lookups;
use crate::{Context, Finding, Findings, Policy, Rule, RuleInfo, RuleSet, Settings, Subject, builtin};

/// What it takes of the budget to run one policy's rules on a small object.
const EXAMINATION_PRICE: u64 = 120_000;

/// An object that a controller will make.
pub struct RenderedObject {
    /// Its kind.
    pub kind: Kind,
    /// Its name, by which the other rendered objects reference it.
    pub name: String,
    /// All of it.
    pub json: String,
    /// If it is the judged object with more filled in: what that was before. The faults that it had then are left to
    /// the policies that judge it directly.
    pub json_before: Option<String>,
}

/// A field of one of a view's rendered objects.
pub struct RenderedField<'a> {
    /// The object's position in [`Renders::objects`].
    pub object: usize,
    /// The field.
    pub path: &'a Path,
}

/// A [`Subject`] whose views stand for objects that do not exist yet.
pub trait Renders: Subject {
    /// The objects.
    fn objects(view: &Self::View<'_>) -> Vec<RenderedObject>;

    /// Whether the first machine of the rendered control plane has come up.
    fn is_initialized(view: &Self::View<'_>) -> bool;

    /// Where a fault in these fields comes from, and the message to give for it.
    fn trace(view: &Self::View<'_>, fields: &[RenderedField<'_>], message: &str) -> Option<(Trace, String)>;
}

/// Rules on a rendering, followed by other policies' rules on the rendered objects.
pub struct Composition<S: Renders> {
    /// The rules on the rendering itself.
    pub rules: &'static [Rule<S>],
    /// The policies whose rules run on the rendered objects.
    pub policies: &'static [&'static Policy],
}

impl<S: Renders> RuleSet for Composition<S> {
    fn describe(&self, rules: &mut Vec<RuleInfo>) {
        rules.extend(self.rules.iter().map(Rule::info));
    }

    fn composes(&self) -> &'static [&'static Policy] {
        self.policies
    }

    fn run<'a>(&self, context: &'a Context<'a>, is_wanted: &dyn Fn(&RuleInfo) -> bool, findings: &mut Findings) {
        let wanted: Vec<_> = self.rules.iter().filter(|rule| is_wanted(&rule.info())).collect();
        // Of an earlier revision, only the rules that found something are wanted.
        let mut policies: Vec<_> = context.settings.composed().collect();
        policies.retain(|(policy, _)| policy.own_rules().iter().any(is_wanted));
        for view in S::views(context).into_iter().take_while(|_| !budget::is_spent()) {
            for rule in &wanted {
                findings.start(&rule.info());
                (rule.check)(&view, findings);
            }
            findings.end_rule();
            judge_objects::<S>(&view, context, &policies, is_wanted, findings);
        }
    }
}

fn judge_objects<S: Renders>(
    view: &S::View<'_>,
    context: &Context<'_>,
    policies: &[(&'static Policy, &Settings)],
    is_wanted: &dyn Fn(&RuleInfo) -> bool,
    findings: &mut Findings,
) {
    let rendered = S::objects(view);
    let parse = |object: &RenderedObject, json: &str| {
        let root = Rendered { kind: object.kind, name: object.name.clone(), via: context.object.spec_path() };
        Object::rendered(root, json)
    };
    let Some(objects) = rendered.iter().map(|object| parse(object, &object.json)).collect::<Option<Vec<_>>>() else {
        return;
    };
    let neighbours = Neighbours::new(&objects);
    let is_initialized = S::is_initialized(view);
    let mut found = Vec::new();
    for &(policy, settings) in policies {
        let examine = |object: &Object<'_>, neighbours: &Neighbours<'_>| {
            budget::pay(1, EXAMINATION_PRICE);
            let lookups = Lookups::among(policy, context.lookups, neighbours);
            examine_rendered(
                policy,
                settings,
                context,
                Revision { object, lookups: &lookups },
                is_initialized,
                is_wanted,
            )
        };
        let judged = objects.iter().zip(&rendered).filter(|(object, _)| (policy.judges)(object.kind));
        for (object, given) in judged.take_while(|_| !budget::is_spent()) {
            let mut new = examine(object, &neighbours);
            let before = given.json_before.as_ref().filter(|_| !new.is_empty()).and_then(|json| parse(given, json));
            if let Some(before) = before {
                let old = examine(&before, &Neighbours::new(&[]));
                new.retain(|new| !old.iter().any(|old| old.fault == new.fault && old.is_certain >= new.is_certain));
            }
            found.extend(new.into_iter().map(|finding| (Some(policy.name), finding)));
        }
    }
    // Cluster API's own kinds have a whole schema, which is the composing policy's to check. A provider's is not known.
    let mut mistyped = Findings::new(usize::MAX);
    for object in objects.iter().filter(|object| !object.kind.is_built_in()) {
        builtin::find_wrong_types(context.lookups.policy, object, &mut mistyped);
    }
    found.extend(mistyped.finish().into_iter().map(|finding| {
        let message = format!("in the rendered object, at {}: {}", finding.path, finding.message).into();
        (None, Finding { is_certain: false, message, ..finding })
    }));

    // A template is judged by itself and again through its user. Of the two findings, a certain one is kept.
    found.sort_by_key(|(_, finding)| !finding.is_certain);
    let mut seen = BTreeSet::new();
    for (policy, mut finding) in found.into_iter().take_while(|_| !budget::is_spent()) {
        let details = finding.details.take();
        let field = |path| Some(RenderedField { object: neighbours.position_of(path)?, path });
        let fields: Vec<_> = finding.paths().filter_map(field).collect();
        let Some(first) = fields.first() else { continue };
        if !seen.insert((finding.fault.clone(), first.object, first.path.to_string())) {
            continue;
        }
        let is_for_files = context.is_offline();
        let message = finding.message_for_files.as_ref().filter(|_| is_for_files).unwrap_or(&finding.message);
        let Some((trace, message)) = S::trace(view, &fields, message) else { continue };
        let outline: Vec<_> = first.path.outline().collect();
        let subject = [&finding.fault.subject, &outline.join(".")].map(String::as_str).join("\0");
        findings.start(&finding.declaration);
        let traced = findings.add_traced(trace, &subject, message).only_warn_if(!finding.is_certain);
        traced.policy = policy;
        // Only the first field is traced to the place that is to be changed.
        traced.details = details.filter(|_| std::ptr::eq(first.path, &finding.path));
        traced.keep_edits_if(|edit| {
            neighbours.position_of(&edit.path) == Some(first.object) && edit.path.segments() == first.path.segments()
        });
    }
}
