//! YAML read as Go programs read it, with positions and limits.
//!
//! kubectl and the Container Linux Config transpiler use go-yaml, a port of libyaml. YAML 1.2 parsers refuse documents
//! that those accept, which would be false denials here, so the parsing is libyaml's. The port has drifted in a few
//! places: what only Go accepts is respelt for libyaml, and what only libyaml accepts is refused afterwards.
//!
//! This crate builds a tree from libyaml's events: aliases are shared and counted, merge keys are applied, and scalars
//! are typed as in YAML 1.1. [`Documents`] reads a file as kubectl does, and [`first_document`] reads a string as a Go
//! program does.

mod documents;
mod events;
mod json;
mod load;
mod mapping;
mod node;
mod respell;
mod scalar;
mod simple;
mod spaces;

use std::fmt;

pub use documents::{Document, Documents};
pub use load::{Limits, first_document};
pub use mapping::repeated_key;
pub use node::{Entry, Node, Value};
pub use scalar::{Scalar, Typed};
pub use spaces::{describe_false_space, is_false_space};

/// The Go library whose reading is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// go-yaml v2 followed by a conversion to JSON, as in `sigs.k8s.io/yaml`. Of two equal keys the later wins, even if
    /// a merge brings it. Keys are typed too, so a bare `on` becomes `true`.
    GoYaml2,
    /// go-yaml v3. A key that is written out wins over a merge. The library decodes only the values that its caller
    /// asks for, so a repeated key or a like fault is no error of the document: see [`Node::error`].
    GoYaml3,
}

/// Why a text could not be read. It never quotes the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub problem: Problem,
    /// The byte at which it was noticed.
    pub offset: usize,
}

impl Error {
    pub(crate) fn syntax(sentence: &str, offset: usize) -> Self {
        Self { problem: Problem::Syntax(sentence.into()), offset }
    }
}

/// The kinds of [`Error`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Problem {
    /// Not YAML; a fixed sentence says why.
    Syntax(String),
    /// A mapping has a key twice.
    DuplicateKey,
    /// A key is a list or a mapping, as an unquoted `{{ … }}` makes it.
    ComplexKey,
    /// An alias names no earlier anchor.
    UnknownAlias,
    /// A merge key's value is not made of mappings.
    InvalidMerge,
    /// The text has more bytes than this limit.
    TooLong(usize),
    /// Collections are nested deeper than this limit.
    TooDeep(usize),
    /// Aliases expand to more bytes than this limit.
    TooManyAliases(usize),
}

impl Problem {
    /// Whether the text may be valid, and only a limit kept it from being read.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooLong(_) | Self::TooDeep(_) | Self::TooManyAliases(_))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(sentence) => formatter.write_str(sentence),
            Self::DuplicateKey => formatter.write_str("duplicate key"),
            Self::ComplexKey => formatter.write_str("a key is a list or a mapping"),
            Self::UnknownAlias => formatter.write_str("an alias has no anchor"),
            Self::InvalidMerge => formatter.write_str("a merge key needs a mapping, or a list of them"),
            Self::TooLong(limit) => write!(formatter, "the text exceeds the size limit of {} KiB", limit >> 10),
            Self::TooDeep(limit) => write!(formatter, "nesting exceeds the depth limit of {limit} levels"),
            Self::TooManyAliases(limit) => {
                write!(formatter, "alias expansion exceeds the limit of {} MiB", limit >> 20)
            }
        }
    }
}

/// The line, counted from 1, that holds a byte.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
