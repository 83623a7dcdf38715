//! The forms of the result. `docs/capi-check.md` describes each.

mod github;
mod json;
mod sarif;
mod text;

use clap::ValueEnum;

use crate::check::{Outcome, Summary};
use crate::escape;

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Format {
    /// Like a compiler's.
    #[default]
    Text,
    /// One JSON object.
    Json,
    /// SARIF 2.1.0.
    Sarif,
    /// GitHub Actions annotations.
    Github,
}

pub(crate) fn render(outcome: &Outcome<'_>, format: Format) -> String {
    match format {
        Format::Text => text::render(outcome) + &summary(outcome),
        Format::Github => github::render(outcome) + &summary(outcome),
        Format::Json => escape::json(&json::render(outcome)),
        Format::Sarif => escape::json(&sarif::render(outcome)),
    }
}

/// Such as `1 file` or `2 files`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn summary(outcome: &Outcome<'_>) -> String {
    let Summary { objects, files, denied, fixed, warned, skipped_files, missing_referent, missing_version } =
        outcome.summary;
    if objects == 0 && outcome.faults.is_empty() && !outcome.errors.is_empty() {
        return String::new();
    }
    let mut text = format!(
        "{} in {}: {denied} denied, {fixed} to fix, {}\n",
        count(objects, "object"),
        count(files, "file"),
        count(warned, "warning")
    );
    let skipped = [
        (missing_referent, format!("checks on {} for lack of a referent", count(missing_referent, "object"))),
        (missing_version, format!("checks on {} for lack of a version", count(missing_version, "object"))),
        (skipped_files, format!("{} without Kubernetes objects", count(skipped_files, "file"))),
        (outcome.errors.len(), format!("{} that could not be read", count(outcome.errors.len(), "input"))),
    ];
    let skipped: Vec<_> = skipped.into_iter().filter(|(number, _)| *number > 0).map(|(_, phrase)| phrase).collect();
    if !skipped.is_empty() {
        text += &format!("skipped: {}\n", skipped.join("; "));
    }
    text
}
