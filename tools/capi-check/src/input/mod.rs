//! Files as people save them.

mod documents;
mod encoding;
mod files;
mod header;
mod json;
mod load;
mod source;
mod template;

use std::fmt;
use std::path::Path;

use serde::Serialize;

pub(crate) use self::load::{Contents, File, Found, load};
pub(crate) use self::source::Source;

pub(crate) const STDIN: &str = "-";

/// Something that kept part of the input from being checked.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Error {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) column: Option<usize>,
    pub(crate) message: String,
}

impl Error {
    pub(crate) fn general(message: &str) -> Self {
        Self { file: None, line: None, column: None, message: message.into() }
    }

    fn in_file(path: &Path, message: impl fmt::Display) -> Self {
        Self { file: Some(display_name(path)), ..Self::general(&message.to_string()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line.zip(self.column)) {
            (Some(file), Some((line, column))) => write!(formatter, "{file}:{line}:{column}: {}", self.message),
            (Some(file), None) => write!(formatter, "{file}: {}", self.message),
            (None, _) => formatter.write_str(&self.message),
        }
    }
}

fn display_name(path: &Path) -> String {
    if path == Path::new(STDIN) {
        "<stdin>".into()
    } else {
        path.strip_prefix(".").unwrap_or(path).display().to_string()
    }
}
