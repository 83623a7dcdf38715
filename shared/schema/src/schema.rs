//! Looking things up in the table.

use crate::node::Node;
use crate::table::KINDS;
use crate::{Field, nearest};

/// What a value may be, and the way to the values below it.
#[derive(Debug, Clone, Copy)]
pub struct Schema(pub(crate) &'static Node);

/// The type of a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// A mapping with fixed fields.
    Object,
    /// A mapping whose keys the user chooses, such as labels.
    Map,
    /// A list.
    List,
    /// A string.
    String,
    /// A whole number.
    Integer,
    /// A whole or a decimal number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// A whole number, or a string such as `25%`.
    IntegerOrString,
    /// Anything: the table does not describe this value or what is below it.
    Any,
}

/// The schema of a whole object, if the table has its kind in this version. `metadata` and `status` are [`Type::Any`].
pub fn schema_of(api_version: &str, kind: &str) -> Option<Schema> {
    KINDS.iter().find(|entry| entry.1 == kind && entry.0 == api_version).map(|entry| Schema(entry.2))
}

/// The API version and the name of each kind in the table. Cluster API has a few more, such as MachineDrainRule.
pub fn kinds() -> impl Iterator<Item = (&'static str, &'static str)> {
    KINDS.iter().map(|&(api_version, kind, _)| (api_version, kind))
}

impl Schema {
    /// The type of the value.
    pub fn value_type(self) -> Type {
        match self.0 {
            Node::Any => Type::Any,
            Node::Boolean => Type::Boolean,
            Node::IntegerOrString => Type::IntegerOrString,
            Node::Number => Type::Number,
            Node::Integer { .. } => Type::Integer,
            Node::String(_) | Node::OneOf(_) => Type::String,
            Node::List { .. } => Type::List,
            Node::Map(_) => Type::Map,
            Node::Object { .. } => Type::Object,
        }
    }

    /// The fields of a [`Type::Object`], sorted by name. Other types have none.
    pub fn fields(self) -> impl Iterator<Item = Field> {
        self.field_list().iter().copied()
    }

    /// The schema of one field of a [`Type::Object`].
    pub fn field(self, name: &str) -> Option<Self> {
        self.find_field(name).map(Field::schema)
    }

    /// The schema of the items of a [`Type::List`], or of the values of a [`Type::Map`].
    pub fn element(self) -> Option<Self> {
        match self.0 {
            Node::List { item: element, .. } | Node::Map(element) => Some(Self(element)),
            _ => None,
        }
    }

    /// The field that a misspelt name probably means.
    pub fn nearest_field(self, name: &str) -> Option<&'static str> {
        nearest(name, self.fields().map(Field::name))
    }

    pub(crate) fn find_field(self, name: &str) -> Option<Field> {
        let fields = self.field_list();
        fields.get(fields.binary_search_by(|field| field.name.cmp(name)).ok()?).copied()
    }

    fn field_list(self) -> &'static [Field] {
        if let Node::Object { fields, .. } = self.0 { fields } else { &[] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nearest::is_slip;

    fn each_object(schema: Schema, visit: &mut impl FnMut(Schema)) {
        visit(schema);
        for below in schema.fields().map(Field::schema).chain(schema.element()) {
            each_object(below, visit);
        }
    }

    fn each_object_in_the_table(mut visit: impl FnMut(Schema)) {
        for (api_version, kind) in kinds() {
            each_object(schema_of(api_version, kind).unwrap(), &mut visit);
        }
    }

    #[test]
    fn every_field_is_found_by_its_name() {
        let mut count = 0;
        each_object_in_the_table(|object| {
            for field in object.fields() {
                assert!(object.field(field.name()).is_some(), "{}", field.name());
                count += 1;
            }
        });
        assert!(count > 2000, "the table has only {count} fields");
    }

    /// A slip is taken for certain because upstream does not give two fields names that close.
    #[test]
    fn no_field_looks_like_a_slip_for_its_neighbour() {
        each_object_in_the_table(|object| {
            for name in object.fields().map(Field::name) {
                let twin = object.fields().map(Field::name).find(|other| *other != name && is_slip(name, other));
                assert_eq!(twin, None, "{name}");
            }
        });
    }
}
