//! What becomes of running machines when objects are edited in memory.

use serde::Serialize;

use super::changes::{Parts, compare};
use super::parts::PartName;
use super::renderer::{Loaded, Renderer};
use super::rollout::Rollout;
use crate::place::Place;
use crate::revision::{Object, Revision};
use crate::{parallel, progress};

/// A control plane or a group of workers whose machines are affected.
#[derive(Serialize)]
pub(crate) struct MachineChange {
    /// The object, or the Cluster and the role of what is rendered from it.
    pub(crate) part: String,
    pub(crate) namespace: String,
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) machines: Rollout,
}

/// `new` has the same objects as `old` in the same order, some of them edited.
pub(crate) fn machine_changes(old: &Revision, new: &Revision) -> Vec<MachineChange> {
    let (old_renderer, new_renderer, mut changes) = (Renderer::new(old), Renderer::new(new), Vec::new());
    let find = |loaded: &Loaded, object: &Object, changes: &mut Vec<_>| {
        let [before, after] = [(&old_renderer, old), (&new_renderer, new)]
            .map(|(renderer, revision)| Parts::of(revision.objects.get(object.id.index), renderer, loaded));
        for change in compare(&before, &after) {
            let Some(machines) = change.machines.filter(|machines| *machines != Rollout::Kept) else { continue };
            let is_rendered = PartName::of(object) == Some(PartName::Cluster);
            let part = if is_rendered { format!("{} in {}", change.role, object.label()) } else { object.label() };
            let (place, namespace) = (Place::of_object(object), object.namespace().into());
            changes.push(MachineChange { part, namespace, file: place.file().into(), line: place.line, machines });
        }
    };
    progress::start_step("comparing", new.objects.len());
    parallel::for_each_in_order(&new.objects, find, |change| changes.push(change));
    changes
}
