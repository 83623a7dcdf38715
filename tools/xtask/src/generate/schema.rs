//! The JSON Schema of a policy's settings.

use capi_engine::{Action, LIST_CLUSTERS, POLICIES, Policy, RuleInfo, Shape};
use serde_json::{Map, Value, json};

pub(super) const DRAFT: &str = "http://json-schema.org/draft-07/schema#";
pub(super) const ABOUT_POLICIES: &str = "The name of each policy whose rules this one runs, and that policy's settings, or \
                                         `false` to leave its rules out. The chart fills this in.";

/// A setting that is on or off: its name, its default and its meaning.
type Switch = (&'static str, bool, &'static str);

pub(super) fn switches(policy: &Policy) -> impl Iterator<Item = Switch> {
    let trial = (
        "trial",
        false,
        "Deny nothing and change nothing: every finding is a warning. Audits are still judged in full.",
    );
    let preview =
        ("preview", false, "Give rules that only warn for now the action that they will have in a later release.");
    let exemptions = ("allowExemptions", true, "Honour the annotation `capi-policies/ignore` on the object.");
    let lookups = ("lookups", true, "Read other objects. With `false`, the object is judged alone.");
    let list = (
        LIST_CLUSTERS,
        true,
        "When a ClusterClass changes, list the Clusters and judge those that use it. Without RBAC to list and watch \
         Clusters, the request waits until it times out.",
    );
    let optional = [policy.looks_up.map(|_| lookups), policy.lists().next().map(|_| list)];
    [trial, preview, exemptions].into_iter().chain(optional.into_iter().flatten())
}

/// A rule's action under `preview`, if that is not its default.
pub(super) fn preview_action(rule: &RuleInfo) -> Option<Action> {
    Some(rule.actions.preview()).filter(|action| *action != rule.actions.default)
}

pub(super) fn rule_description(rule: &RuleInfo) -> String {
    let preview = preview_action(rule).map(|action| format!(" With `preview`, its default is `{action}`."));
    format!("{}{}", rule.summary(), preview.unwrap_or_default())
}

pub(super) fn standalone(policy: &Policy) -> Value {
    let mut schema = settings(policy);
    let others = policy.composes();
    if !others.is_empty() {
        let or_disabled =
            |other: &&Policy| (other.name, json!({"anyOf": [{"const": false}, without_descriptions(settings(other))]}));
        schema["properties"][POLICIES] = closed(others.iter().map(or_disabled));
        schema["properties"][POLICIES]["description"] = ABOUT_POLICIES.into();
    }
    schema["$schema"] = DRAFT.into();
    schema["title"] = format!("Settings of {}", policy.name).into();
    schema
}

/// The settings that a user of the chart may give. The chart itself hands a policy the settings of others.
pub(super) fn settings(policy: &Policy) -> Value {
    let rules = policy.rules().into_iter().map(|rule| {
        // YAML 1.1 reads a bare `off` as false.
        let actions: Vec<_> =
            rule.actions.allowed.iter().map(|action| json!(action.name())).chain([json!(false)]).collect();
        (
            rule.name,
            json!({"description": rule_description(&rule), "enum": actions, "default": rule.actions.default.name()}),
        )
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

/// What a schema accepts, without its prose.
pub(super) fn without_descriptions(mut schema: Value) -> Value {
    schema.as_object_mut().map(|keywords| keywords.remove("description"));
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(Map::values_mut) {
        *property = without_descriptions(property.take());
    }
    schema
}

/// The schema of a mapping that has these keys and no others.
pub(super) fn closed<'a>(properties: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let properties: Map<_, _> = properties.into_iter().map(|(name, schema)| (name.to_owned(), schema)).collect();
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}
