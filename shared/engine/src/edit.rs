//! What a finding tells `capi-check` beyond its field: the edits that repair it, and the token at fault.

use std::ops::Range;

use capi_model::Path;
use serde_json::Value;

/// Admission has no file to edit or to quote, so the modules leave out the code that records edits and tokens.
pub(crate) const READS_FILES: bool = cfg!(not(target_arch = "wasm32"));

/// One change to a manifest.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Edit {
    /// The field, which may be in a looked-up object.
    pub path: Path,
    /// What becomes of it.
    pub kind: EditKind,
}

/// The kinds of [`Edit`], each described at the function that makes it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum EditKind {
    Set(Value),
    Rename(String),
    Remove,
    Respell { old: String, new: String },
    ReplaceBytes { range: Range<usize>, new: String },
    Convert(ScalarType),
}

/// A type to which [`Edit::convert`] can bring a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum ScalarType {
    String,
    Integer,
    Boolean,
}

impl Edit {
    /// Gives a field a value of any type. An absent field is added, and so are the mappings above it. The index just
    /// past a list's end adds an item.
    pub fn set(path: &Path, value: impl Into<Value>) -> Self {
        Self { path: path.clone(), kind: EditKind::Set(value.into()) }
    }

    /// Gives a field another key, and keeps its value. Nothing is done if that key is taken.
    pub fn rename(path: &Path, key: impl Into<String>) -> Self {
        Self { path: path.clone(), kind: EditKind::Rename(key.into()) }
    }

    /// Removes a field, or an item of a list.
    pub fn remove(path: &Path) -> Self {
        Self { path: path.clone(), kind: EditKind::Remove }
    }

    /// Replaces a word wherever the field has it: in its key, or in a string at or below it. So one edit mends a flag
    /// that is a map's entry, an item with a name and a value, or a string. Nothing is done unless the word is there
    /// exactly once.
    pub fn respell(path: &Path, old: impl Into<String>, new: impl Into<String>) -> Self {
        Self { path: path.clone(), kind: EditKind::Respell { old: old.into(), new: new.into() } }
    }

    /// Replaces some bytes of a string, such as one key of an embedded document.
    pub fn replace_bytes(path: &Path, range: Range<usize>, new: impl Into<String>) -> Self {
        Self { path: path.clone(), kind: EditKind::ReplaceBytes { range, new: new.into() } }
    }

    /// Adds or removes the quotes around a value, and keeps its spelling: `0644` becomes `"0644"`. Nothing is done
    /// unless that gives the type.
    pub fn convert(path: &Path, to: ScalarType) -> Self {
        Self { path: path.clone(), kind: EditKind::Convert(to) }
    }
}

/// The part of a field that is at fault.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// What a snippet may show. It is empty if only the place may be shown.
    pub text: String,
    /// The byte of the field's string at which it starts, if the rule knows that.
    pub offset: Option<usize>,
}

/// It is boxed in a finding, since most findings have neither part.
#[derive(Debug, Clone, Default)]
pub(crate) struct Details {
    pub(crate) edits: Vec<Edit>,
    pub(crate) token: Option<Token>,
}
