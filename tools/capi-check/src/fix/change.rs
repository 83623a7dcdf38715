//! What an edit does to one field, and what the object's value is afterwards.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use capi_engine::{EditKind, ScalarType, SourceStep as Step};
use capi_packed::{Packed, Tree};
use capi_yaml::{Node, Typed};
use serde_json::{Value, json};

use crate::field;

#[derive(Clone)]
pub(super) struct Change {
    pub(super) path: Vec<Step>,
    pub(super) action: Action,
}

#[derive(Clone)]
pub(super) enum Action {
    Set(Value),
    Rename(String),
    Remove,
    /// Replaces some bytes of a string.
    Replace(Range<usize>, String),
}

impl Change {
    /// Whether an edit sets a field to what it is already, as one of several may.
    pub(super) fn is_done(object: &Node, path: &[Step], kind: &EditKind) -> bool {
        matches!((kind, field::find(object, path)), (EditKind::Set(value), Some(node)) if json!(node) == *value)
    }

    /// `None` if the field is not as the edit needs it.
    pub(super) fn of(object: &Node, path: &[Step], kind: &EditKind) -> Option<Self> {
        let node = field::find(object, path);
        let action = match kind {
            EditKind::Set(value) => Action::Set(value.clone()),
            EditKind::Rename(key) => {
                let mapping = field::find(object, path.split_last()?.1)?;
                field::own_key(path).and(node).filter(|_| field::entry(mapping, key).is_none())?;
                Action::Rename(key.clone())
            }
            EditKind::Remove => node.map(|_| Action::Remove)?,
            EditKind::ReplaceBytes { range, new } => {
                string(node?)?.get(range.clone()).filter(|old| old != new)?;
                Action::Replace(range.clone(), new.clone())
            }
            EditKind::Respell { old, new } => return Self::respelling(object, path, old, new),
            EditKind::Convert(to) => Action::Set(converted(node?, path, *to)?),
            _ => return None,
        };
        Some(Self { path: path.into(), action })
    }

    fn respelling(object: &Node, path: &[Step], old: &str, new: &str) -> Option<Self> {
        let mut found = Vec::new();
        if let Some(key) = field::own_key(path) {
            found.extend(key.matches(old).map(|_| (path.into(), EditKind::Rename(key.replace(old, new)))));
        }
        each_string(field::find(object, path)?, &mut path.into(), &mut |path, text| {
            let edit = |(at, _)| EditKind::ReplaceBytes { range: at..at + old.len(), new: new.into() };
            found.extend(text.match_indices(old).take(2).map(|found| (Vec::from(path), edit(found))));
        });
        let [(path, kind)] = found.as_slice() else { return None };
        Self::of(object, path, kind)
    }

    /// The same change, for a document that has the object at this path.
    pub(super) fn below(&self, prefix: &[Step]) -> Self {
        Self { path: [prefix, &self.path].concat(), action: self.action.clone() }
    }

    fn apply(&self, root: &mut Value) -> Option<()> {
        let (last, above) = self.path.split_last()?;
        let parent = above.iter().try_fold(root, member)?;
        match (&self.action, last) {
            (Action::Set(value), _) => *member(parent, last)? = value.clone(),
            (Action::Replace(range, new), _) => {
                let Value::String(text) = member(parent, last)? else { return None };
                text.get(range.clone())?;
                text.replace_range(range.clone(), new);
            }
            (Action::Rename(new), Step::Key(key)) => {
                let value = parent.as_object_mut()?.remove(key)?;
                parent.as_object_mut()?.insert(new.clone(), value);
            }
            (Action::Remove, Step::Key(key)) => _ = parent.as_object_mut()?.remove(key)?,
            (Action::Remove, Step::Index(index)) => {
                _ = parent.as_array_mut().filter(|items| *index < items.len())?.remove(*index)
            }
            (Action::Rename(_), Step::Index(_)) => return None,
        }
        Some(())
    }
}

