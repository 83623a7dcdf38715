//! The outcome of a judgement, and its wording.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use capi_model::{Path, quote};

use crate::{Edit, Fault, Finding, Source, Token};

/// The API server may cut a longer warning.
const MAX_WARNING_CHARS: usize = 256;
const MAX_DENIAL_CHARS: usize = 1024;
pub(crate) const MAX_LINES: usize = 20;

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

    /// The rule's policy, if that is not the one that was judging, but one that it is composed of.
    pub fn policy(&self) -> Option<&'static str> {
        self.finding.policy
    }

    /// For a fault in a rendering, the field to change and then those that have a share in it. Otherwise none.
    pub fn sources(&self) -> &[Source] {
        self.finding.trace.as_ref().map_or(&[], |trace| &trace.sources)
    }

    /// What is wrong, apart from where.
    pub fn fault(&self) -> &Fault {
        &self.finding.fault
    }

    /// The field at fault, which may be in another object, and then those that share in the fault.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.finding.paths()
    }

    /// The fields that [`Finding::also_in`] added.
    pub fn elsewhere(&self) -> &[(usize, Path)] {
        &self.finding.elsewhere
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

    /// The edits that repair the fault in a file. For a fault in a rendering, their paths are that of the rendered
    /// field, which stands for the first of the [`sources`](Self::sources).
    pub fn edits(&self) -> &[Edit] {
        self.finding.details.as_ref().map_or(&[], |details| &details.edits)
    }

    /// The part of the field that is at fault.
    pub fn token(&self) -> Option<&Token> {
        self.finding.details.as_ref()?.token.as_ref()
    }

    /// The line that admission gives: rule, field and message.
    pub fn line(&self) -> String {
        self.line_for(0)
    }

    /// `others` counts the further objects that the same fault breaks.
    fn line_for(&self, others: usize) -> String {
        let Finding { fault: Fault { rule, .. }, path, message, fix, trace, .. } = &self.finding;
        let message = fix.as_ref().filter(|_| self.severity == Severity::Fix).map_or(message, |fix| &fix.message);
        let limit = if self.severity == Severity::Deny { MAX_DENIAL_CHARS } else { MAX_WARNING_CHARS };
        let anchor = self.anchor();
        let mut line = match (trace, path.origin().other_object()) {
            (Some(trace), _) => {
                let victims = match &trace.victim {
                    Some(victim) if others + trace.alike > 0 => format!("{victim} and {} more: ", others + trace.alike),
                    Some(victim) => format!("{victim}: "),
                    None => String::new(),
                };
                let origin = trace.origin.as_ref().map(|origin| format!("{origin}: ")).unwrap_or_default();
                // Where the line is too long, the anchor's details go first, and then the origin.
                let near = Path::in_judged(anchor.segments().into_iter().take(2));
                let mut lines = [(anchor, &*origin), (&near, &origin), (&near, "")]
                    .map(|(anchor, origin)| format!("{rule}: {anchor}: {victims}{origin}{message}"));
                let fitting = lines.iter().position(|line| line.chars().count() <= limit).unwrap_or(lines.len() - 1);
                std::mem::take(&mut lines[fitting])
            }
            (None, None) => format!("{rule}: {anchor}: {message}"),
            (None, Some((kind, name))) => {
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

/// Each report, with the number of further objects that have the same fault from the same source. Those are left out.
fn folded<'a>(reports: impl Iterator<Item = &'a Report>) -> Vec<(&'a Report, usize)> {
    let (mut kept, mut firsts, mut seen) = (Vec::<(&Report, usize)>::new(), BTreeMap::new(), BTreeSet::new());
    for report in reports {
        let Some(trace) = &report.finding.trace else {
            kept.push((report, 0));
            continue;
        };
        let fault = (report.rule(), trace.sources.first(), &report.finding.message);
        let first = *firsts.entry(fault).or_insert(kept.len());
        let is_new_victim = seen.insert((first, &trace.victim));
        match kept.get_mut(first) {
            Some((_, others)) if is_new_victim => *others += 1 + trace.alike,
            Some(_) => {}
            None => kept.push((report, 0)),
        }
    }
    kept
}

fn lines<'a>(reports: impl Iterator<Item = &'a Report>) -> Vec<String> {
    let mut reports = folded(reports).into_iter();
    let mut lines: Vec<_> = reports.by_ref().take(MAX_LINES).map(|(report, others)| report.line_for(others)).collect();
    match reports.count() {
        0 => {}
        1 => lines.push("and 1 more finding".into()),
        rest => lines.push(format!("and {rest} more findings")),
    }
    lines
}
