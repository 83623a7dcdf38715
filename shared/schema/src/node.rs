//! The types that the generated table is written in.

use crate::Schema;

/// What one value may be. Values with the same constraints share a node, which keeps the table small.
#[derive(Debug)]
pub(crate) enum Node {
    Any,
    Boolean,
    IntegerOrString,
    /// Only providers have decimal numbers.
    Number,
    Integer {
        min: i64,
        max: i64,
    },
    String(Length),
    OneOf(&'static [&'static str]),
    /// No two items may agree in all of the keys, if there are any.
    List {
        item: &'static Node,
        length: Length,
        keys: &'static [&'static str],
    },
    Map(&'static Node),
    /// The fields are sorted by name.
    Object {
        fields: &'static [Field],
        may_be_empty: bool,
    },
}

/// The least and the most characters of a string, or items of a list.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Length(pub(crate) u32, pub(crate) u32);

/// A field of an object.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    pub(crate) name: &'static str,
    pub(crate) node: &'static Node,
    pub(crate) presence: Presence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Optional,
    Required,
    /// The API server fills in a default when the field is absent or null.
    Defaulted,
}

impl Field {
    /// The field's name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What its value may be.
    pub fn schema(self) -> Schema {
        Schema(self.node)
    }

    /// Whether the CRD requires it and has no default for it.
    pub fn is_required(self) -> bool {
        self.presence == Presence::Required
    }
}

pub(crate) const fn optional(name: &'static str, node: &'static Node) -> Field {
    Field { name, node, presence: Presence::Optional }
}

pub(crate) const fn required(name: &'static str, node: &'static Node) -> Field {
    Field { name, node, presence: Presence::Required }
}

pub(crate) const fn defaulted(name: &'static str, node: &'static Node) -> Field {
    Field { name, node, presence: Presence::Defaulted }
}
