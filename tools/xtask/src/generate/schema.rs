//! The JSON Schema of a policy's settings.

use capi_engine::{Policy, Shape};
use serde_json::{Map, Value, json};

pub(super) const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

/// A setting that is on or off: its name, its default and its meaning.
type Switch = (&'static str, bool, &'static str);

pub(super) fn switches(policy: &Policy) -> impl Iterator<Item = Switch> {
    let trial = (
        "trial",
        false,
        "Deny nothing and change nothing: every finding is a warning. Audits are still judged in full.",
    );
    let exemptions = ("allowExemptions", true, "Honour the annotation `capi-policies/ignore` on the object.");
    let lookups = ("lookups", true, "Read other objects. With `false`, the object is judged alone.");
    [trial, exemptions].into_iter().chain(policy.looks_up.map(|_| lookups))
}

pub(super) fn standalone(policy: &Policy) -> Value {
    let mut schema = settings(policy);
    schema["$schema"] = DRAFT.into();
    schema["title"] = format!("Settings of {}", policy.name).into();
    schema
}

pub(super) fn settings(policy: &Policy) -> Value {
    let rules = policy.rules().into_iter().map(|rule| {
        // YAML 1.1 reads a bare `off` as false.
        let actions: Vec<_> =
            rule.actions.allowed.iter().map(|action| json!(action.name())).chain([json!(false)]).collect();
        (rule.name, json!({"description": rule.summary(), "enum": actions, "default": rule.actions.default.name()}))
    });
    let switches = switches(policy)
        .map(|(name, default, about)| (name, json!({"description": about, "type": "boolean", "default": default})));
    let own = policy.settings.iter().map(|setting| {
        let mut schema = json!({"type": "string", "pattern": setting.pattern});
        if let Shape::List(default) = setting.shape {
            schema = json!({"type": "array", "items": schema, "default": default});
        }
        schema["description"] = setting.about.into();
        (setting.name, schema)
    });
    closed([("rules", closed(rules))].into_iter().chain(switches).chain(own))
}

/// The schema of a mapping that has these keys and no others.
pub(super) fn closed<'a>(properties: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let properties: Map<_, _> = properties.into_iter().map(|(name, schema)| (name.to_owned(), schema)).collect();
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}
