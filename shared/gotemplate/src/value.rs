//! The Go values that a template can meet, with their exact types.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::semver::Version;

#[derive(Clone)]
pub(crate) enum Value {
    /// No value at all, as an absent field gives. A field of it is absent too.
    Absent,
    /// A nil inside a list or a map. Reading a field of it is an error, and a pipeline turns it into `Absent`.
    Null,
    Bool(bool),
    Integer(IntegerType, i64),
    /// Always finite.
    Float(f64),
    /// Go's strings may hold any bytes. One that is not UTF-8 makes the result unknown.
    Text(Rc<str>),
    List(Rc<List>),
    Map(Rc<Map>),
    Version(Rc<Version>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IntegerType {
    Int,
    Int64,
    Uint8,
    Uint64,
}

/// The Go type of a list's items or of a map's values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ItemType {
    Any,
    Text,
    Int,
    List,
}

pub(crate) struct List {
    pub(crate) item_type: ItemType,
    /// In a cell, because `sortAlpha` sorts a list of strings in place. No such list is part of the data.
    pub(crate) items: RefCell<Rc<[Value]>>,
    /// A nil list is empty, but its JSON is `null`.
    pub(crate) is_nil: bool,
    /// Go would have these items in a random order.
    pub(crate) is_shuffled: Cell<bool>,
    /// In Go, `slice` would have made this list share its items with another.
    pub(crate) is_sliced: Cell<bool>,
    depth: usize,
}

/// A map's keys and values, sorted by key.
pub(crate) type Entries = Vec<(Rc<str>, Value)>;

pub(crate) struct Map {
    pub(crate) item_type: ItemType,
    /// Only [`Context`](crate::context::Context) changes these, and it puts them back when the execution ends.
    pub(crate) entries: RefCell<Rc<Entries>>,
    pub(crate) is_changed: Cell<bool>,
    /// A nil map is empty and cannot be changed, and its JSON is `null`.
    pub(crate) is_nil: bool,
    pub(crate) depth: usize,
}

impl List {
    pub(crate) fn new(item_type: ItemType, items: Vec<Value>) -> Self {
        let depth = 1 + items.iter().map(Value::depth).max().unwrap_or(0);
        let items = RefCell::new(items.into());
        Self { item_type, items, is_nil: false, is_shuffled: Cell::new(false), is_sliced: Cell::new(false), depth }
    }

    pub(crate) fn len(&self) -> usize {
        self.items.borrow().len()
    }
}

impl Map {
    /// `entries` must be sorted, and have no key twice.
    pub(crate) fn new(item_type: ItemType, entries: Entries) -> Self {
        let depth = 1 + entries.iter().map(|(_, value)| value.depth()).max().unwrap_or(0);
        Self { item_type, entries: RefCell::new(Rc::new(entries)), is_changed: Cell::new(false), is_nil: false, depth }
    }

    pub(crate) fn get(&self, key: &str) -> Option<Value> {
        let entries = self.entries.borrow();
        entries.get(position(&entries, key).ok()?).map(|(_, value)| value.clone())
    }
}

/// Where `key` is, or where it belongs.
pub(crate) fn position(entries: &Entries, key: &str) -> Result<usize, usize> {
    entries.binary_search_by(|(other, _)| (**other).cmp(key))
}

/// Adds or replaces an entry.
pub(crate) fn put(entries: &mut Entries, key: Rc<str>, value: Value) {
    match position(entries, &key) {
        Ok(index) => entries[index].1 = value,
        Err(index) => entries.insert(index, (key, value)),
    }
}

impl Value {
    pub(crate) fn int(number: i64) -> Self {
        Self::Integer(IntegerType::Int, number)
    }

    pub(crate) fn nil_list(item_type: ItemType) -> Self {
        Self::List(Rc::new(List { is_nil: true, ..List::new(item_type, Vec::new()) }))
    }

    pub(crate) fn nil_map() -> Self {
        Self::Map(Rc::new(Map { is_nil: true, ..Map::new(ItemType::Any, Vec::new()) }))
    }

    pub(crate) fn is_nil(&self) -> bool {
        matches!(self, Self::Absent | Self::Null)
    }

    /// How deeply collections were nested when the value was made. Bounding this bounds the stack that a drop needs.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth,
            Self::Map(map) => map.depth,
            _ => 0,
        }
    }

    /// The name that `%T` prints.
    pub(crate) fn go_type(&self) -> &'static str {
        match self {
            Self::Absent | Self::Null => "<nil>",
            Self::Bool(_) => "bool",
            Self::Integer(IntegerType::Int, _) => "int",
            Self::Integer(IntegerType::Int64, _) => "int64",
            Self::Integer(IntegerType::Uint8, _) => "uint8",
            Self::Integer(IntegerType::Uint64, _) => "uint64",
            Self::Float(_) => "float64",
            Self::Text(_) => "string",
            Self::List(list) => match list.item_type {
                ItemType::Any => "[]interface {}",
                ItemType::Text => "[]string",
                ItemType::Int => "[]int",
                ItemType::List => "[][]interface {}",
            },
            Self::Map(map) if map.item_type == ItemType::Text => "map[string]string",
            Self::Map(_) => "map[string]interface {}",
            Self::Version(_) => "*semver.Version",
        }
    }

    /// Words for a message, which follow "is" and tell only the type.
    pub(crate) fn description(&self) -> &'static str {
        match self {
            Self::Absent => "not set",
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Integer(IntegerType::Int, _) => "an int",
            Self::Integer(IntegerType::Int64, _) => "an int64",
            Self::Integer(IntegerType::Uint8, _) => "a uint8",
            Self::Integer(IntegerType::Uint64, _) => "a uint64",
            Self::Float(_) => "a float64",
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(map) if map.item_type == ItemType::Text => "a map made by split",
            Self::Map(_) => "a map",
            Self::Version(_) => "a version",
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}
