//! New cases from old ones.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use capi_cases::{Case, Cluster, Outcome, all_cases};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Types {
    /// A value is only replaced by one that some case has under the same key.
    Kept,
    Any,
}

#[cfg(test)]
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| all_cases().unwrap());

/// Every value that the cases have under each key.
static VALUES: LazyLock<BTreeMap<String, Vec<Value>>> = LazyLock::new(|| {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for mut case in CASES.iter().cloned() {
        objects(&mut case).for_each(|object| {
            walk(object, &mut |key, value| values.entry(key.to_owned()).or_default().push(value.clone()))
        });
    }
    values
});

pub(crate) fn cases(types: Types) -> impl Strategy<Value = Case> {
    mutated(CASES.iter().collect(), types)
}

pub(crate) fn cases_with_neighbours() -> impl Strategy<Value = Case> {
    let has_neighbours = |case: &&Case| matches!(&case.cluster, Cluster::Objects(objects) if !objects.is_empty());
    let with_masks = CASES.iter().filter(|case| case.policy != "cluster-topology");
    mutated(with_masks.filter(has_neighbours).collect(), Types::Kept)
}

pub(crate) fn fixing_cases() -> impl Strategy<Value = Case> {
    mutated(CASES.iter().filter(|case| case.expect.verdict == [Outcome::Fix]).collect(), Types::Any)
}

fn mutated(cases: Vec<&'static Case>, types: Types) -> impl Strategy<Value = Case> {
    let change = (any::<Index>(), any::<Index>(), 0..8_u8, ".{0,12}");
    (any::<Index>(), prop::collection::vec(change, 0..4)).prop_map(move |(index, changes)| {
        let mut case = (*index.get(&cases)).clone();
        for (place, choice, action, noise) in changes {
            change_one(&mut case, place, &|key, value| {
                replacement(key, value, choice, if types == Types::Kept { action % 5 } else { action }, &noise)
            });
        }
        case
    })
}

fn change_one(case: &mut Case, place: Index, replace: &dyn Fn(&str, &Value) -> Value) {
    let mut count = 0;
    parts(case).for_each(|part| walk(part, &mut |_, _| count += 1));
    let (target, mut seen) = (place.index(count.max(1)), 0);
    for part in parts(case) {
        walk(part, &mut |key, value| {
            if seen == target {
                *value = replace(key, value);
            }
            seen += 1;
        });
    }
}

fn replacement(key: &str, value: &Value, choice: Index, action: u8, noise: &str) -> Value {
    let alike = VALUES
        .get(key)
        .into_iter()
        .flatten()
        .filter(|other| std::mem::discriminant(*other) == std::mem::discriminant(value));
    let alike: Vec<_> = alike.collect();
    match (action, value) {
        (0, _) => Value::Null,
        (1, Value::Array(items)) => [&items[..], items].concat().into(),
        (1, Value::String(text)) => {
            let (head, tail) = text.split_at(text.floor_char_boundary(choice.index(text.len() + 1)));
            [head, noise, tail].concat().into()
        }
        (..5, _) if alike.is_empty() => value.clone(),
        (..5, _) => (*choice.get(&alike)).clone(),
        _ => choice
            .get(&[
                json!(noise),
                json!(-1),
                json!(1e300),
                json!(true),
                json!([]),
                json!([value]),
                json!({}),
                json!({noise: value}),
            ])
            .clone(),
    }
}

/// The request's objects, and those that look-ups find.
pub(crate) fn objects(case: &mut Case) -> impl Iterator<Item = &mut Value> {
    let stored = if let Cluster::Objects(objects) = &mut case.cluster { objects.as_mut_slice() } else { &mut [] };
    case.object.iter_mut().chain(&mut case.old_object).chain(stored)
}

/// All of each object but its `apiVersion` and `kind`.
fn parts(case: &mut Case) -> impl Iterator<Item = &mut Value> {
    objects(case)
        .filter_map(Value::as_object_mut)
        .flat_map(|members| members.values_mut().filter(|value| value.is_object()))
}

/// Visits each value below this one, children first, with the key that it or its list is under.
pub(crate) fn walk(value: &mut Value, visit: &mut dyn FnMut(&str, &mut Value)) {
    fn below(key: &str, value: &mut Value, visit: &mut dyn FnMut(&str, &mut Value)) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| below(key, item, visit)),
            _ => walk(value, visit),
        }
        visit(key, value);
    }
    value.as_object_mut().into_iter().flatten().for_each(|(key, member)| below(key, member, visit));
}
