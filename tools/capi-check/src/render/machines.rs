//! What becomes of running machines when objects are edited in memory.

use serde::Serialize;

use super::changes::{Parts, compare};
use super::parts::PartName;
use super::renderer::Renderer;
use super::rollout::Rollout;
use crate::index::Index;
use crate::place::Place;
use crate::revision::Revision;

/// The parts that each object of a revision stands for, in the order of the objects.
pub(crate) struct Machines(Vec<Parts>);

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

impl Machines {
    pub(crate) fn of(revision: &Revision) -> Self {
        let index = Index::new(revision);
        let renderer = Renderer::new(revision, &index);
        Self(revision.objects.iter().map(|object| Parts::of(Some(object), &index, &renderer)).collect())
    }

    /// `revision` has the same objects in the same order, some of them edited.
    pub(crate) fn changed_in(&self, revision: &Revision) -> Vec<MachineChange> {
        let mut changes = Vec::new();
        for (object, (before, after)) in revision.objects.iter().zip(self.0.iter().zip(&Self::of(revision).0)) {
            for change in compare(before, after) {
                let Some(machines) = change.machines.filter(|machines| *machines != Rollout::Kept) else { continue };
                let is_rendered = PartName::of(object) == Some(PartName::Cluster);
                let part = if is_rendered { format!("{} in {}", change.role, object.label()) } else { object.label() };
                let (place, namespace) = (Place::of_object(object), object.namespace().into());
                changes.push(MachineChange { part, namespace, file: place.file().into(), line: place.line, machines });
            }
        }
        changes
    }
}
