//! What was left out although it may hold clusters, and what the user is told of it.

use std::collections::HashSet;
use std::path::Path;

use super::files::{Candidate, chart_of};
use super::{Error, folder_name};
use crate::notice::Notice;
use crate::output::count;

/// Each of so many templates gets a notice of its own.
pub(super) const MAX_NAMED_TEMPLATES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    Excluded,
    /// A Helm chart's templates.
    Chart,
    /// Any other file that has to be rendered first.
    Template,
    /// A file with a kustomization's patches.
    Patch,
}

#[derive(Clone, Default)]
pub(crate) struct Skipped(Vec<(Reason, Candidate)>);

impl Skipped {
    pub(super) fn add(&mut self, reason: Reason, candidate: Candidate) {
        self.0.push((reason, candidate));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn count(&self, reason: Reason) -> usize {
        self.paths(reason).count()
    }

    /// Whether something is skipped that the earlier revision had not, so that objects may have moved into it.
    pub(crate) fn has_more_than(&self, old: &Self) -> bool {
        let known: HashSet<_> = old.0.iter().map(|(_, candidate)| &candidate.relative).collect();
        let may_hold_objects = |reason| matches!(reason, Reason::Chart | Reason::Template);
        self.0.iter().any(|(reason, candidate)| may_hold_objects(*reason) && !known.contains(&candidate.relative))
    }

    /// One for all charts, one for all patches, and one for the templates that have none of their own.
    pub(super) fn notices(&self, builds_overlays: bool) -> impl Iterator<Item = Notice> {
        let charts = self.first_and_others(Reason::Chart, 0, "chart").map(|(templates, others)| {
            let name = folder_name(&chart_of(templates).unwrap_or_default());
            let message = format!(
                "the templates of this Helm chart{others} are not checked; render a chart to check it: \
                 helm template {name} | capi-check -"
            );
            Notice::about_input("helm-chart", Error::in_file(templates, message))
        });
        let patches = self.first_and_others(Reason::Patch, 0, "file").map(|(file, others)| {
            let advice = match builds_overlays {
                true => "no overlay that was built applies them",
                false => "add --kustomize to check what the overlays build",
            };
            let message = format!("the kustomize patches in this file{others} are not checked on their own; {advice}");
            Notice::about_input("kustomize-patch", Error::in_file(file, message))
        });
        let templates = self.first_and_others(Reason::Template, MAX_NAMED_TEMPLATES, "file").map(|(file, others)| {
            let what = if others.is_empty() { "is an unrendered template" } else { "are unrendered templates" };
            Notice::about_input(
                "template",
                Error::in_file(file, format!("this file{others} {what} too, and not checked")),
            )
        });
        templates.into_iter().chain(charts).chain(patches)
    }

    pub(super) fn paths(&self, wanted: Reason) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(move |(reason, _)| *reason == wanted).map(|(_, candidate)| &*candidate.path)
    }

    fn first_and_others(&self, reason: Reason, first: usize, noun: &str) -> Option<(&Path, String)> {
        let others = match self.count(reason).checked_sub(first + 1)? {
            0 => String::new(),
            number => format!(" and {}", count(number, &format!("other {noun}"))),
        };
        Some((self.paths(reason).nth(first)?, others))
    }
}
