//! Judging manifests, with every other manifest at hand and no API server.

use capi_model::{Kind, Object, RawObject};

use crate::judge::{Hearing, Standing};
use crate::lookup::Lookups;
use crate::{ObjectSource, Operation, Policy, Settings, Severity, Verdict};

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

impl<'a> Manifest<'a> {
    fn open(&self, policy: &'a Policy) -> (Object<'a>, Lookups<'a>) {
        (Object::new(self.kind, self.version, self.raw), Lookups::new(policy, self.revision, self.namespace))
    }
}

/// Judges an object that has no earlier revision. Unlike admission, this holds a second-hand object to account too.
pub fn created(policy: &Policy, settings: &Settings, new: Manifest<'_>) -> Verdict {
    if !policy.covers(new.kind, Operation::Create) {
        return Verdict::default();
    }
    let (object, lookups) = new.open(policy);
    let is_stored = object.metadata().is_stored();
    let standing = match Standing::of_new(&object) {
        Standing::FirstHand if !is_stored => Standing::FirstHand,
        _ => Standing::Audit,
    };
    let mut verdict = Hearing { policy, settings, object: &object, standing, lookups: &lookups }.verdict();
    if settings.trial && !is_stored {
        verdict.soften(Severity::Deny);
    }
    verdict
}

/// Judges an object against its earlier revision. If it is unchanged, only what a changed neighbour breaks is reported.
pub fn updated(policy: &Policy, settings: &Settings, old: Manifest<'_>, new: Manifest<'_>) -> Verdict {
    if !policy.covers(new.kind, Operation::Update) {
        return Verdict::default();
    }
    let ((old, old_lookups), (object, lookups)) = (old.open(policy), new.open(policy));
    let hearing = Hearing {
        policy,
        settings,
        object: &object,
        standing: Standing::Update(&old, &old_lookups),
        lookups: &lookups,
    };
    let mut verdict = hearing.verdict();
    if hearing.is_unchanged() {
        verdict.reports.retain(|report| report.paths().any(|path| path.referent().is_some()));
        let mut is_old =
            hearing.are_old(&verdict.reports.iter().map(|report| &report.finding).collect::<Vec<_>>()).into_iter();
        verdict.reports.retain(|_| is_old.next() != Some(true));
    }
    verdict
}

/// Judges the removal of an object.
pub fn deleted(policy: &Policy, settings: &Settings, old: Manifest<'_>) -> Verdict {
    if !policy.covers(old.kind, Operation::Delete) {
        return Verdict::default();
    }
    let (object, lookups) = old.open(policy);
    Hearing { policy, settings, object: &object, standing: Standing::FirstHand, lookups: &lookups }.verdict()
}
