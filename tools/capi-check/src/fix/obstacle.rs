//! Why a repair that a rule offers is not made.

use std::{fmt, io};

#[derive(Debug, Clone)]
pub(super) enum Obstacle {
    Alias,
    Ambiguous,
    Broken,
    ChangedMeanwhile,
    Encrypted,
    Failed(io::ErrorKind),
    Layout,
    NotEditable,
    Overlap,
    Overlay,
    ReadOnly,
    SeveralFiles,
    TooLarge,
    Variable,
}

impl From<io::Error> for Obstacle {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.kind())
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Alias => "an alias shares this value with another field",
            Self::Ambiguous => "as the field is written, there is more than one way to repair it",
            Self::Broken => "a document of this file cannot be read",
            Self::ChangedMeanwhile => "the file was changed while it was being checked",
            Self::Failed(cause) => return write!(formatter, "the file could not be replaced ({cause})"),
            Self::Layout => "the edit cannot be written here without changing something else",
            Self::NotEditable => "it was read from a pipe or built by kustomize, so there is no file to edit",
            Self::Encrypted => "SOPS has encrypted this file, and an edit would break its checksum",
            Self::Overlay => "the fault shows only in an overlay, and an edit may be wrong for the others",
            Self::Overlap => "another repair changes the same text",
            Self::ReadOnly => "the file is read-only",
            Self::SeveralFiles => "the repair would change more than one file",
            Self::TooLarge => "the file is larger than 64 MiB, which is the limit for edits",
            Self::Variable => "the value comes from a variable",
        })
    }
}
