//! Judging manifests, with every other manifest at hand and no API server.

use capi_model::{Kind, Object, RawObject};

use crate::judgement::{Change, Channel, Event, Revision, judge};
use crate::lookup::Lookups;
use crate::{ObjectSource, Operation, Policy, Settings, Verdict};

/// An object in one revision of a set of manifests.
#[derive(Clone, Copy)]
pub struct Manifest<'a> {
    /// Its kind.
    pub kind: Kind,
    /// Its API version, without the group.
    pub version: &'a str,
    /// Its namespace.
    pub namespace: &'a str,
    /// Its content.
    pub raw: &'a RawObject<'a>,
    /// The revision, which answers its look-ups.
    pub revision: &'a dyn ObjectSource,
}

/// A manifest, parsed for one policy.
struct Parsed<'a> {
    object: Object<'a>,
    lookups: Lookups<'a>,
}

impl<'a> Parsed<'a> {
    /// `None` if the policy does not judge this operation on the manifest's kind.
    fn new(policy: &'a Policy, manifest: Manifest<'a>, operation: Operation) -> Option<Self> {
        policy.covers(manifest.kind, operation).then(|| Self {
            object: Object::new(manifest.kind, manifest.version, manifest.raw),
            lookups: Lookups::new(policy, manifest.revision, manifest.namespace),
        })
    }

    fn revision(&self) -> Revision<'_> {
        Revision { object: &self.object, lookups: &self.lookups }
    }

    fn judge(&self, policy: &Policy, settings: &Settings, event: Event<'_>) -> Verdict {
        judge(policy, settings, &Change { new: self.revision(), event, channel: Channel::Files, can_repair: true })
    }
}

/// Judges an object that has no earlier revision. Unlike admission, this denies a controller's clone too.
pub fn created(policy: &Policy, settings: &Settings, new: Manifest<'_>) -> Verdict {
    let Some(new) = Parsed::new(policy, new, Operation::Create) else { return Verdict::default() };
    new.judge(policy, settings, if new.object.metadata().is_stored() { Event::Audit } else { Event::Create })
}

/// Judges an object against its earlier revision. If its `spec` is unchanged, only its new faults are reported: those
/// that a change to its metadata or to a neighbour brings.
pub fn updated(policy: &Policy, settings: &Settings, old: Manifest<'_>, new: Manifest<'_>) -> Verdict {
    let [Some(old), Some(new)] = [old, new].map(|manifest| Parsed::new(policy, manifest, Operation::Update)) else {
        return Verdict::default();
    };
    new.judge(policy, settings, Event::Update(old.revision()))
}

/// Judges an object that has several possible earlier revisions. The rules on updates do not run, and a fault that any
/// of the candidates had only warns.
pub fn updated_from_one_of(
    policy: &Policy,
    settings: &Settings,
    candidates: &[Manifest<'_>],
    new: Manifest<'_>,
) -> Verdict {
    let Some(new) = Parsed::new(policy, new, Operation::Update) else { return Verdict::default() };
    let candidates: Vec<_> = candidates.iter().filter_map(|old| Parsed::new(policy, *old, Operation::Update)).collect();
    new.judge(policy, settings, Event::UpdateOfOneOf(&candidates.iter().map(Parsed::revision).collect::<Vec<_>>()))
}

/// Judges the removal of an object.
pub fn deleted(policy: &Policy, settings: &Settings, old: Manifest<'_>) -> Verdict {
    let Some(old) = Parsed::new(policy, old, Operation::Delete) else { return Verdict::default() };
    old.judge(policy, settings, Event::Delete { is_foreground: false })
}

/// Judges an object that is either removed or only moved. Its findings only warn.
pub fn maybe_deleted(policy: &Policy, settings: &Settings, old: Manifest<'_>) -> Verdict {
    let Some(old) = Parsed::new(policy, old, Operation::Delete) else { return Verdict::default() };
    old.judge(policy, settings, Event::MaybeDelete)
}
