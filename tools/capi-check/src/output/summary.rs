//! The last lines of the report: what was judged, what was not, and where to read more.

use super::count;
use crate::check::{Outcome, Summary};
use crate::escape;

pub(super) fn render(outcome: &Outcome<'_>) -> String {
    let Summary { objects, denied, fixed, warned, coverage, .. } = &outcome.summary;
    if *objects == 0 && outcome.faults.is_empty() && !outcome.errors.is_empty() {
        return String::new();
    }
    let places = match (coverage.judged_files, coverage.overlays) {
        (0, 0) => String::new(),
        (files, 0) => format!(" in {}", count(files, "file")),
        (0, overlays) => format!(" in {}", count(overlays, "overlay")),
        (files, overlays) => format!(" in {} and {}", count(files, "file"), count(overlays, "overlay")),
    };
    let others = match objects.saturating_sub(coverage.judged_objects) {
        0 => String::new(),
        number => format!(" (and read {})", count(number, "other object")),
    };
    let (judged, warnings) = (count(coverage.judged_objects, "object"), count(*warned, "warning"));
    let mut text = format!("judged {judged}{places}{others}: {denied} denied, {fixed} to fix, {warnings}\n");
    let skipped = skipped(outcome);
    if !skipped.is_empty() {
        text += &format!("skipped: {}\n", skipped.join("; "));
    }
    if let Some(name) = &coverage.options_file {
        text += &format!("options: {}\n", escape::line(name));
    }
    if let Some(gravest) = outcome.faults.iter().rev().max_by_key(|fault| fault.severity) {
        text += &format!("for a rule's reasons and an example, run: capi-check explain {}\n", gravest.rule);
    }
    text
}

fn skipped(outcome: &Outcome<'_>) -> Vec<String> {
    let Summary { skipped_files, missing_referent, missing_version, coverage, .. } = &outcome.summary;
    let parts = [
        ("checks on ", *missing_referent, "object", " for lack of a referenced object"),
        ("checks on ", *missing_version, "object", " for lack of a Kubernetes version"),
        ("checks on unknown values in ", coverage.unknown_values, "object", ""),
        ("the templates of ", coverage.skipped_charts, "Helm chart", ""),
        ("", coverage.skipped_templates, "unrendered template", ""),
        ("", coverage.skipped_patches, "file", " of kustomize patches"),
        ("", coverage.excluded, "excluded path", ""),
        ("", *skipped_files, "file", " without Kubernetes objects"),
        ("", outcome.errors.len(), "input", " that could not be read"),
    ];
    let parts = parts.into_iter().filter(|(_, number, ..)| *number > 0);
    parts.map(|(before, number, noun, after)| format!("{before}{}{after}", count(number, noun))).collect()
}
