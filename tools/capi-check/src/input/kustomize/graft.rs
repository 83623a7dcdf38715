//! A built object, with the places of the layers that it was made of.

use std::collections::HashMap;
use std::rc::Rc;

use capi_yaml::{Entry, Node, Value};

/// One layer's counterpart of a built value.
#[derive(Clone, Copy)]
struct Counterpart<'a> {
    key: Option<&'a Node>,
    value: &'a Node,
}

/// Each value gets the place of the last layer that has it. One that no layer has keeps its place in the output.
pub(super) fn graft(built: &Rc<Node>, layers: &[Rc<Node>]) -> Rc<Node> {
    let counterparts: Vec<_> = layers.iter().map(|value| Counterpart { key: None, value }).collect();
    placed(built, &counterparts).0
}

/// The value, and the key under which it was written.
fn placed<'a>(built: &Rc<Node>, counterparts: &[Counterpart<'a>]) -> (Rc<Node>, Option<&'a Node>) {
    // A collection that several layers share in belongs to the one that made it.
    let whole = counterparts.iter().rev().find(|other| is_same(built, other.value));
    let Some(chosen) = whole.or(if built.scalar().is_some() { counterparts.last() } else { counterparts.first() })
    else {
        return (Rc::clone(built), None);
    };
    let value = match &built.value {
        Value::Scalar(scalar) => Value::Scalar(scalar.clone()),
        Value::Map(entries) => {
            let mut by_key = HashMap::<_, Vec<_>>::new();
            for entry in counterparts.iter().flat_map(|other| other.value.entries()) {
                by_key
                    .entry(entry.name())
                    .or_default()
                    .push(Counterpart { key: Some(&entry.key), value: &entry.value });
            }
            Value::Map(entries.iter().map(|entry| placed_entry(entry, by_key.get(entry.name()))).collect())
        }
        Value::List(items) => {
            let place = |(index, item)| placed(item, &item_counterparts(item, index, counterparts)).0;
            Value::List(items.iter().enumerate().map(place).collect())
        }
    };
    (Rc::new(Node { value, span: chosen.value.span.clone(), is_anchored: false }), chosen.key)
}

fn placed_entry(entry: &Entry, counterparts: Option<&Vec<Counterpart<'_>>>) -> Entry {
    let (value, written_key) = placed(&entry.value, counterparts.map_or(&[], Vec::as_slice));
    let key = written_key.zip(entry.key.scalar()).map(|(written, name)| {
        Rc::new(Node { value: Value::Scalar(name.clone()), span: written.span.clone(), is_anchored: false })
    });
    Entry { key: key.unwrap_or_else(|| Rc::clone(&entry.key)), value }
}

/// In each layer, the item that is most like a built one. Patches move items, so the position only settles a tie.
fn item_counterparts<'a>(built: &Node, index: usize, lists: &[Counterpart<'a>]) -> Vec<Counterpart<'a>> {
    let has_other_name = |item: &Node| {
        let names = ["name", "path"].map(|key| [built, item].map(|node| node.text(key)));
        names.iter().any(|[one, other]| !one.is_empty() && !other.is_empty() && one != other)
    };
    let nearest = lists.iter().filter_map(|list| {
        let items = list.value.items();
        let in_place = items.get(index).filter(|item| is_same(built, item));
        let scored = items.iter().enumerate().filter(|(_, item)| !has_other_name(item));
        let scored = scored.map(|(position, item)| ((likeness(built, item), position == index), item));
        in_place.or_else(|| Some(scored.filter(|((score, _), _)| *score > 0).max_by_key(|(score, _)| *score)?.1))
    });
    let mut found: Vec<_> = nearest.map(|value| Counterpart { key: None, value }).collect();
    if found.is_empty() {
        found.extend(
            lists.first().and_then(|list| list.value.items().get(index)).map(|value| Counterpart { key: None, value }),
        );
    }
    found
}

/// How many of a layer's values the built one has too.
pub(super) fn likeness(built: &Node, layer: &Node) -> usize {
    match &layer.value {
        Value::Scalar(_) => usize::from(is_same(built, layer)),
        Value::List(items) => built.items().iter().zip(items).map(|(built, item)| likeness(built, item)).sum(),
        Value::Map(entries) => {
            entries.iter().filter_map(|entry| Some(likeness(built.get(entry.name())?, &entry.value))).sum()
        }
    }
}

/// kustomize sorts keys, and writes scalars in its own way.
fn is_same(one: &Node, other: &Node) -> bool {
    match (&one.value, &other.value) {
        (Value::Scalar(one), Value::Scalar(other)) => one.text() == other.text() || one.typed() == other.typed(),
        (Value::List(one), Value::List(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        (Value::Map(entries), Value::Map(others)) => {
            let has = |entry: &Entry| other.get(entry.name()).is_some_and(|value| is_same(&entry.value, value));
            entries.len() == others.len() && entries.iter().all(has)
        }
        _ => false,
    }
}
