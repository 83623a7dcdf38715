//! YAML read as Go programs read it, with positions and limits.
//!
//! kubectl and the Container Linux Config transpiler use go-yaml, a port of libyaml. YAML 1.2 parsers refuse documents
//! that those accept, which would be false denials here, so the parsing is libyaml's. This crate builds a tree from its
//! events: aliases are shared and counted, merge keys are applied, and scalars are typed as in YAML 1.1.

mod events;
mod json;
mod load;
mod node;
mod scalar;

use std::fmt;

pub use load::{Documents, Limits};
pub use node::{Entry, Node, Value};
pub use scalar::{Scalar, Typed};

/// Why a text could not be read. It never quotes the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub problem: Problem,
    /// The byte at which it was noticed.
    pub offset: usize,
}

/// The kinds of [`Error`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Problem {
    /// Not YAML; libyaml's fixed sentence says why.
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
