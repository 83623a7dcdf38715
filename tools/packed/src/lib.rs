//! Manifests in a compact form that threads can share. Only `capi-check` and the rules on the whole set use it.
//!
//! A tree of [`capi_yaml::Node`] takes about ten times the size of its text, and belongs to one thread. So the checker
//! packs each object as soon as it is parsed. A [`Packed`] is one table with 16 bytes for each value, and its strings are
//! slices of the file's text wherever that spells them as they are. A [`Tree`] reads it in place.

mod pack;
mod tree;

use std::sync::Arc;

pub use tree::{Entry, Tree};

/// A mapping with more entries is searched by halving, since it may have a finding for each of them.
const FEW_ENTRIES: usize = 32;

/// A value with all that is below it, and their places. It is cheap to clone.
#[derive(Clone)]
pub struct Packed(Arc<Table>);

struct Table {
    /// The text that the places are in.
    source: Arc<String>,
    /// The strings that the source does not spell as they are, such as block scalars.
    strings: Box<str>,
    /// The root is first. A collection's children are next to each other, and each key is followed by its value. A
    /// mapping with more than [`FEW_ENTRIES`] is followed by a copy that is sorted by key.
    slots: Box<[Slot]>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    span: [u32; 2],
    /// Where a scalar's text starts, or a collection's children.
    first: u32,
    /// The number of bytes, items or entries, and in the top bits one of the shapes below.
    shape_and_length: u32,
}

const LIST: u32 = 0;
const MAP: u32 = 1 << 29;
/// A scalar whose text is in the source.
const SCALAR: u32 = 4 << 29;
/// Added for a scalar whose text is among the table's own strings.
const IN_STRINGS: u32 = 1 << 29;
/// Added for a number, a boolean or null.
const NO_STRING: u32 = 2 << 29;
const MAX_LENGTH: u32 = (1 << 29) - 1;

impl Slot {
    fn shape(self) -> u32 {
        self.shape_and_length & !MAX_LENGTH
    }

    fn length(self) -> usize {
        (self.shape_and_length & MAX_LENGTH) as usize
    }
}

impl Packed {
    /// The value as a whole.
    pub fn root(&self) -> Tree<'_> {
        Tree { table: &self.0, slot: &self.0.slots[0] }
    }
}

#[cfg(test)]
mod tests;
