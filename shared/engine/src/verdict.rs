//! The outcome of a judgement, and its wording.

use std::fmt::Write;

use capi_model::{Path, quote};

use crate::{Fault, Finding};

/// The API server may cut a longer warning.
const MAX_WARNING_CHARS: usize = 256;
const MAX_DENIAL_CHARS: usize = 1024;
const MAX_LINES: usize = 20;

/// What became of a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The request passes with a warning.
    Warn,
    /// The field is repaired.
    Fix,
    /// The request is refused.
    Deny,
}

/// Something that was missing, so that some rules could not run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// A referent does not exist.
    Referent,
    /// No Kubernetes version is known.
    Version,
}

/// A finding, and what became of it.
#[derive(Debug, Clone)]
pub struct Report {
    /// What became of it.
    pub severity: Severity,
    pub(crate) finding: Finding,
}

impl Report {
    /// The rule's name.
    pub fn rule(&self) -> &'static str {
        self.finding.rule()
    }

    /// What is wrong, apart from where.
    pub fn fault(&self) -> &Fault {
        &self.finding.fault
    }

    /// The field at fault, which may be in another object, and then those that share in the fault.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.finding.paths()
    }

    /// The field of the judged object at which the finding is shown.
    pub fn anchor(&self) -> &Path {
        self.finding.anchor().unwrap_or(&self.finding.path)
    }

    /// What tells this fault from others of its rule in the same field. It is not fit to be shown.
    pub fn subject(&self) -> &str {
        &self.finding.fault.subject
    }

    /// What is wrong and what to do, for the author of a manifest.
    pub fn advice(&self) -> &str {
        self.finding.message_for_files.as_ref().unwrap_or(&self.finding.message)
    }

    /// The line that admission gives: rule, field and message.
    pub fn line(&self) -> String {
        let Finding { fault: Fault { rule, .. }, path, message, fix, .. } = &self.finding;
        let message = fix.as_ref().filter(|_| self.severity == Severity::Fix).map_or(message, |fix| &fix.message);
        let limit = if self.severity == Severity::Deny { MAX_DENIAL_CHARS } else { MAX_WARNING_CHARS };
        let anchor = self.anchor();
        let mut line = match path.origin().other_object() {
            None => format!("{rule}: {anchor}: {message}"),
            Some((kind, name)) => {
                let mut line = format!("{rule}: {anchor}: {kind} {}: {message}", quote(name));
                let without_field = line.len();
                if write!(line, " (at {path})").is_err() || line.len() > limit {
                    line.truncate(without_field);
                }
                line
            }
        };
        if line.len() > limit && line.chars().count() > limit {
            line = line.chars().take(limit - 3).chain("...".chars()).collect();
        }
        line
    }
}

/// A policy's judgement of one object.
#[derive(Debug, Clone, Default)]
pub struct Verdict {
    /// Every finding, in the order of the rules' declarations.
    pub reports: Vec<Report>,
    /// What was missing.
    pub gaps: Vec<Gap>,
}

impl Verdict {
    /// The reason for refusing the request, one finding a line, if it is refused.
    pub fn denial(&self) -> Option<String> {
        let lines = lines(self.with(Severity::Deny));
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// The warnings. Fixes come first, so that no change goes unmentioned.
    pub fn warnings(&self) -> Vec<String> {
        lines(self.with(Severity::Fix).chain(self.with(Severity::Warn)))
    }

    pub(crate) fn with(&self, severity: Severity) -> impl Iterator<Item = &Report> {
        self.reports.iter().filter(move |report| report.severity == severity)
    }
}

fn lines<'a>(mut reports: impl Iterator<Item = &'a Report>) -> Vec<String> {
    let mut lines: Vec<_> = reports.by_ref().take(MAX_LINES).map(Report::line).collect();
    match reports.count() {
        0 => {}
        1 => lines.push("and 1 more finding".into()),
        rest => lines.push(format!("and {rest} more findings")),
    }
    lines
}
