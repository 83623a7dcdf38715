//! Documents that were meant as Kubernetes objects, and that a slip in the header would hide from every rule.

use capi_catalog::split_api_version;
use capi_model::{Kind, quote};
use capi_yaml::{Entry, Node, Scalar, describe_false_space, is_false_space};

/// The top-level keys of the usual objects. Helm's values and tools' settings have others too.
const OBJECT_KEYS: &[&str] = &["metadata", "spec", "status", "data", "stringData", "binaryData", "type", "immutable"];

/// A byte of the file, and a message that names the object and the remedy.
pub(super) type Fault = (usize, String);

/// A key of the header, as a document has it.
struct Field<'a> {
    name: &'static str,
    /// The entry with that key, or else with one that is nearly the same.
    entry: Option<&'a Entry>,
}

impl<'a> Field<'a> {
    fn find(node: &'a Node, name: &'static str) -> Self {
        let entries = || node.entries().iter();
        let entry = entries().find(|entry| entry.name() == name);
        Self { name, entry: entry.or_else(|| entries().find(|entry| is_misspelling(entry.name(), name))) }
    }

    fn value(&self) -> Option<&'a Node> {
        self.entry.map(|entry| &*entry.value).filter(|value| !value.is_null())
    }

    fn text(&self) -> &'a str {
        self.value().and_then(Node::scalar).map_or("", Scalar::text)
    }

    fn offset(&self) -> Option<usize> {
        self.entry.map(|entry| entry.key.span.start)
    }

    fn misspelt_key(&self) -> Option<Fault> {
        let key = self.entry.map(Entry::name).filter(|key| *key != self.name)?;
        let cause = false_space_in(key).unwrap_or_else(|| format!("{} must be spelt {}", quote(key), self.name));
        Some((self.offset()?, cause))
    }

    fn missing(&self, node: &Node) -> Option<Fault> {
        self.text().is_empty().then(|| (self.offset().unwrap_or(node.span.start), format!("it has no {}", self.name)))
    }
}

pub(super) struct Header<'a> {
    node: &'a Node,
    api_version: Field<'a>,
    kind: Field<'a>,
    metadata: Field<'a>,
}

impl<'a> Header<'a> {
    pub(super) fn of(node: &'a Node) -> Self {
        let [api_version, kind, metadata] = ["apiVersion", "kind", "metadata"].map(|name| Field::find(node, name));
        Self { node, api_version, kind, metadata }
    }

    /// Whether it has both `apiVersion` and `kind`.
    pub(super) fn is_complete(&self) -> bool {
        [&self.api_version, &self.kind].iter().all(|field| !self.node.text(field.name).is_empty())
    }

    pub(super) fn names_known_kind(&self) -> bool {
        Kind::all().chain([Kind::CLUSTER_CLASS]).any(|known| known.name.eq_ignore_ascii_case(self.kind.text().trim()))
    }

