//! The shell script that a config's commands become.

mod cursor;
mod grammar;
mod placeholders;
mod script;
mod windows;
mod words;

pub(crate) use script::{Problem, Script};
pub(crate) use windows::is_for_windows;

/// The most levels of blocks, substitutions and quotes that are read.
pub(crate) const MAX_DEPTH: usize = 64;

/// Why a script does not run as it was meant to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The script ends inside a quote or a block, which starts and ends with these.
    Unclosed(&'static str, &'static str),
    /// The script ends inside a here-document.
    UnendedHereDocument,
    /// This keyword or operator cannot stand where it does.
    Unexpected(&'static str),
    /// The command that starts the node has become part of a quote, a here-document or another command.
    Swallowed,
    /// `exit` or `exec` always ends the script here.
    Exits,
    /// The script is nested deeper than [`MAX_DEPTH`].
    TooDeep,
}
