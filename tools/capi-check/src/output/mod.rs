//! The forms of the result. `docs/capi-check.md` describes each.

mod github;
mod json;
mod sarif;
mod summary;
mod text;

use clap::ValueEnum;

use crate::check::Outcome;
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
        Format::Text => text::render(outcome) + &summary::render(outcome),
        Format::Github => github::render(outcome) + &summary::render(outcome),
        Format::Json => escape::json(&json::render(outcome)),
        Format::Sarif => escape::json(&sarif::render(outcome)),
    }
}

/// Such as `1 file` or `2 files`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