    /// The items, if this is a list of objects, even one with a faulty header.
    pub(super) fn items(&self) -> Option<&'a Node> {
        self.node.get("items").filter(|_| self.kind.text().ends_with("List"))
    }

    /// What is wrong, if the document looks like an object. Without either key it does so only among manifests.
    pub(super) fn fault(&self, is_among_manifests: impl FnOnce() -> bool) -> Option<Fault> {
        let fields = [&self.api_version, &self.kind];
        let fault = if self.is_complete() {
            self.hidden_kind()
        } else if self.looks_like_object(is_among_manifests) {
            let misspelt = fields.iter().find_map(|field| field.misspelt_key());
            misspelt.or_else(|| fields.iter().find_map(|field| field.missing(self.node)))
        } else {
            None
        };
        fault.map(|(offset, cause)| (offset, format!("{} is not a valid object: {cause}", self.describe())))
    }

    fn name(&self) -> Option<&'a str> {
        let metadata = self.metadata.value()?;
        ["name", "generateName"].into_iter().map(|key| metadata.text(key)).find(|name| !name.is_empty())
    }

    fn describe(&self) -> String {
        let kind = Some(self.kind.text()).filter(|kind| is_kind_name(kind)).unwrap_or("document");
        self.name().map_or_else(|| format!("this {kind}"), |name| format!("the {kind} {}", quote(name)))
    }

    fn looks_like_object(&self, is_among_manifests: impl FnOnce() -> bool) -> bool {
        let (api_version, kind) = (self.api_version.text(), self.kind.text());
        let (group, version) = split_api_version(api_version);
        let has_spec = self.node.get("spec").is_some_and(|spec| !spec.entries().is_empty());
        // Kustomize asks for neither key in its own files.
        let is_kustomization =
            group == "kustomize.config.k8s.io" || (matches!(kind, "Kustomization" | "Component") && !has_spec);
        let is_version = version.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if is_kustomization || !(api_version.is_empty() || is_version) || !(kind.is_empty() || is_kind_name(kind)) {
            return false;
        }
        let has_name = self.name().is_some();
        let has_only_object_keys = || {
            let is_header = |entry: &Entry| {
                [&self.api_version, &self.kind].iter().any(|field| field.offset() == Some(entry.key.span.start))
            };
            self.node.entries().iter().all(|entry| is_header(entry) || OBJECT_KEYS.contains(&entry.name()))
        };
        match (api_version.is_empty(), kind.is_empty()) {
            (false, false) => has_name || has_spec || self.items().is_some() || Kind::find(group, kind).is_some(),
            (false, true) if group.ends_with("cluster.x-k8s.io") => has_name || has_spec,
            (true, false) if Kind::all().any(|known| known.name == kind) => has_name,
            (false, true) | (true, false) => has_name && has_only_object_keys(),
            (true, true) => has_name && has_spec && has_only_object_keys() && is_among_manifests(),
        }
    }

    /// A slip in a complete header that was meant to name a kind of the model.
    fn hidden_kind(&self) -> Option<Fault> {
        let (api_version, kind) = (self.api_version.text(), self.kind.text());
        let fields = [&self.api_version, &self.kind];
        if let Some(fault) = fields.iter().find_map(|field| field.offset().zip(false_space_in(field.text()))) {
            return Some(fault);
        }
        let group = api_version.split('/').next().unwrap_or_default();
        if Kind::find_any(split_api_version(api_version).0, kind).is_some() {
            return self.metadata.misspelt_key().or_else(|| Field::find(self.node, "spec").misspelt_key());
        }
        if kind.ends_with("List") {
            return Field::find(self.node, "items").misspelt_key();
        }
        self.meant_kind(group).or_else(|| {
            // A template's placeholder may still become a name.
            let is_no_name = !is_kind_name(kind) && !kind.contains('{');
            let offset =
                self.kind.offset().filter(|_| is_no_name && Kind::all().any(|known| known.group() == group))?;
            Some((offset, "its kind must start with a capital letter, and have only ASCII letters and digits".into()))
        })
    }

    /// A kind of the model that differs from this one only in case, or by a slip in its group.
    fn meant_kind(&self, group: &str) -> Option<Fault> {
        let kind = self.kind.text();
        // Providers share the names of kinds, so only a built-in kind can be told to be in the wrong group.
        // Before v1alpha2 the group had no `x-`, and other projects still use that API.
        let is_first_api = self.api_version.text() == "cluster.k8s.io/v1alpha1";
        let is_meant = |known: &Kind| {
            strsim::osa_distance(known.group(), &group.to_ascii_lowercase()) <= 1
                || (known.group().replace("x-k8s", "k8s") == group && !is_first_api)
                || (known.is_built_in() && Kind::all().any(|other| other.is_built_in() && other.group() == group))
        };
        let meant = Kind::all()
            .chain([Kind::CLUSTER_CLASS])
            .filter(|known| known.name.eq_ignore_ascii_case(kind.trim()))
            .find(is_meant)?;
        if meant.name == kind {
            Some((self.api_version.offset()?, format!("its apiVersion must be {}/ and a version", meant.group())))
        } else {
            Some((self.kind.offset()?, format!("{} must be spelt {}", quote(kind), meant.name)))
        }
    }
}

/// Whether a key differs from a name only in case, in punctuation or by a typo.
fn is_misspelling(key: &str, name: &str) -> bool {
    if key.len() > 2 * name.len() {
        return false;
    }
    let letters = key.chars().filter(|character| character.is_alphanumeric()).collect::<String>().to_lowercase();
    let typos = if name.len() > "kind".len() { 2 } else { 1 };
    // This is a key of its own in Helm's files.
    letters != "appversion" && strsim::osa_distance(&letters, &name.to_lowercase()) <= typos
}

fn is_kind_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_uppercase())
        && text.len() < 64
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn false_space_in(text: &str) -> Option<String> {
    text.chars().find(|character| is_false_space(*character)).map(describe_false_space)
}
