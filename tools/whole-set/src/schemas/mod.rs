//! The schema of each kind: from the CRDs that the user named, from those in the set, or built in.

mod built_in;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use capi_schema::Schema;
use capi_yaml::Node;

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
        let built_in = built_in::of(object).filter(|_| !is_replaced).map(|schema| (Authority::BuiltIn, schema));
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
