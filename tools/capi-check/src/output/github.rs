//! Findings as GitHub Actions workflow commands.

use capi_engine::Severity;

use crate::check::Outcome;

pub(super) fn render(outcome: &Outcome<'_>) -> String {
    let errors = outcome.errors.iter().map(|error| match &error.file {
        Some(file) => {
            command("error", file, error.line.unwrap_or(1), error.column.unwrap_or(1), "capi-check", &error.message)
        }
        None => format!("::error::{}\n", escape(&error.message)),
    });
    let faults = outcome.faults.iter().map(|fault| {
        let (place, level) = (&fault.place, if fault.severity == Severity::Deny { "error" } else { "warning" });
        command(
            level,
            place.file(),
            place.line,
            place.column,
            fault.rule,
            &format!("{}: {}", place.describe(), fault.message),
        )
    });
    errors.chain(faults).collect()
}

fn command(level: &str, file: &str, line: usize, column: usize, title: &str, message: &str) -> String {
    let file = escape(file).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} file={file},line={line},col={column},title={title}::{}\n", escape(message))
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
