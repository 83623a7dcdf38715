//! Lenient reading and writing of JSON by dotted keys. A field of the wrong type reads as absent.

use serde_json::{Map, Value};

/// The value under these dotted keys, unless it is absent or null.
pub(crate) fn get<'v>(root: &'v Value, dotted: &str) -> Option<&'v Value> {
    dotted.split('.').try_fold(root, |value, key| value.get(key)).filter(|value| !value.is_null())
}

/// The first spelling of a field that is present, and its value. The API versions spell many fields differently.
pub(crate) fn first<'v, 'k>(root: &'v Value, spellings: &[&'k str]) -> Option<(&'k str, &'v Value)> {
    spellings.iter().find_map(|dotted| Some((*dotted, get(root, dotted)?)))
}

/// A string, or `""`: Go does not tell an absent string from an empty one.
pub(crate) fn text<'v>(root: &'v Value, dotted: &str) -> &'v str {
    get(root, dotted).and_then(Value::as_str).unwrap_or_default()
}

/// A string that names something, and so is copied often.
pub(crate) fn name<'v>(root: &'v Value, dotted: &str) -> &'v str {
    capi_model::budget::paid_name(text(root, dotted))
}

pub(crate) fn filled<'v>(root: &'v Value, dotted: &str) -> Option<&'v str> {
    Some(text(root, dotted)).filter(|text| !text.is_empty())
}

pub(crate) fn items<'v>(root: &'v Value, dotted: &str) -> &'v [Value] {
    get(root, dotted).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub(crate) fn entries<'v>(root: &'v Value, dotted: &str) -> impl Iterator<Item = (&'v String, &'v Value)> + use<'v> {
    get(root, dotted).and_then(Value::as_object).into_iter().flatten()
}

/// Moves a value out, which spares copying it.
pub(crate) fn take(root: &mut Value, dotted: &str) -> Value {
    dotted.split('.').try_fold(root, |value, key| value.get_mut(key)).map(Value::take).unwrap_or_default()
}

pub(crate) fn take_items(root: &mut Value, dotted: &str) -> Vec<Value> {
    match take(root, dotted) {
        Value::Array(items) => items,
        _ => Vec::new(),
    }
}

pub(crate) fn take_text(root: &mut Value, dotted: &str) -> String {
    match take(root, dotted) {
        Value::String(text) => text,
        _ => String::new(),
    }
}

/// Sets a field and makes its absent parents. `false` if a parent is there and is no mapping.
pub(crate) fn set(root: &mut Value, dotted: &str, value: Value) -> bool {
    let slot = dotted
        .split('.')
        .try_fold(root, |parent, key| Some(parent.as_object_mut()?.entry(key).or_insert_with(|| Map::new().into())));
    slot.map(|slot| *slot = value).is_some()
}

/// A mapping of the fields that are not empty, as Go writes a struct whose fields are `omitempty`.
pub(crate) fn without_empty<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Object(fields.into_iter().filter(|(_, value)| !is_empty(value)).map(|(k, v)| (k.into(), v)).collect())
}

pub(crate) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Whether any string at any depth passes a test.
pub(crate) fn any_text(value: &Value, test: &dyn Fn(&str) -> bool) -> bool {
    match value {
        Value::String(text) => test(text),
        Value::Array(items) => items.iter().any(|item| any_text(item, test)),
        Value::Object(members) => members.values().any(|member| any_text(member, test)),
        _ => false,
    }
}

pub(crate) fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a mapping",
    }
}
