//! What was repaired and what was not, in words and as JSON.

use std::hash::{Hash, Hasher};

use serde::Serialize;
use serde_json::json;
use similar::TextDiff;

use super::{Mode, Obstacle};
use crate::check::Fault;
use crate::escape;
use crate::output::{Appendix, count};
use crate::render::{MachineChange, Rollout};

/// A finding that has a repair, at its place before any edit.
#[derive(Clone, Serialize)]
pub(super) struct Finding {
    rule: &'static str,
    file: String,
    line: usize,
    column: usize,
    path: String,
    #[serde(skip)]
    object: String,
}

#[derive(Serialize)]
pub(super) struct Left {
    #[serde(flatten)]
    finding: Finding,
    reason: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fixes {
    /// False under `--diff`.
    written: bool,
    files: Vec<String>,
    made: Vec<Finding>,
    not_made: Vec<Left>,
    rollouts: Vec<MachineChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

impl Finding {
    pub(super) fn of(Fault { rule, place, .. }: &Fault<'_>) -> Self {
        let (file, path, object) = (place.file().into(), place.field.clone(), place.object.label());
        Self { rule, file, line: place.line, column: place.column, path, object }
    }

    fn key(&self) -> (&str, usize, usize, &str) {
        (&self.file, self.line, self.column, self.rule)
    }

    fn describe(&self) -> String {
        let Self { rule, file, line, column, path, object } = self;
        format!("[{rule}]: {file}:{line}:{column}: {object} {path}")
    }
}

/// An overlay may rename an object and move its items, so only the rule and the place tell a finding.
impl PartialEq for Finding {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Finding {}

impl Hash for Finding {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl Left {
    pub(super) fn new(finding: Finding, obstacle: &Obstacle) -> Self {
        Self { finding, reason: obstacle.to_string() }
    }
}

impl Fixes {
    pub(crate) fn none(mode: Mode) -> Self {
        Self::new(mode, Vec::new())
    }

    pub(super) fn new(mode: Mode, not_made: Vec<Left>) -> Self {
        let (files, made, rollouts) = Default::default();
        Self {
            written: mode == Mode::Write,
            files,
            made,
            not_made,
            rollouts,
            diff: (mode == Mode::Diff).then(String::new),
        }
    }

    pub(super) fn add_file(&mut self, mut made: Vec<Finding>, name: &str, [before, after]: [&str; 2]) {
        made.sort_by(|one, other| one.key().cmp(&other.key()));
        self.made.append(&mut made);
        self.files.push(name.into());
        if let Some(diff) = &mut self.diff {
            // Without a tab after it, `patch` ends a name at its first space.
            let name = escape::line(name) + if name.contains(' ') { "\t" } else { "" };
            // The lines around an edit may hold a secret, so there is no context.
            let lines = TextDiff::from_lines(before, after);
            *diff += &lines.unified_diff().context_radius(0).header(&name, &name).to_string();
        }
    }

    pub(super) fn add_left(&mut self, left: impl Iterator<Item = Left>) {
        self.not_made.extend(left);
        self.not_made.sort_by(|one, other| one.finding.key().cmp(&other.finding.key()));
    }

    /// Those that were repaired, and those that were not.
    pub(super) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.made.iter().chain(self.not_made.iter().map(|left| &left.finding))
    }

    pub(super) fn add_rollouts(&mut self, rollouts: Vec<MachineChange>) {
        self.rollouts = rollouts;
    }

    /// Whether any file on disk was changed.
    pub(crate) fn has_written(&self) -> bool {
        self.written && !self.files.is_empty()
    }

    /// The diff, fit for a terminal.
    pub(crate) fn diff(&self) -> Option<String> {
        let line = |line: &str| {
            let (text, end) = line.split_at(line.trim_end_matches(['\r', '\n']).len());
            Vec::from_iter(text.split('\t').map(escape::line)).join("\t") + end
        };
        Some(self.diff.as_ref()?.split_inclusive('\n').map(line).collect())
    }

    pub(crate) fn appendix(&self) -> Appendix {
        let fixed = if self.written { "fixed" } else { "would fix" };
        let mut lines = Vec::from_iter(self.made.iter().map(|finding| format!("{fixed}{}", finding.describe())));
        lines.extend(self.not_made.iter().map(|left| format!("not fixed{}: {}", left.finding.describe(), left.reason)));
        lines.push(format!("{fixed} {} in {}", count(self.made.len(), "finding"), count(self.files.len(), "file")));
        let warnings = self.rollouts.iter().map(|MachineChange { part, file, line, machines, .. }| match machines {
            Rollout::Replaced => format!("applying the fixes will replace the machines of {part} ({file}:{line})"),
            Rollout::MaybeReplaced => format!("applying the fixes may replace the machines of {part} ({file}:{line})"),
            Rollout::KeptOutdated | Rollout::Kept => {
                format!(
                    "{part} ({file}:{line}) keeps its running machines, so only those that are made later get the fixes"
                )
            }
        });
        Appendix { key: "fixes", json: json!(self), lines, warnings: warnings.collect() }
    }
}
