//! The schema of each kind: from the CRDs that the user named, from those in the set, or built in.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use capi_schema::{Schema, schema_of};
use capi_yaml::Node;
use serde_json::{Value, json};

use crate::kinds::{ADD_ONS, CORE};
use crate::set::Member;

/// A repository may hold the CRDs of many releases. An object is compared with this many at most.
const MOST_DEFINITIONS: usize = 8;

/// Where a schema comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Authority {
    /// A CRD that the user named, and so is the one that is installed.
    Named,
    /// A CRD among the manifests, which may be a copy of another release.
    InSet,
    /// The table of one release of Cluster API.
    BuiltIn,
}

pub(crate) struct Schemas {
    /// By group and kind.
    definitions: BTreeMap<(String, String), Definitions>,
}

struct Definitions {
    authority: Authority,
    /// The versions that are served, from each CRD of the kind.
    versions: Vec<Version>,
}

struct Version {
    node: Rc<Node>,
    schema: OnceCell<Schema>,
}

impl Schemas {
    pub(crate) fn new<'n>(named: &'n [Rc<Node>], objects: impl Iterator<Item = &'n Rc<Node>>) -> Self {
        let mut definitions = BTreeMap::new();
        let all = named.iter().map(|crd| (crd, Authority::Named)).chain(objects.map(|node| (node, Authority::InSet)));
        for (crd, authority) in all.filter(|(node, _)| node.text("kind") == "CustomResourceDefinition") {
            let Some((spec, names)) = crd.get("spec").and_then(|spec| Some((spec, spec.get("names")?))) else {
                continue;
            };
            let key = (spec.text("group").to_owned(), names.text("kind").to_owned());
            let known = definitions.entry(key).or_insert(Definitions { authority, versions: Vec::new() });
            let versions = spec.get("versions").map_or(&[][..], Node::items).iter();
            let served = versions.filter(|version| known.authority == authority && version.text("served") != "false");
            let served: Vec<_> =
                served.map(|node| Version { node: Rc::clone(node), schema: OnceCell::new() }).collect();
            known.versions.extend(served);
        }
        Self { definitions }
    }

    fn of_kind(&self, group: &str, kind: &str) -> Option<&Definitions> {
        self.definitions.get(&(group.into(), kind.into()))
    }

    /// The kinds that CRDs define in a group.
    pub(crate) fn kinds_in<'s>(&'s self, group: &'s str) -> impl Iterator<Item = &'s str> {
        let from_group = self.definitions.range((group.to_owned(), String::new())..).map(|(key, _)| key);
        from_group.take_while(move |key| key.0 == group).map(|key| &*key.1)
    }

    /// The versions in which CRDs serve a kind, if any defines it.
    pub(crate) fn served(&self, group: &str, kind: &str) -> Option<(Authority, Vec<&str>)> {
        let known = self.of_kind(group, kind).filter(|known| !known.versions.is_empty())?;
        let mut names: Vec<_> = known.versions.iter().map(|version| version.node.text("name")).collect();
        names.sort_unstable();
        names.dedup();
        Some((known.authority, names))
    }

    /// The schemas of which an object has to fit one.
    pub(crate) fn of(&self, object: &Member) -> Vec<(Authority, Schema)> {
        let known = self.of_kind(&object.group, &object.kind);
        let from_crds = known.into_iter().flat_map(|known| {
            let versions = known.versions.iter().filter(|version| version.node.text("name") == object.version);
            versions.take(MOST_DEFINITIONS).map(|version| (known.authority, version.schema()))
        });
        let is_replaced = known.is_some_and(|known| known.authority == Authority::Named);
        let built_in = built_in(object).filter(|_| !is_replaced).map(|schema| (Authority::BuiltIn, schema));
        built_in.into_iter().chain(from_crds).collect()
    }
}

impl Version {
    fn schema(&self) -> Schema {
        *self.schema.get_or_init(|| {
            let schema = self.node.get("schema").and_then(|schema| schema.get("openAPIV3Schema"));
            Schema::from_open_api(&schema.and_then(|schema| serde_json::to_value(schema).ok()).unwrap_or_default())
        })
    }
}

fn built_in(object: &Member) -> Option<Schema> {
    let is_current = matches!(&*object.version, "v1beta1" | "v1beta2");
    match (&*object.group, &*object.kind) {
        (ADD_ONS, "ClusterResourceSet") if is_current => Some(*RESOURCE_SET),
        (CORE, "MachineDrainRule") if is_current => Some(*DRAIN_RULE),
        _ => schema_of(object.node.text("apiVersion"), &object.kind),
    }
}

// No module reads these two kinds, so they are kept out of the table that the modules carry.

static RESOURCE_SET: LazyLock<Schema> = LazyLock::new(|| {
    let resource = object(json!({"kind": one_of(&["Secret", "ConfigMap"]), "name": text()}), &["kind", "name"]);
    let strategy = one_of(&["ApplyOnce", "Reconcile"]);
    with_spec(
        json!({"clusterSelector": selector(), "resources": list(resource), "strategy": strategy}),
        &["clusterSelector"],
    )
});

static DRAIN_RULE: LazyLock<Schema> = LazyLock::new(|| {
    let behavior = one_of(&["Drain", "Skip", "WaitCompleted"]);
    let fields = json!({
        "drain": object(json!({"behavior": behavior, "order": {"type": "integer"}}), &["behavior"]),
        "machines": list(object(json!({"selector": selector(), "clusterSelector": selector()}), &[])),
        "pods": list(object(json!({"selector": selector(), "namespaceSelector": selector()}), &[])),
    });
    with_spec(fields, &["drain"])
});

fn with_spec(fields: Value, required: &[&str]) -> Schema {
    Schema::from_open_api(&object(json!({"spec": object(fields, required)}), &[]))
}

fn selector() -> Value {
    let term = object(json!({"key": text(), "operator": text(), "values": list(text())}), &["key", "operator"]);
    object(
        json!({"matchLabels": {"type": "object", "additionalProperties": text()}, "matchExpressions": list(term)}),
        &[],
    )
}

fn object(fields: Value, required: &[&str]) -> Value {
    json!({"type": "object", "properties": fields, "required": required})
}

fn list(item: Value) -> Value {
    json!({"type": "array", "items": item})
}

fn one_of(choices: &[&str]) -> Value {
    json!({"type": "string", "enum": choices})
}

fn text() -> Value {
    json!({"type": "string"})
}
