//! The fields in which two objects differ.

use std::collections::BTreeSet;

use capi_topology::{FieldPath, Step};
use serde::Serialize;
use serde_json::Value;
use similar::{Algorithm, capture_diff_slices};

/// What is compared. The rest of `metadata`, and `status`, are not the author's.
const COMPARED: [&str; 5] = ["apiVersion", "kind", "metadata.labels", "metadata.annotations", "spec"];
/// The only fields whose values are shown. Any other could hold a secret.
const SHOWN: [&str; 6] = [
    "apiVersion",
    "spec.replicas",
    "spec.version",
    "spec.template.spec.version",
    "spec.topology.version",
    "spec.topology.controlPlane.replicas",
];

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Edit {
    Added,
    Changed,
    Removed,
}

pub(super) struct Difference<'v> {
    /// An index counts in the new list, or in the old one for an item that was removed.
    pub(super) path: FieldPath,
    pub(super) old: &'v Value,
    pub(super) new: &'v Value,
}

impl Edit {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Removed => "removed",
        }
    }
}

impl Difference<'_> {
    pub(super) fn edit(&self) -> Edit {
        match (self.old, self.new) {
            (Value::Null, _) => Edit::Added,
            (_, Value::Null) => Edit::Removed,
            _ => Edit::Changed,
        }
    }

    /// Whether the field is the one with these dotted keys, or lies below it.
    pub(super) fn is_in(&self, dotted: &str) -> bool {
        let mut keys = self.path.iter().map(Step::key);
        dotted.split('.').all(|key| keys.next() == Some(Some(key)))
    }

    pub(super) fn may_show_values(&self) -> bool {
        let is_simple = |value: &Value| !value.is_object() && !value.is_array();
        SHOWN.iter().any(|field| self.path == FieldPath::of(field)) && is_simple(self.old) && is_simple(self.new)
    }
}

/// `null` counts as absent.
pub(super) fn differences<'v>(old: &'v Value, new: &'v Value) -> Vec<Difference<'v>> {
    let mut found = Vec::new();
    for mut path in COMPARED.map(FieldPath::of) {
        let [old, new] = [old, new].map(|object| path.find(object).unwrap_or(&Value::Null));
        compare(&mut path, old, new, &mut found);
    }
    found
}

fn compare<'v>(path: &mut FieldPath, old: &'v Value, new: &'v Value, found: &mut Vec<Difference<'v>>) {
    if old == new {
        return;
    }
    let keys: BTreeSet<_> = [old, new].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys()).collect();
    let mut below = |step, old, new| {
        path.0.push(step);
        compare(path, old, new, found);
        path.0.pop();
    };
    match (old, new) {
        (Value::Object(_) | Value::Null, Value::Object(_) | Value::Null) if !keys.is_empty() => {
            keys.into_iter().for_each(|key| below(Step::Key(key.clone()), &old[key], &new[key]));
        }
        (Value::Array(old), Value::Array(new)) => {
            // Aligned first, so that one inserted item does not show as a change to all that follow it.
            let [old_texts, new_texts] = [old, new].map(|items| Vec::from_iter(items.iter().map(Value::to_string)));
            for operation in capture_diff_slices(Algorithm::Myers, &old_texts, &new_texts) {
                let (mut before, mut after) = (operation.old_range(), operation.new_range());
                while !before.is_empty() || !after.is_empty() {
                    let (from, to) = (before.next(), after.next());
                    let [old, new] =
                        [(old, from), (new, to)].map(|(items, at)| at.map_or(&Value::Null, |at| &items[at]));
                    below(Step::Index(to.or(from).unwrap_or_default()), old, new);
                }
            }
        }
        _ => found.push(Difference { path: path.clone(), old, new }),
    }
}
