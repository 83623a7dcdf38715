//! Mappings and lists that are wholly a variable. They read as absent, so a rule may miss what they hold.

use std::collections::HashMap;

use capi_engine::Report;
use capi_model::{Kind, Segment};
use capi_schema::{Schema, Type};
use serde_json::Value;

use super::hidden_needs::NEEDS;
use super::neighbours::Neighbours;
use crate::input::{Field, is_one_variable};
use crate::revision::{Object, ObjectId};

/// Where an object keeps all that a rule could read.
const BODIES: [&str; 3] = ["spec", "spec.template", "spec.template.spec"];
/// The parts of a class or a Cluster that can change any field of a rendered object.
const PATCH_INPUTS: [&str; 3] = ["patches.*", "variables.*", "topology.controlPlane.variables"];

/// The hidden parts of each object that was asked about, as their keys without the positions in lists.
#[derive(Default)]
pub(super) struct Hidden(HashMap<ObjectId, Vec<Vec<String>>>);

impl Hidden {
    /// Whether a policy's finding might be gone, were the hidden parts known.
    pub(super) fn may_explain(&mut self, report: &Report, neighbours: &Neighbours<'_, '_>) -> bool {
        let holders = report.paths().map(|path| neighbours.holder(path));
        let sources = report.sources().iter().map(|source| neighbours.source(source));
        let class = neighbours.class().filter(|_| !report.sources().is_empty());
        holders.chain(sources).chain(class).chain([neighbours.object]).any(|object| {
            self.may_explain_in(report.rule(), object)
                || (!report.sources().is_empty() && self.may_change_rendering(report, object))
        })
    }

    /// Whether a rule reads one of this object's hidden parts.
    pub(super) fn may_explain_in(&mut self, rule: &str, object: &Object) -> bool {
        let needs = NEEDS.iter().filter(|(name, _)| *name == rule).flat_map(|(_, needs)| *needs);
        self.of(object).iter().any(|part| is_body(part) || needs.clone().any(|need| overlaps(part, need)))
    }

    /// The rules of the renderer itself rest on the whole class and topology. The others rest on what patches do.
    fn may_change_rendering(&mut self, report: &Report, object: &Object) -> bool {
        let outline = match object.kind {
            Some(kind) if kind == Kind::CLUSTER_CLASS => "spec",
            Some(kind) if kind == Kind::CLUSTER => "spec.topology",
            _ => return false,
        };
        let parts = self.of(object).iter().filter(|part| part.join(".").starts_with(outline));
        let mut parts = parts.filter(|part| !part.iter().any(|key| key == "metadata"));
        parts.any(|part| report.policy().is_none() || PATCH_INPUTS.iter().any(|input| overlaps(part, input)))
    }

    fn of(&mut self, object: &Object) -> &[Vec<String>] {
        self.0.entry(object.id).or_insert_with(|| parts(object))
    }
}

/// Whether nothing is known of an object but its metadata.
pub(super) fn is_wholly_hidden(object: &Object) -> bool {
    let body = Field::root(object.root()).at(&["spec", "template", "spec"].map(Segment::Key));
    body.is_some_and(|(field, _)| field.is_unknown())
}

/// Whether a class may name templates, or patch them, in a part that is hidden.
pub(super) fn may_patch_unseen(class: &Object) -> bool {
    parts(class).iter().any(|part| !part.iter().any(|key| matches!(&**key, "metadata" | "variables")))
}

fn is_body(part: &[String]) -> bool {
    BODIES.iter().any(|body| body.split('.').eq(part))
}

/// Whether a part is at or above the field whose path ends in these dotted keys. A last key `*` takes in all below it.
fn overlaps(part: &[String], dotted: &str) -> bool {
    let (keys, takes_all_below) = dotted.strip_suffix(".*").map_or((dotted, false), |keys| (keys, true));
    (0..part.len()).map(|start| &part[start..]).any(|end| {
        (takes_all_below || end.len() <= keys.split('.').count())
            && end.iter().zip(keys.split('.')).all(|(key, wanted)| key == wanted)
    })
}

fn parts(object: &Object) -> Vec<Vec<String>> {
    let mut parts = Vec::new();
    if Field::root(object.root()).holds_unknown() {
        let value = object.value();
        let [api_version, kind] = ["apiVersion", "kind"].map(|key| value[key].as_str().unwrap_or_default());
        collect(&value, capi_schema::schema_of(api_version, kind), &mut Vec::new(), &mut parts);
    }
    parts
}

/// Without a schema, any variable may stand for a mapping or a list.
fn collect(value: &Value, schema: Option<Schema>, path: &mut Vec<String>, parts: &mut Vec<Vec<String>>) {
    let below = |key: Option<&str>| {
        schema.and_then(|schema| key.and_then(|key| schema.field(key)).or_else(|| schema.element()))
    };
    match value {
        Value::String(text) if is_one_variable(text) => {
            let is_collection = |schema: Schema| matches!(schema.value_type(), Type::Object | Type::Map | Type::List);
            parts.extend(schema.is_none_or(is_collection).then(|| path.clone()));
        }
        Value::Array(items) if schema.is_none() || below(None).is_some() => {
            items.iter().for_each(|item| collect(item, below(None), path, parts));
        }
        Value::Object(members) => {
            for (key, member) in members.iter().filter(|(key, _)| schema.is_none() || below(Some(key)).is_some()) {
                path.push(key.clone());
                collect(member, below(Some(key)), path, parts);
                path.pop();
            }
        }
        _ => {}
    }
}
