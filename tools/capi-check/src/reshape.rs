//! A tree with other values, at the places of an earlier one.

use std::rc::Rc;

use capi_yaml::{Entry, Node, Scalar, Value as Shape};
use serde_json::Value;

/// The value as a tree. What `old` has too keeps its place, and anything else gets that of the node above it.
pub(crate) fn reshaped(old: &Rc<Node>, value: &Value) -> Rc<Node> {
    let at_old = |value| Rc::new(Node { value, span: old.span.clone(), is_anchored: old.is_anchored });
    let blank = || at_old(Shape::Scalar(Scalar::bare("".into())));
    at_old(match value {
        Value::Object(members) => {
            let kept = old
                .entries()
                .iter()
                .filter_map(|entry| Some((Rc::clone(&entry.key), reshaped(&entry.value, members.get(entry.name())?))));
            let known = std::collections::HashSet::<_>::from_iter(old.entries().iter().map(Entry::name));
            let added = members.iter().filter(|(key, _)| !known.contains(key.as_str()));
            let added = added.map(|(key, value)| {
                (at_old(Shape::Scalar(Scalar::quoted(key.as_str().into()))), reshaped(&blank(), value))
            });
            Shape::Map(kept.chain(added).map(|(key, value)| Entry { key, value }).collect())
        }
        Value::Array(items) => {
            let olds = old.items().iter().cloned().chain(std::iter::repeat_with(blank));
            Shape::List(olds.zip(items).map(|(old, item)| reshaped(&old, item)).collect())
        }
        _ if old.scalar().is_some() && serde_json::to_value(&**old).is_ok_and(|old| old == *value) => {
            return Rc::clone(old);
        }
        Value::String(text) => Shape::Scalar(Scalar::quoted(text.as_str().into())),
        _ => Shape::Scalar(Scalar::bare(value.to_string().into())),
    })
}
