//! What is being judged: an object, and what happens to it.

use capi_model::{Kind, Object, RawObject, Role, is_initialized_control_plane};

use crate::Policy;
use crate::lookup::Lookups;

const RESTORE_LABEL: &str = "velero.io/restore-name";

/// An object at one time, with the way to its neighbours at that time.
#[derive(Clone, Copy)]
pub(crate) struct Revision<'a> {
    pub(crate) object: &'a Object<'a>,
    pub(crate) lookups: &'a Lookups<'a>,
}

/// How a change reaches the engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Channel {
    /// As a request, which a controller may have made.
    Admission,
    /// As manifests, whose findings a person reads.
    Files,
}

/// What happens to an object.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Create,
    /// Nothing happens: the object exists already, and is reported on.
    Audit,
    /// It replaces this revision.
    Update(Revision<'a>),
    /// It replaces one of these revisions. If there are none, its earlier revision is not known.
    UpdateOfOneOf(&'a [Revision<'a>]),
    Delete {
        is_foreground: bool,
    },
    /// It is gone, unless it has only moved.
    MaybeDelete,
}

/// All that a judgement needs to know, beside the policy and its settings.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    /// The object as it will be; for a deletion, the one that is deleted.
    pub(crate) new: Revision<'a>,
    pub(crate) event: Event<'a>,
    pub(crate) channel: Channel,
    /// Whether the caller is able to carry a repair out, or to offer one.
    pub(crate) can_repair: bool,
}

impl<'a> Change<'a> {
    /// The revisions that the object may replace.
    pub(super) fn earlier(&self) -> &[Revision<'a>] {
        match &self.event {
            Event::Update(old) => std::slice::from_ref(old),
            Event::UpdateOfOneOf(candidates) => candidates,
            _ => &[],
        }
    }

    /// Whether this is an update that leaves the API version, `spec` and the policy's watched annotations as they were.
    pub(super) fn is_unchanged(&self, policy: &Policy) -> bool {
        let new = self.new.object;
        // The warning about an unknown version must reach whoever sends one.
        if self.channel == Channel::Admission && new.is_in_unreadable_version() {
            return false;
        }
        self.earlier().iter().any(|&Revision { object: old, .. }| {
            let has_same_annotation = |key: &&str| {
                let (new, old) = (new.metadata().annotation(key), old.metadata().annotation(key));
                new.value == old.value && new.path.is_mistyped() == old.path.is_mistyped()
            };
            new.api_version == old.api_version
                && new.has_same_spec(old)
                && policy.watched_annotations.iter().all(has_same_annotation)
        })
    }

    /// Whether the object is a control plane whose first machine has come up. A manifest has no status to tell by, but
    /// one that was in the earlier revision has presumably been applied.
    pub(super) fn is_running_control_plane(&self) -> bool {
        let is_applied_manifest = |old: &Object<'_>| {
            self.channel == Channel::Files && old.kind.role == Role::ControlPlane && !old.has_status()
        };
        is_initialized_control_plane(self.new.object)
            || self
                .earlier()
                .iter()
                .any(|old| is_initialized_control_plane(old.object) || is_applied_manifest(old.object))
    }

    /// Such updates take finalizers off, and nothing must hold them up.
    pub(super) fn is_update_while_deleting(&self) -> bool {
        matches!(self.event, Event::Update(_) | Event::UpdateOfOneOf(_)) && self.new.object.metadata().is_deleting()
    }

    /// Whether the object is new, and is written by its author: not cloned, moved or restored.
    pub(super) fn is_authors_creation(&self) -> bool {
        let metadata = self.new.object.metadata();
        matches!(self.event, Event::Create)
            && metadata.owners().is_empty()
            && !metadata.has_finalizers()
            && metadata.label(RESTORE_LABEL).value.is_none()
            && !self.is_topology_controllers()
    }

    /// Whether the topology controller writes the object. A Cluster has the same label, but is its author's.
    pub(super) fn is_topology_controllers(&self) -> bool {
        self.new.object.kind != Kind::CLUSTER && self.new.object.metadata().is_topology_owned()
    }
}

/// A shortcut for [`Change::is_unchanged`] that parses nothing. Most requests are answered by it.
pub(crate) fn has_same_text(policy: &Policy, new: &RawObject<'_>, old: &RawObject<'_>) -> bool {
    new.reads_the_same(old, policy.watched_annotations)
}
