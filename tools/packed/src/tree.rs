//! Reading a table in place.

use std::ops::Range;
use std::rc::Rc;

use capi_yaml::{Node, Scalar, Value};
use serde::{Serialize, Serializer};

use crate::{FEW_ENTRIES, IN_STRINGS, LIST, MAP, NO_STRING, SCALAR, Slot, Table};

/// A value in a [`Packed`](crate::Packed). It serializes as the JSON that kubectl would send.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub(crate) table: &'a Table,
    pub(crate) slot: &'a Slot,
}

/// An entry of a mapping.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The key, which is a scalar.
    pub key: Tree<'a>,
    /// The value.
    pub value: Tree<'a>,
}

impl<'a> Entry<'a> {
    /// The key's text.
    #[inline]
    pub fn name(self) -> &'a str {
        self.key.scalar().unwrap_or_default()
    }
}

impl<'a> Tree<'a> {
    /// Its bytes in the text.
    pub fn span(self) -> Range<usize> {
        self.slot.span[0] as usize..self.slot.span[1] as usize
    }

    /// The text of a scalar, whatever its type.
    #[inline]
    pub fn scalar(self) -> Option<&'a str> {
        let (shape, first) = (self.slot.shape(), self.slot.first as usize);
        if shape & SCALAR == 0 {
            return None;
        }
        let text = if shape & IN_STRINGS == 0 { self.table.source.as_str() } else { &self.table.strings };
        text.get(first..first + self.slot.length())
    }

    /// Whether this is a string, and no number, boolean or null.
    #[inline]
    pub fn is_string(self) -> bool {
        self.slot.shape() & (SCALAR | NO_STRING) == SCALAR
    }

    /// Whether this is a list.
    pub fn is_list(self) -> bool {
        self.slot.shape() == LIST
    }

    /// Whether this is `null`, or empty.
    #[inline]
    pub fn is_null(self) -> bool {
        self.slot.shape() & NO_STRING != 0 && matches!(self.scalar(), Some("" | "~" | "null" | "Null" | "NULL"))
    }

    /// The items; none unless this is a list.
    #[inline]
    pub fn items(self) -> impl Iterator<Item = Self> + use<'a> {
        self.children(LIST, 1).iter().map(move |slot| Self { slot, ..self })
    }

    /// One item of a list.
    pub fn item(self, index: usize) -> Option<Self> {
        self.children(LIST, 1).get(index).map(|slot| Self { slot, ..self })
    }

    /// The entries; none unless this is a mapping.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.children(MAP, 2).as_chunks().0.iter().map(move |pair| self.entry_of(pair))
    }

    /// The first entry with this key, even if its value is null.
    pub fn entry(self, key: &str) -> Option<Entry<'a>> {
        if self.slot.length() <= FEW_ENTRIES {
            return self.entries().find(|entry| entry.key.slot.length() == key.len() && entry.name() == key);
        }
        let pairs = self.children(MAP, 4).as_chunks().0;
        let sorted = &pairs[pairs.len() / 2..];
        let first = sorted.get(sorted.partition_point(|pair| self.entry_of(pair).name() < key))?;
        Some(self.entry_of(first)).filter(|entry| entry.name() == key)
    }

    /// A key's value, unless that is null.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entry(key).map(|entry| entry.value).filter(|value| !value.is_null())
    }

    /// The text of a key's value, or `""`.
    pub fn text(self, key: &str) -> &'a str {
        self.get(key).and_then(Self::scalar).unwrap_or_default()
    }

    /// The value as a parsed tree, with its aliases expanded.
    pub fn unpack(self) -> Rc<Node> {
        let entry = |entry: Entry<'_>| capi_yaml::Entry { key: entry.key.unpack(), value: entry.value.unpack() };
        Rc::new(self.node(match self.scalar() {
            Some(text) if self.is_string() => Value::Scalar(Scalar::quoted(text.into())),
            Some(text) => Value::Scalar(Scalar::bare(text.into())),
            None if self.is_list() => Value::List(self.items().map(Self::unpack).collect()),
            None => Value::Map(self.entries().map(entry).collect()),
        }))
    }

    fn node(self, value: Value) -> Node {
        Node { value, span: self.span(), is_anchored: false }
    }

    /// So many slots for each item or entry, if this has the shape.
    #[inline]
    fn children(self, shape: u32, each: usize) -> &'a [Slot] {
        let first = self.slot.first as usize;
        if self.slot.shape() == shape { &self.table.slots[first..first + each * self.slot.length()] } else { &[] }
    }

    #[inline]
    fn entry_of(self, [key, value]: &'a [Slot; 2]) -> Entry<'a> {
        Entry { key: Self { slot: key, ..self }, value: Self { slot: value, ..self } }
    }
}

impl Serialize for Tree<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.scalar() {
            Some(text) if self.is_string() => serializer.serialize_str(text),
            Some(text) => self.node(Value::Scalar(Scalar::bare(text.into()))).serialize(serializer),
            None if self.is_list() => serializer.collect_seq(self.items()),
            None => serializer.collect_map(self.entries().map(|entry| (entry.name(), entry.value))),
        }
    }
}
