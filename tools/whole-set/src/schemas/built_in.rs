//! The schemas of Cluster API's own kinds, which need no CRD.

use std::sync::LazyLock;

use capi_schema::{Schema, schema_of};
use serde_json::{Value, json};

use crate::kinds::{ADD_ONS, CORE};
use crate::set::Member;

pub(super) fn of(object: &Member) -> Option<Schema> {
    let is_current = matches!(&*object.version, "v1beta1" | "v1beta2");
    match (&*object.group, &*object.kind) {
        (ADD_ONS, "ClusterResourceSet") if is_current => Some(*RESOURCE_SET),
        (CORE, "MachineDrainRule") if is_current => Some(*DRAIN_RULE),
        _ => schema_of(object.node.root().text("apiVersion"), &object.kind),
    }
}

// No module reads these two kinds, so they are kept out of the table that the modules carry.

static RESOURCE_SET: LazyLock<Schema> = LazyLock::new(|| {
    let resource = object(json!({"kind": one_of(&["Secret", "ConfigMap"]), "name": text()}), &["kind", "name"]);
    let strategy = one_of(&["ApplyOnce", "Reconcile"]);
    with_spec(
        json!({"clusterSelector": selector(), "resources": list(resource), "strategy": strategy}),
        &["clusterSelector"],
    )
});

static DRAIN_RULE: LazyLock<Schema> = LazyLock::new(|| {
    let behavior = one_of(&["Drain", "Skip", "WaitCompleted"]);
    let fields = json!({
        "drain": object(json!({"behavior": behavior, "order": {"type": "integer"}}), &["behavior"]),
        "machines": list(object(json!({"selector": selector(), "clusterSelector": selector()}), &[])),
        "pods": list(object(json!({"selector": selector(), "namespaceSelector": selector()}), &[])),
    });
    with_spec(fields, &["drain"])
});

fn with_spec(fields: Value, required: &[&str]) -> Schema {
    Schema::from_open_api(&object(json!({"spec": object(fields, required)}), &[]))
}

fn selector() -> Value {
    let term = object(json!({"key": text(), "operator": text(), "values": list(text())}), &["key", "operator"]);
    object(
        json!({"matchLabels": {"type": "object", "additionalProperties": text()}, "matchExpressions": list(term)}),
        &[],
    )
}

fn object(fields: Value, required: &[&str]) -> Value {
    json!({"type": "object", "properties": fields, "required": required})
}

fn list(item: Value) -> Value {
    json!({"type": "array", "items": item})
}

fn one_of(choices: &[&str]) -> Value {
    json!({"type": "string", "enum": choices})
}

fn text() -> Value {
    json!({"type": "string"})
}
