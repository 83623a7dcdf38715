//! The forms of the result. `docs/capi-check.md` describes each.

mod github;
mod json;
mod sarif;
mod summary;
mod text;

use clap::ValueEnum;
use serde_json::Value;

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

/// What `--fix`, `--diff` or `--upgrade-to` adds to the result.
pub(crate) struct Appendix {
    /// Its key in JSON.
    pub(crate) key: &'static str,
    pub(crate) json: Value,
    pub(crate) lines: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn render(outcome: &Outcome<'_>, appendix: Option<&Appendix>, format: Format) -> String {
    let ending = || summary::render(outcome) + &appendix.map(Appendix::text).unwrap_or_default();
    match format {
        Format::Text => text::render(outcome) + &ending(),
        Format::Github => github::render(outcome) + &ending(),
        Format::Json => escape::json(&json::render(outcome, appendix)),
        Format::Sarif => escape::json(&sarif::render(outcome, appendix)),
    }
}

impl Appendix {
    fn text(&self) -> String {
        let lines = self.lines.iter().map(|line| format!("{}\n", escape::line(line)));
        lines.chain(self.warnings.iter().map(|warning| format!("warning: {}\n", escape::line(warning)))).collect()
    }
}

/// Such as `1 file` or `2 files`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
