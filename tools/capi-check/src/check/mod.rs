//! Every policy on every object.

mod faults;
mod neighbours;

use std::collections::HashMap;

use capi_engine::offline::{self, Manifest};
use capi_model::{Cluster, RawObject};
use serde::Serialize;
use serde_json::Value;

use self::faults::Collector;
pub(crate) use self::faults::Fault;
use self::neighbours::Neighbours;
use crate::input::Error;
use crate::revision::{Index, Object, Revision};
use crate::values::Policies;

pub(crate) struct Outcome<'a> {
    /// In the order of their places.
    pub(crate) faults: Vec<Fault<'a>>,
    pub(crate) errors: Vec<Error>,
    pub(crate) summary: Summary,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Summary {
    pub(crate) objects: usize,
    pub(crate) files: usize,
    pub(crate) denied: usize,
    pub(crate) fixed: usize,
    pub(crate) warned: usize,
    /// Files without Kubernetes objects.
    pub(crate) skipped_files: usize,
    /// Objects that reference something outside the set.
    pub(crate) missing_referent: usize,
    /// Objects that were judged without a Kubernetes version.
    pub(crate) missing_version: usize,
}

pub(crate) fn run<'a>(policies: &Policies, new: &'a Revision, old: &'a Revision) -> Outcome<'a> {
    let [new_index, old_index] = [new, old].map(|revision| Index::new(revision, |file| &file.path));
    // The revisions are in different folders, so between them nearness goes by the path below each.
    let earlier = Index::new(old, |file| &file.relative);
    let mut collector = Collector::default();

    for object in &new.objects {
        let Some(raw) = RawObject::parse(&object.json) else { continue };
        let neighbours = Neighbours::new(&new_index, object);
        let before = earlier.find(object.identity(), &object.file);
        let before = before
            .and_then(|before| Some((before, RawObject::parse(&before.json)?, Neighbours::new(&old_index, before))));
        for (policy, settings) in policies {
            let manifest = manifest(object, &raw, &neighbours);
            let verdict = match &before {
                Some((before, raw, neighbours)) => {
                    offline::updated(policy, settings, self::manifest(before, raw, neighbours), manifest)
                }
                None => offline::created(policy, settings, manifest),
            };
            collector.add(policy, &neighbours, verdict);
        }
    }
    // An object in a file that could not be read is not known to be gone.
    if new.errors.is_empty() {
        judge_deletions(policies, new, &new_index, old, &mut collector);
    }

    let (faults, summary) = collector.finish();
    let summary =
        Summary { objects: new.object_count, files: new.file_count, skipped_files: new.skipped_file_count, ..summary };
    Outcome { faults, errors: [&*new.errors, &old.errors].concat(), summary }
}

fn judge_deletions<'a>(
    policies: &Policies,
    new: &'a Revision,
    index: &Index<'a>,
    old: &'a Revision,
    collector: &mut Collector<'a>,
) {
    let deleted: Vec<_> =
        old.objects.iter().filter(|object| index.find(object.identity(), &object.file).is_none()).collect();
    let owners = if deleted.is_empty() { HashMap::new() } else { clusters_by_part(new) };
    for object in deleted {
        let cluster = owners.get(&(object.namespace(), object.kind.name, object.name().to_owned()));
        let json = cluster.and_then(|cluster| with_cluster_label(object, cluster));
        let Some(raw) = RawObject::parse(json.as_ref().unwrap_or(&object.json)) else { continue };
        let neighbours = Neighbours::new(index, object);
        for (policy, settings) in policies {
            collector.add(policy, &neighbours, offline::deleted(policy, settings, manifest(object, &raw, &neighbours)));
        }
    }
}

/// For the namespace, kind and name of each control plane and infrastructure cluster, its Cluster's name.
fn clusters_by_part(revision: &Revision) -> HashMap<(&str, &'static str, String), &str> {
    let mut owners = HashMap::new();
    for object in revision.objects.iter().filter(|object| object.kind == capi_model::Kind::CLUSTER) {
        let Some(parsed) =
            RawObject::parse(&object.json).map(|raw| capi_model::Object::new(object.kind, object.version(), &raw))
        else {
            continue;
        };
        for part in Cluster::of(&parsed)
            .into_iter()
            .flat_map(|cluster| [cluster.control_plane_ref, cluster.infrastructure_ref])
            .flatten()
        {
            owners.extend(
                part.known_kind().map(|kind| ((object.namespace(), kind.name, part.name.to_owned()), object.name())),
            );
        }
    }
    owners
}

/// In a cluster the part has this label from Cluster API. Its manifest seldom does.
fn with_cluster_label(object: &Object, cluster: &str) -> Option<String> {
    let mut value: Value = serde_json::from_str(&object.json).ok()?;
    let labels =
        value.get_mut("metadata")?.as_object_mut()?.entry("labels").or_insert_with(|| serde_json::Map::new().into());
    labels.as_object_mut()?.entry(capi_model::CLUSTER_NAME_LABEL).or_insert(cluster.into());
    Some(value.to_string())
}

fn manifest<'m>(object: &'m Object, raw: &'m RawObject<'m>, neighbours: &'m Neighbours<'_, '_>) -> Manifest<'m> {
    Manifest { kind: object.kind, version: object.version(), namespace: object.namespace(), raw, revision: neighbours }
}
