//! The forms of the result. `docs/capi-check.md` describes each.

mod github;
mod json;
mod long_list;
mod sarif;
mod summary;
mod text;

use std::io::{self, Write};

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

pub(crate) fn write(
    outcome: &Outcome<'_>,
    appendix: Option<&Appendix>,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Text => text::write(outcome, out)?,
        Format::Github => github::write(outcome, out)?,
        Format::Json => return json::write(outcome, appendix, out),
        Format::Sarif => return sarif::write(outcome, appendix, out),
    }
    write!(out, "{}{}", summary::render(outcome), appendix.map(Appendix::text).unwrap_or_default())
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
