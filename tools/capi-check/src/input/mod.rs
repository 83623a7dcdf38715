//! Files as people save them.

mod documents;
mod encoding;
mod exclude;
mod files;
mod header;
mod json;
mod kustomize;
mod lists;
mod load;
mod manifests;
mod objects;
mod relevance;
mod sections;
mod skipped;
mod source;
mod template;
mod tree;
mod unknown;
mod unread;
mod variables;

use std::fmt;
use std::path::Path;

use serde::Serialize;

pub(crate) use self::documents::MAX_DOCUMENT_BYTES;
pub(crate) use self::encoding::Encoding;
pub(crate) use self::exclude::Exclusions;
pub(crate) use self::files::{folders_around, is_repository};
pub(crate) use self::load::{Reading, load};
pub(crate) use self::objects::{Contents, File, Found, SetId};
pub(crate) use self::relevance::is_cluster_api;
pub(crate) use self::skipped::{Reason, Skipped};
pub(crate) use self::source::Source;
pub(crate) use self::unknown::{Field, is_one_variable, is_unknown, is_unknown_word};
pub(crate) use self::variables::{Variables, variable_name};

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

/// Whether a path is standard input, or a pipe such as the shell's `<(…)` makes.
pub(crate) fn is_piped(path: &Path) -> bool {
    path == Path::new(STDIN) || path == Path::new("/dev/stdin") || (path.exists() && !path.is_file() && !path.is_dir())
}

fn folder_name(folder: &Path) -> String {
    Some(display_name(folder)).filter(|name| !name.is_empty()).unwrap_or_else(|| ".".into())
}

fn display_name(path: &Path) -> String {
    if path == Path::new(STDIN) {
        "<stdin>".into()
    } else {
        path.strip_prefix(".").unwrap_or(path).display().to_string()
    }
}
