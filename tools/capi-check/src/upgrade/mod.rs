//! `--upgrade-to`: the set as it would be at a later Kubernetes version. `docs/upgrade.md` describes it.

mod raise;
mod summary;

use std::collections::HashMap;

use capi_engine::Severity;
use capi_model::Version;

use crate::check::{self, Fault, Outcome};
use crate::output::Appendix;
use crate::revision::{ObjectId, Revision};
use crate::values::Configuration;

/// What tells a fault from others whatever the version, which its message may name.
type Key = (&'static str, ObjectId, String, usize, usize);

/// How many of each fault there are today, by whether it is denied.
struct Today(HashMap<(Key, bool), usize>);

pub(crate) struct Upgrade {
    target: Version,
    today: Today,
    /// By an object's position, the version that it has in its file. `None` is one that is unknown.
    versions: HashMap<usize, Option<Version>>,
}

pub(crate) fn parse_target(text: &str) -> Result<Version, String> {
    let version = Version::parse(text).filter(|version| version.release.major == 1);
    version.ok_or_else(|| "expected a Kubernetes version, such as 1.34 or v1.34.2".into())
}

impl Today {
    fn of(outcome: &Outcome<'_>) -> Self {
        let mut counts = HashMap::new();
        outcome
            .faults
            .iter()
            .for_each(|fault| *counts.entry((key(fault), fault.severity == Severity::Deny)).or_default() += 1);
        Self(counts)
    }

    /// Uses up one fault like this one, and says whether there was any.
    fn take(&mut self, fault: &Fault<'_>) -> bool {
        let count = self.0.get_mut(&(key(fault), fault.severity == Severity::Deny)).filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_some()
    }
}

impl Upgrade {
    /// Notes what is found today, and then raises the versions.
    pub(crate) fn start(
        target: Version,
        configuration: &mut Configuration,
        old: &Revision,
        new: &mut Revision,
    ) -> Result<Self, String> {
        let today = Today::of(&check::run(configuration, old, new));
        configuration.assume_version(&spelt(target))?;
        Ok(Self { target, today, versions: raise::raise(new, target) })
    }

    /// What must change in each cluster. `outcome` is that of the raised revision.
    pub(crate) fn appendix(mut self, revision: &Revision, outcome: &Outcome<'_>) -> Appendix {
        let faults = outcome.faults.iter().map(|fault| (fault, !self.today.take(fault)));
        let faults = faults.filter(|(fault, is_new)| *is_new || fault.severity == Severity::Deny).collect();
        summary::appendix(self.target, &self.versions, revision, &outcome.summary.without_referent, faults)
    }
}

fn key(Fault { rule, place, .. }: &Fault<'_>) -> Key {
    (rule, place.object.id, place.field.clone(), place.line, place.column)
}

fn spelt(Version { release, patch }: Version) -> String {
    format!("v{release}.{patch}")
}
