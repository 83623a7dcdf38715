//! Changed copies of trees. What does not change is shared.

use std::ops::Range;
use std::rc::Rc;

use capi_yaml::{Dialect, Entry, Node, Scalar, Value};

use super::documents::in_proportion;
use super::source::LIMITS;

pub(super) fn node(value: Value, span: Range<usize>) -> Rc<Node> {
    Rc::new(Node { value, span, is_anchored: false })
}

pub(super) fn string(text: &str, span: Range<usize>) -> Rc<Node> {
    node(Value::Scalar(Scalar::quoted(text.into())), span)
}

/// The first document of a text, in which the last of two equal keys wins.
pub(super) fn parse(text: &str) -> Option<Rc<Node>> {
    capi_yaml::first_document(text, Dialect::GoYaml2, in_proportion(LIMITS, text.len())).ok()?
}

/// What a child is to its parent.
#[derive(Clone, Copy)]
pub(super) enum Child<'a> {
    Key,
    ValueOf(&'a str),
    Item,
}

/// The node with each of its keys, values or items replaced.
pub(super) fn with_children(parent: &Rc<Node>, mut replace: impl FnMut(Child<'_>, &Rc<Node>) -> Rc<Node>) -> Rc<Node> {
    let mut is_same = true;
    let mut replace = |role: Child<'_>, child: &Rc<Node>| {
        let new = replace(role, child);
        is_same &= Rc::ptr_eq(&new, child);
        new
    };
    let value = match &parent.value {
        Value::Scalar(_) => return Rc::clone(parent),
        Value::List(items) => Value::List(items.iter().map(|item| replace(Child::Item, item)).collect()),
        Value::Map(entries) => {
            let entry = |entry: &Entry| Entry {
                key: replace(Child::Key, &entry.key),
                value: replace(Child::ValueOf(entry.name()), &entry.value),
            };
            Value::Map(entries.iter().map(entry).collect())
        }
    };
    if is_same {
        Rc::clone(parent)
    } else {
        Rc::new(Node { value, span: parent.span.clone(), is_anchored: parent.is_anchored })
    }
}

/// A copy in which every node has another place.
pub(super) fn moved(tree: &Node, place: &impl Fn(&Range<usize>) -> Range<usize>) -> Rc<Node> {
    let value = match &tree.value {
        Value::Scalar(scalar) => Value::Scalar(scalar.clone()),
        Value::List(items) => Value::List(items.iter().map(|item| moved(item, place)).collect()),
        Value::Map(entries) => {
            let entry = |entry: &Entry| Entry { key: moved(&entry.key, place), value: moved(&entry.value, place) };
            Value::Map(entries.iter().map(entry).collect())
        }
    };
    Rc::new(Node { value, span: place(&tree.span), is_anchored: tree.is_anchored })
}

/// A copy for a text that has so many more bytes before it.
pub(super) fn shifted(tree: &Node, bytes: usize) -> Rc<Node> {
    moved(tree, &|span| span.start + bytes..span.end + bytes)
}

/// The mapping without one key.
pub(super) fn without(mapping: &Rc<Node>, key: &str) -> Rc<Node> {
    if mapping.entries().iter().all(|entry| entry.name() != key) {
        return Rc::clone(mapping);
    }
    let entries = mapping.entries().iter().filter(|entry| entry.name() != key).cloned();
    Rc::new(Node { value: Value::Map(entries.collect()), span: mapping.span.clone(), is_anchored: mapping.is_anchored })
}
