//! From findings to a verdict: exemptions, and everything that keeps a policy from blocking repair.

use std::collections::BTreeMap;

use capi_model::{Object, Role};

use crate::builtin::{self, IGNORE_ANNOTATION, WRONG_TYPE};
use crate::lookup::Lookups;
use crate::{Action, Context, Finding, Findings, Policy, Report, RuleInfo, Settings, Severity, Verdict};

const RESTORE_LABEL: &str = "velero.io/restore-name";

/// How strictly an object is held to account.
#[derive(Clone, Copy)]
pub(crate) enum Standing<'a> {
    /// Its author creates or deletes it.
    FirstHand,
    /// A controller clones it, or a tool moves or restores it. Nobody would see a denial.
    SecondHand,
    /// It exists already and is being reported on.
    Audit,
    /// It replaces an object, whose faults it may keep.
    Update(&'a Object<'a>, &'a Lookups<'a>),
}

impl Standing<'_> {
    /// The standing of an object that a user or a controller creates.
    pub(crate) fn of_new(object: &Object<'_>) -> Self {
        let metadata = object.metadata();
        let is_shim = |kind: &str, name: &str| match (kind, name.strip_suffix("-shim")) {
            ("Secret", Some(cluster)) => metadata.labelled_cluster().is_none_or(|labelled| labelled.name == cluster),
            _ => false,
        };
        let is_owned = match &*metadata.owners() {
            [] => false,
            // The topology controller parks a new cluster's control plane under this Secret.
            [owner] if object.kind.role == Role::ControlPlane => !is_shim(owner.reference.kind, owner.reference.name),
            _ => true,
        };
        if is_owned || metadata.has_finalizers() || metadata.label(RESTORE_LABEL).value.is_some() {
            Self::SecondHand
        } else {
            Self::FirstHand
        }
    }
}

/// One policy's judgement of one object.
pub(crate) struct Hearing<'a> {
    pub(crate) policy: &'a Policy,
    pub(crate) settings: &'a Settings,
    pub(crate) object: &'a Object<'a>,
    pub(crate) standing: Standing<'a>,
    pub(crate) lookups: &'a Lookups<'a>,
}

impl Hearing<'_> {
    /// Whether the object is an update that leaves all that the policy reads as it was.
    pub(crate) fn is_unchanged(&self) -> bool {
        let Standing::Update(old, _) = self.standing else { return false };
        let is_same = |key: &&str| {
            let (new, old) = (self.object.metadata().annotation(key), old.metadata().annotation(key));
            new.value == old.value && !new.path.is_mistyped()
        };
        !self.is_in_unknown_version()
            && self.object.has_same_spec(old)
            && self.policy.watched_annotations.iter().all(is_same)
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let ignored = self.exemptions();
        let action = |rule: &str, default| match ignored {
            Some(list) if list.split(',').any(|name| name.trim() == rule) => Action::Off,
            _ => self.settings.action(rule, default),
        };
        let mut findings = self.findings(&|rule| action(rule.name, rule.actions.default) != Action::Off);
        findings.retain(|finding| action(finding.rule, finding.default_action) != Action::Off);
        if matches!(self.standing, Standing::Update(..)) && self.object.metadata().is_deleting() {
            findings.retain(|finding| self.policy.fixes_while_deleting && finding.fix.is_some());
        }

        let (may_deny, may_fix) = match self.standing {
            Standing::Audit => (true, false),
            Standing::SecondHand => (false, false),
            Standing::FirstHand | Standing::Update(..) => (!self.settings.trial, !self.settings.trial),
        };
        let may_fix = may_fix && !findings.iter().any(|finding| finding.rule == WRONG_TYPE.name);
        let reports = findings.into_iter().map(|finding| {
            let severity = match action(finding.rule, finding.default_action) {
                Action::Deny if may_deny && finding.is_certain => Severity::Deny,
                Action::Fix if may_fix && finding.fix.is_some() => Severity::Fix,
                _ => Severity::Warn,
            };
            Report { severity, finding }
        });
        let mut verdict = Verdict { reports: reports.collect(), gaps: self.lookups.gaps.take() };

        let mut denials: Vec<_> =
            verdict.reports.iter_mut().filter(|report| report.severity == Severity::Deny).collect();
        let is_old = self.are_old(&denials.iter().map(|report| &report.finding).collect::<Vec<_>>());
        denials
            .iter_mut()
            .zip(is_old)
            .filter(|(_, is_old)| *is_old)
            .for_each(|(report, _)| report.severity = Severity::Warn);
        verdict
    }

    /// For each finding, whether the old object had that fault too. It is judged at its own version, against its own
    /// referents.
    pub(crate) fn are_old(&self, findings: &[&Finding]) -> Vec<bool> {
        let (Standing::Update(old, lookups), [_, ..]) = (self.standing, findings) else {
            return vec![false; findings.len()];
        };
        let mut rules: Vec<_> = findings.iter().map(|finding| finding.rule).collect();
        rules.dedup();
        let failures = lookups.failure_count();
        let hearing = Hearing { object: old, standing: Standing::Audit, lookups, ..*self };
        let mut counts = BTreeMap::new();
        // Wrong types come to light as fields are read, so all that was read of the new object is read again.
        hearing.exemptions();
        for finding in hearing.findings(&|rule| rules.contains(&rule.name) || rules.contains(&WRONG_TYPE.name)) {
            *counts.entry(finding.identity()).or_insert(0_usize) += 1;
        }
        let is_old_referent_unknown = lookups.failure_count() > failures;
        let is_old = |finding: &&Finding| match counts.get_mut(&finding.identity()) {
            Some(count @ 1..) => {
                *count -= 1;
                true
            }
            _ => is_old_referent_unknown && finding.paths().any(|path| path.referent().is_some()),
        };
        findings.iter().map(is_old).collect()
    }

    fn exemptions(&self) -> Option<&str> {
        self.object.metadata().annotation(IGNORE_ANNOTATION).value.filter(|_| self.settings.allow_exemptions)
    }

    fn is_in_unknown_version(&self) -> bool {
        self.object.kind.is_built_in() && self.object.api_version.is_none()
    }

    fn findings(&self, is_wanted: &dyn Fn(&RuleInfo) -> bool) -> Vec<Finding> {
        let mut findings = Findings::new();
        if self.is_in_unknown_version() {
            builtin::find_unknown_api_version(self.object, &mut findings);
            return findings.finish();
        }
        let context = Context {
            object: self.object,
            old: if let Standing::Update(old, _) = self.standing { Some(old) } else { None },
            settings: self.settings,
            is_new: matches!(self.standing, Standing::FirstHand),
            lookups: self.lookups,
        };
        self.policy.rule_sets.iter().for_each(|set| set.run(&context, is_wanted, &mut findings));
        builtin::find_wrong_types(self.policy, self.object, &mut findings);
        self.lookups.find_failures(&mut findings);
        findings.finish()
    }
}
