//! Schemas that are read from a CRD while a program runs.

use serde_json::Value;

use crate::node::{Length, Node, Presence};
use crate::{Field, Schema};

impl Schema {
    /// Reads the `openAPIV3Schema` of one version of a CRD. What the table could not describe may be anything.
    ///
    /// The result lives as long as the table does, so its memory is never freed. Read each schema once.
    pub fn from_open_api(schema: &Value) -> Self {
        let Node::Object { fields, .. } = read(schema) else { return Self(&Node::Any) };
        // The API server has its own rules for these, whatever a CRD says of them.
        let common = ["apiVersion", "kind", "metadata", "status"];
        let own = fields.iter().copied().filter(|field| !common.contains(&field.name));
        let common = common.map(|name| Field { name, node: &Node::Any, presence: Presence::Optional });
        Self(keep(object(own.chain(common).collect(), true)))
    }
}

fn read(schema: &Value) -> Node {
    let length = |min: &str, max: &str| {
        let bound = |key: &str| schema[key].as_u64().and_then(|bound| u32::try_from(bound).ok());
        Length(bound(min).unwrap_or(0), bound(max).unwrap_or(u32::MAX))
    };
    match schema["type"].as_str() {
        _ if schema["x-kubernetes-int-or-string"] == true => Node::IntegerOrString,
        _ if schema["x-kubernetes-preserve-unknown-fields"] == true => Node::Any,
        _ if schema["x-kubernetes-embedded-resource"] == true => Node::Any,
        Some("boolean") => Node::Boolean,
        Some("number") => Node::Number,
        Some("integer") => Node::Integer {
            min: schema["minimum"].as_i64().unwrap_or(i64::MIN),
            max: schema["maximum"].as_i64().unwrap_or(i64::MAX),
        },
        Some("string") => match texts(&schema["enum"]) {
            [] => Node::String(length("minLength", "maxLength")),
            choices => Node::OneOf(choices),
        },
        Some("array") => Node::List {
            item: keep(read(&schema["items"])),
            length: length("minItems", "maxItems"),
            keys: texts(&schema["x-kubernetes-list-map-keys"]),
        },
        Some("object") if !matches!(schema["additionalProperties"], Value::Null | Value::Bool(false)) => {
            Node::Map(keep(read(&schema["additionalProperties"])))
        }
        Some("object") => read_object(schema),
        _ => Node::Any,
    }
}

fn read_object(schema: &Value) -> Node {
    let required = texts(&schema["required"]);
    let fields = schema["properties"].as_object().into_iter().flatten().map(|(name, field)| {
        let presence = match field.get("default") {
            Some(_) => Presence::Defaulted,
            None if required.contains(&name.as_str()) => Presence::Required,
            None => Presence::Optional,
        };
        Field { name: name.clone().leak(), node: keep(read(field)), presence }
    });
    let fields: Vec<_> = fields.collect();
    let has_default = fields.iter().any(|field| field.presence == Presence::Defaulted);
    object(fields, has_default || schema["minProperties"].as_u64().unwrap_or(0) == 0)
}

fn object(mut fields: Vec<Field>, may_be_empty: bool) -> Node {
    fields.sort_by_key(|field| field.name);
    Node::Object { fields: fields.leak(), may_be_empty }
}

fn texts(list: &Value) -> &'static [&'static str] {
    let texts = list.as_array().into_iter().flatten().filter_map(Value::as_str);
    texts.map(|text| &*text.to_owned().leak()).collect::<Vec<_>>().leak()
}

fn keep(node: Node) -> &'static Node {
    Box::leak(Box::new(node))
}
