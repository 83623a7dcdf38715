//! What would change in each cluster, from the old revision to the new one.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::diff::{Edit, differences};
use super::parts::{self, Part, PartName};
use super::renderer::{Loaded, Renderer};
use super::rollout::{self, Rollout};
use crate::input::Error;
use crate::notice::Notice;
use crate::pairing::{Fate, Pairing, Past};
use crate::place::Place;
use crate::revision::{Object, Revision};
use crate::{parallel, progress};

#[derive(Default, Serialize)]
pub(super) struct Changes {
    pub(super) clusters: Vec<ClusterChange>,
    pub(super) notices: Vec<Notice>,
    /// Why some Clusters of the new revision were not rendered.
    pub(super) failures: Vec<Error>,
}

#[derive(Serialize)]
pub(super) struct ClusterChange {
    pub(super) namespace: String,
    /// Empty where nothing tells which cluster a control plane belongs to.
    pub(super) name: String,
    pub(super) file: String,
    pub(super) line: usize,
    /// The folder of the overlay that builds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) overlay: Option<String>,
    pub(super) parts: Vec<PartChange>,
}

#[derive(Serialize)]
pub(super) struct PartChange {
    #[serde(skip)]
    pub(super) name: PartName,
    pub(super) role: String,
    pub(super) change: Edit,
    /// `None` for a part that is added or removed, or has no machines.
    pub(super) machines: Option<Rollout>,
    pub(super) fields: Vec<FieldChange>,
}

#[derive(Serialize)]
pub(super) struct FieldChange {
    pub(super) kind: String,
    pub(super) path: String,
    pub(super) change: Edit,
    /// The old and the new value, where those are harmless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) values: Option<[Value; 2]>,
}

/// The parts that one object stands for: its own, and for a Cluster with a topology, those that are rendered.
#[derive(Default)]
pub(super) struct Parts {
    by_name: BTreeMap<PartName, Part>,
    /// If so, a part that is not there may only have failed to render.
    failures: Vec<Error>,
}

pub(super) fn between(old: &Revision, new: &Revision) -> Changes {
    let (pairing, old_renderer, new_renderer) = (Pairing::new(old, new), Renderer::new(old), Renderer::new(new));
    let kept = new.objects.iter().filter_map(|object| match pairing.past(object) {
        Past::Nothing => Some((None, Some(object))),
        Past::Known(before) => Some((Some(*before), Some(object))),
        Past::Ambiguous(_) => None,
    });
    let removed = old.objects.iter().filter(|object| matches!(pairing.fate(object), Fate::Removed));

    let pairs = Vec::from_iter(kept.chain(removed.map(|object| (Some(object), None))));
    let compare_pair = |loaded: &Loaded, &(before, after): &_, results: &mut Vec<_>| {
        let (old_parts, new_parts) =
            (Parts::of(before, &old_renderer, loaded), Parts::of(after, &new_renderer, loaded));
        results.push((before, after, compare(&old_parts, &new_parts), [old_parts.failures, new_parts.failures]));
    };

    let (mut changes, mut clusters) = (Changes::default(), BTreeMap::new());
    progress::start_step("comparing", pairs.len());
    parallel::for_each_in_order(&pairs, compare_pair, |(before, after, parts, [old_failures, new_failures])| {
        changes.notices.extend(old_failures.iter().map(Notice::unrendered_base));
        changes.failures.extend(new_failures);
        let Some(object) = after.or(before).filter(|_| !parts.is_empty()) else { return };

        let renderer = if after.is_some() { &new_renderer } else { &old_renderer };
        let (name, cluster) = parts::cluster_of(&renderer.index, object);
        let cluster = cluster.map(|cluster| match after {
            Some(_) => cluster,
            None => pairing.successor(cluster).unwrap_or(cluster),
        });
        let place = Place::of_object(cluster.unwrap_or(object));
        let (namespace, file, line) = (object.namespace().into(), place.file().into(), place.line);
        let overlay = place.object.file.overlay();
        let key = (overlay.clone(), place.file(), line, place.column, object.namespace(), name);
        let change = ClusterChange { namespace, name: name.into(), file, line, overlay, parts: Vec::new() };
        clusters.entry(key).or_insert(change).parts.extend(parts);
    });
    changes.clusters = clusters.into_values().collect();
    changes.clusters.iter_mut().for_each(|cluster| cluster.parts.sort_by(|one, other| one.name.cmp(&other.name)));
    changes.notices.extend(pairing.notices);
    changes
}

impl Parts {
    pub(super) fn of<'a>(object: Option<&'a Object>, renderer: &Renderer<'a>, loaded: &Loaded) -> Self {
        let Some((object, name)) = object.zip(object.and_then(PartName::of)) else { return Self::default() };
        match renderer.render(object, loaded) {
            Some((rendering, failures)) => Self { by_name: parts::rendered(object, rendering), failures },
            None => Self { by_name: [(name, parts::written(&renderer.index, object))].into(), failures: Vec::new() },
        }
    }
}

pub(super) fn compare(old: &Parts, new: &Parts) -> Vec<PartChange> {
    let names: BTreeSet<_> = old.by_name.keys().chain(new.by_name.keys()).collect();
    let changes = names.into_iter().filter_map(|name| {
        let whole =
            |change| PartChange { name: name.clone(), role: name.role(), change, machines: None, fields: Vec::new() };
        match (old.by_name.get(name), new.by_name.get(name)) {
            (Some(old), Some(new)) => {
                let (fields, rollout) = compare_part(name, old, new);
                let machines = (*name != PartName::Cluster).then_some(rollout);
                (!fields.is_empty()).then(|| PartChange { machines, fields, ..whole(Edit::Changed) })
            }
            (None, _) => old.failures.is_empty().then(|| whole(Edit::Added)),
            (_, None) => new.failures.is_empty().then(|| whole(Edit::Removed)),
        }
    });
    changes.collect()
}

fn compare_part(name: &PartName, old: &Part, new: &Part) -> (Vec<FieldChange>, Rollout) {
    let (mut fields, mut gravest) = (Vec::new(), Rollout::Kept);
    for (slot, after) in &new.objects {
        for difference in old.objects.get(slot).map(|before| differences(before, after)).unwrap_or_default() {
            gravest = gravest.max(rollout::of(name, [old, new], *slot, &difference));
            fields.push(FieldChange {
                kind: after["kind"].as_str().unwrap_or_default().into(),
                path: difference.path.to_string(),
                change: difference.edit(),
                values: difference.may_show_values().then(|| [difference.old.clone(), difference.new.clone()]),
            });
        }
    }
    (fields, gravest)
}
