//! The one judgement, for admission requests and for files alike. Nothing else decides a finding's severity.
//!
//! It has three steps: [`examine`] runs the rules, [`history`] finds out which faults are old, and [`Powers`] says
//! whether a denial or a repair would reach anybody.

mod change;
mod examine;
mod history;
mod powers;

use capi_model::budget;

pub(crate) use self::change::{Change, Channel, Event, Revision, has_same_text};
use self::examine::Examiner;
pub(crate) use self::examine::examine_rendered;
use self::history::Age;
use self::powers::Powers;
use crate::builtin::WRONG_TYPE;
use crate::{Action, Finding, Policy, Report, Settings, Severity, Verdict};

/// Judges a change to one object.
pub(crate) fn judge(policy: &Policy, settings: &Settings, change: &Change<'_>) -> Verdict {
    let examiner = Examiner::new(policy, settings, change);
    let mut findings = examiner.examine_new();
    if change.is_update_while_deleting() {
        findings.retain(|finding| policy.fixes_while_deleting && finding.fix.is_some());
    }
    let gaps = change.new.lookups.gaps.take();
    // Most objects have no fault, and then the old one need not even be parsed.
    if findings.is_empty() {
        return Verdict { reports: Vec::new(), gaps };
    }
    let is_unchanged = change.is_unchanged(policy);
    // In files, the neighbours of an unchanged object may have changed.
    if is_unchanged && change.channel == Channel::Admission {
        return Verdict::default();
    }

    let powers = Powers::over(change, settings);
    let would_deny = |finding: &Finding| powers.may_deny && finding.action == Action::Deny && finding.is_certain;
    // Examining the old object doubles the cost, so it is done only for the findings whose age matters.
    let ages = history::ages(&examiner, change.earlier(), &findings, |finding| is_unchanged || would_deny(finding));
    let is_denied = |finding: &Finding, age: Age| would_deny(finding) && age == Age::New;
    // What was left unread may speak against a repair.
    let may_fix = powers.may_fix
        && !budget::is_spent()
        && !findings
            .iter()
            .zip(&ages)
            .any(|(finding, age)| is_denied(finding, *age) || finding.rule() == WRONG_TYPE.name);

    let reported = findings.into_iter().zip(ages).filter(|(_, age)| !(is_unchanged && *age == Age::Old));
    let reports = reported.map(|(finding, age)| {
        let severity = if is_denied(&finding, age) {
            Severity::Deny
        } else if may_fix && finding.action == Action::Fix && finding.fix.is_some() {
            Severity::Fix
        } else {
            Severity::Warn
        };
        Report { severity, finding }
    });
    Verdict { reports: reports.collect(), gaps }
}
