//! The tree.

use std::ops::Range;
use std::rc::Rc;

use crate::{Error, Scalar, Typed};

/// A value and its place. An alias shares its anchor's node, and so its place.
#[derive(Debug)]
pub struct Node {
    /// The value.
    pub value: Value,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// Whether it has an anchor.
    pub is_anchored: bool,
}

/// The three kinds of YAML value.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Value {
    Scalar(Scalar),
    List(Box<[Rc<Node>]>),
    Map(Box<[Entry]>),
}

/// An entry of a mapping.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The key, which is a scalar.
    pub key: Rc<Node>,
    /// The value.
    pub value: Rc<Node>,
}

impl Entry {
    /// The key's text.
    pub fn name(&self) -> &str {
        self.key.scalar().map_or("", Scalar::text)
    }
}

impl Node {
    /// The scalar, if this is one.
    pub fn scalar(&self) -> Option<&Scalar> {
        if let Value::Scalar(scalar) = &self.value { Some(scalar) } else { None }
    }

    /// Why go-yaml v3 fails if it is asked for this value. Such a node stands in for the value, and reads as an empty
    /// string. Only [`Dialect::GoYaml3`](crate::Dialect::GoYaml3) makes them.
    pub fn error(&self) -> Option<Error> {
        Some(self.scalar()?.flaw()?.at(self.span.start))
    }

    /// The value, if this is a scalar.
    pub fn typed(&self) -> Option<Typed<'_>> {
        self.scalar().map(Scalar::typed)
    }

    /// Whether this is `null`, or empty.
    pub fn is_null(&self) -> bool {
        self.scalar().is_some_and(|scalar| {
            matches!(scalar.text(), "" | "~" | "null" | "Null" | "NULL") && scalar.typed() == Typed::Null
        })
    }

    /// The items; none unless this is a list.
    pub fn items(&self) -> &[Rc<Node>] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The entries; none unless this is a mapping.
    pub fn entries(&self) -> &[Entry] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// A key's value, unless that is null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries()
            .iter()
            .find(|entry| entry.name() == key)
            .map(|entry| &*entry.value)
            .filter(|value| !value.is_null())
    }

    /// The text of a key's value, or `""`.
    pub fn text(&self, key: &str) -> &str {
        self.get(key).and_then(Node::scalar).map_or("", Scalar::text)
    }
}