/// Makes changes whose paths and ranges all count in the value as it is now.
pub(super) fn apply_all<'c>(root: &mut Value, changes: impl IntoIterator<Item = &'c Change>) -> Option<()> {
    let mut changes = Vec::from_iter(changes);
    // From the last to the first, no change moves what another is yet to find.
    changes.sort_by_key(|change| {
        (&change.path, if let Action::Replace(range, _) = &change.action { range.start } else { 0 })
    });
    changes.iter().rev().try_for_each(|change| change.apply(root))
}

/// The value one step down. What is absent is added as null.
fn member<'v>(value: &'v mut Value, step: &Step) -> Option<&'v mut Value> {
    if value.is_null() {
        *value = if matches!(step, Step::Key(_)) { json!({}) } else { json!([]) };
    }
    match (value, step) {
        (Value::Object(members), Step::Key(key)) => Some(members.entry(key).or_insert(Value::Null)),
        (Value::Array(items), Step::Index(index)) => {
            items.extend((*index == items.len()).then_some(Value::Null));
            items.get_mut(*index)
        }
        _ => None,
    }
}

pub(super) fn string(node: &Node) -> Option<&str> {
    if let Typed::Text(text) = node.typed()? { Some(text) } else { None }
}

fn each_string(node: &Node, path: &mut Vec<Step>, visit: &mut impl FnMut(&[Step], &str)) {
    string(node).into_iter().for_each(|text| visit(path, text));
    let entries = node.entries().iter().map(|entry| (Step::Key(entry.name().into()), &entry.value));
    for (step, child) in entries.chain((0..).map(Step::Index).zip(node.items())) {
        path.push(step);
        each_string(child, path, visit);
        path.pop();
    }
}

/// The texts that `--var` made of an object's fields. The file may serve other values too, so they must not be copied
/// there.
pub(super) fn filled_in<'j>(judged: Tree<'j>, written: &Node) -> HashSet<&'j str> {
    fn collect<'j>(judged: Tree<'j>, written: Option<Tree<'_>>, texts: &mut HashSet<&'j str>) {
        let as_written = written.filter(|written| written.is_string()).and_then(Tree::scalar);
        texts.extend(judged.scalar().filter(|text| judged.is_string() && as_written != Some(text)));
        for entry in judged.entries() {
            collect(entry.value, written.and_then(|written| Some(written.entry(entry.name())?.value)), texts);
        }
        for (index, item) in judged.items().enumerate() {
            collect(item, written.and_then(|written| written.item(index)), texts);
        }
    }
    let mut texts = HashSet::new();
    collect(judged, Some(Packed::new(written, &Arc::default()).root()), &mut texts);
    texts
}

fn converted(node: &Node, path: &[Step], to: ScalarType) -> Option<Value> {
    let text = node.scalar()?.text();
    let is_flag = field::keys(path).any(|key| key == "extraArgs" || key.ends_with("ExtraArgs"));
    match to {
        ScalarType::String if field::own_key(path) == Some("permissions") && !is_surely_octal(text) => None,
        // A bare `yes` may mean the word, or the "true" that a program's switch needs.
        ScalarType::String if is_flag && json!(node).is_boolean() && text.to_lowercase().parse::<bool>().is_err() => {
            None
        }
        ScalarType::String => string(node).is_none().then(|| text.into()),
        ScalarType::Integer => {
            string(node)?.parse::<i64>().ok().filter(|number| number.to_string() == text).map(Value::from)
        }
        ScalarType::Boolean => string(node)?.parse::<bool>().ok().map(Value::from),
    }
}

/// A program that reads and writes YAML turns `0644` into `420`, and cloud-init takes `"420"` for another mode.
fn is_surely_octal(mode: &str) -> bool {
    let is_usual =
        mode.len() == 3 && mode.bytes().all(|digit| b"04567".contains(&digit)) && mode.bytes().rev().is_sorted();
    mode.starts_with('0') || is_usual
}
