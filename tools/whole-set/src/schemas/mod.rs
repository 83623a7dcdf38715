//! The schema of each kind: from the CRDs that the user named, from those in the set, or built in.

mod built_in;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use capi_packed::{Packed, Tree};
use capi_schema::Schema;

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
    name: String,
    crd: Packed,
    /// Its position among the versions of that CRD.
    position: usize,
    schema: OnceLock<Schema>,
}

impl Schemas {
    pub(crate) fn new<'n>(named: &'n [Packed], objects: impl Iterator<Item = &'n Packed>) -> Self {
        let mut definitions = BTreeMap::new();
        let all = named.iter().map(|crd| (crd, Authority::Named)).chain(objects.map(|node| (node, Authority::InSet)));
        for (crd, authority) in all.filter(|(crd, _)| crd.root().text("kind") == "CustomResourceDefinition") {
            let Some((spec, names)) = crd.root().get("spec").and_then(|spec| Some((spec, spec.get("names")?))) else {
                continue;
            };
            let key = (spec.text("group").to_owned(), names.text("kind").to_owned());
            let known = definitions.entry(key).or_insert(Definitions { authority, versions: Vec::new() });
            for (position, version) in spec.get("versions").into_iter().flat_map(Tree::items).enumerate() {
                if known.authority == authority && version.text("served") != "false" {
                    let name = version.text("name").into();
                    known.versions.push(Version { name, crd: crd.clone(), position, schema: OnceLock::new() });
                }
            }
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
        let mut names: Vec<_> = known.versions.iter().map(|version| &*version.name).collect();
        names.sort_unstable();
        names.dedup();
        Some((known.authority, names))
    }

    /// The schemas of which an object has to fit one.
    pub(crate) fn of(&self, object: &Member) -> Vec<(Authority, Schema)> {
        let known = self.of_kind(&object.group, &object.kind);
        let from_crds = known.into_iter().flat_map(|known| {
            let versions = known.versions.iter().filter(|version| version.name == object.version);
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
            let version = self.crd.root().get("spec").and_then(|spec| spec.get("versions")?.item(self.position));
            let schema = version.and_then(|version| version.get("schema")?.get("openAPIV3Schema"));
            Schema::from_open_api(&schema.and_then(|schema| serde_json::to_value(schema).ok()).unwrap_or_default())
        })
    }
}
