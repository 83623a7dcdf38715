//! Variables' values against their schemas. Patterns, formats, combinations of schemas and CEL are not checked.

use serde_json::Value;

use crate::{FieldPath, Step, json};

/// Where a value first departs from its schema, and how, as a clause that repeats no value.
pub(crate) fn first_fault(
    value: &Value,
    schema: &Value,
    is_unknown: &dyn Fn(&str) -> bool,
) -> Option<(FieldPath, String)> {
    if value.is_null() || value.as_str().is_some_and(is_unknown) {
        return None;
    }
    if let Some(fault) = own_fault(value, schema) {
        return Some((FieldPath::default(), fault));
    }
    let below = |step: Step, (path, fault): (FieldPath, String)| (FieldPath(vec![step]).join(&path), fault);
    match value {
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| {
            first_fault(item, schema.get("items")?, is_unknown).map(|fault| below(Step::Index(index), fault))
        }),
        Value::Object(members) => members.iter().find_map(|(key, member)| {
            let properties = schema.get("properties");
            let fault = match properties.and_then(|all| all.get(key)).or_else(|| schema.get("additionalProperties")) {
                Some(inner) => first_fault(member, inner, is_unknown)?,
                None if properties.is_none() || schema["x-kubernetes-preserve-unknown-fields"] == true => return None,
                None => (FieldPath::default(), "is not in the schema".into()),
            };
            Some(below(Step::Key(key.clone()), fault))
        }),
        _ => None,
    }
}

fn own_fault(value: &Value, schema: &Value) -> Option<String> {
    let expected = match json::text(schema, "type") {
        "string" if !value.is_string() => "a string",
        "boolean" if !value.is_boolean() => "a boolean",
        "number" if !value.is_number() => "a number",
        "integer" if value.as_f64().is_none_or(|number| number.fract() != 0.0) => "an integer",
        "array" if !value.is_array() => "a list",
        "object" if !value.is_object() => "a mapping",
        _ => "",
    };
    if !expected.is_empty() {
        return Some(format!("must be {expected}, but is {}", json::type_name(value)));
    }
    let allowed = json::items(schema, "enum");
    let is_allowed = |other: &Value| other == value || (value.is_number() && other.as_f64() == value.as_f64());
    if !allowed.is_empty() && (value.is_string() || value.is_number()) && !allowed.iter().any(is_allowed) {
        return Some("is not one of the values that the schema lists".into());
    }
    let (size, [least, most]) = match value {
        Value::Number(number) => (number.as_f64()?, ["minimum", "maximum"]),
        Value::String(text) => (text.chars().count() as f64, ["minLength", "maxLength"]),
        Value::Array(items) => (items.len() as f64, ["minItems", "maxItems"]),
        Value::Object(members) => {
            let mut required = json::items(schema, "required").iter().filter_map(Value::as_str);
            let missing = required.find(|key| !members.contains_key(*key))?;
            return Some(format!("lacks the required field {}", capi_model::quote(missing)));
        }
        _ => return None,
    };
    let breaks = |bound, is_beyond: fn(&f64, &f64) -> bool| {
        let limit = schema.get(bound)?.as_f64().filter(|limit| is_beyond(&size, limit))?;
        Some(format!("does not keep the schema's {bound} of {limit}"))
    };
    breaks(least, f64::lt).or_else(|| breaks(most, f64::gt))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_first_fault_is_named_with_its_field() {
        let disk = json!({
            "type": "object",
            "required": ["size"],
            "properties": {"size": {"type": "integer", "minimum": 10}, "kind": {"type": "string", "enum": ["ssd"]}},
        });
        let schema = json!({"type": "array", "maxItems": 1, "items": disk});
        let fault = |value| first_fault(&value, &schema, &|text| text == "${X}").map(|(at, how)| format!("{at} {how}"));
        assert_eq!(fault(json!([{"size": 10, "kind": "ssd"}])), None);
        assert_eq!(fault(json!([{"size": "${X}", "kind": null}])), None);
        for (value, expected) in [
            (json!([{"size": "10"}]), "[0].size must be an integer, but is a string"),
            (json!([{"size": 9}]), "[0].size does not keep the schema's minimum of 10"),
            (json!([{"size": 10, "kind": "hdd"}]), "[0].kind is not one of the values that the schema lists"),
            (json!([{"size": 10, "kinds": "ssd"}]), "[0].kinds is not in the schema"),
            (json!([{}]), r#"[0] lacks the required field "size""#),
            (json!([{}, {}]), " does not keep the schema's maxItems of 1"),
        ] {
            assert_eq!(fault(value).as_deref(), Some(expected));
        }
    }
}
