//! Findings as GitHub Actions workflow commands.

use std::io::{self, Write};

use capi_engine::Severity;

use crate::check::Outcome;
use crate::escape;

pub(super) fn write(outcome: &Outcome<'_>, out: &mut dyn Write) -> io::Result<()> {
    let errors = outcome.errors.iter().map(|error| {
        command("error", error.file.as_deref(), error.line.zip(error.column), "capi-check", &error.message)
    });
    let faults = outcome.faults.iter().map(|fault| {
        let (place, level) = (&fault.place, if fault.severity == Severity::Deny { "error" } else { "warning" });
        command(level, Some(place.annotated_file()), Some((place.line, place.column)), fault.rule, &fault.describe())
    });
    let notices = outcome.notices.iter().map(|notice| {
        command("notice", notice.file.as_deref(), notice.line.zip(notice.column), "capi-check", &notice.message)
    });
    errors.chain(faults).chain(notices).try_for_each(|line| out.write_all(line.as_bytes()))
}

fn command(level: &str, file: Option<&str>, position: Option<(usize, usize)>, title: &str, message: &str) -> String {
    let Some(file) = file else { return format!("::{level}::{}\n", encode(message)) };
    let (file, (line, column)) = (encode(file).replace(':', "%3A").replace(',', "%2C"), position.unwrap_or((1, 1)));
    format!("::{level} file={file},line={line},col={column},title={title}::{}\n", encode(message))
}

/// The runner decodes `%0A` before it writes to the log, so that encoding alone would not keep the text on one line.
fn encode(text: &str) -> String {
    escape::line(text).replace('%', "%25")
}
