//! As much of a listed Cluster as it takes to find its class. A fleet is too large to parse whole.

use capi_engine::IGNORE_ANNOTATION;
use capi_model::Cursor;
use capi_topology::Class;

pub(crate) struct Listed<'a> {
    pub(crate) namespace: String,
    pub(crate) name: String,
    pub(crate) inputs: Inputs<'a>,
}

/// What decides a Cluster's findings, beside its name and labels. The texts are JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Inputs<'a> {
    spec: &'a str,
    exemptions: Option<&'a str>,
    pub(crate) is_initialized: bool,
}

impl<'a> Listed<'a> {
    /// The Cluster, if it uses this class and is not being deleted.
    pub(crate) fn using(class: &Class, json: &'a str) -> Option<Self> {
        let (metadata, spec) = (member(json, "metadata")?, member(json, "spec")?);
        let namespace = text(metadata, "namespace").unwrap_or_else(|| "default".into());
        let topology = member(spec, "topology")?;
        let (class_name, class_namespace) = match member(topology, "classRef") {
            Some(reference) => (text(reference, "name")?, text(reference, "namespace")),
            // This is how v1beta1 names the class.
            None => (text(topology, "class")?, text(topology, "classNamespace")),
        };
        let uses_class = class_name == class.name && *class_namespace.as_ref().unwrap_or(&namespace) == class.namespace;
        if !uses_class || member(metadata, "deletionTimestamp").is_some() {
            return None;
        }
        let status = member(json, "status").unwrap_or_default();
        let initialized = member(status, "initialization").and_then(|steps| member(steps, "controlPlaneInitialized"));
        let inputs = Inputs {
            spec,
            exemptions: member(metadata, "annotations").and_then(|annotations| member(annotations, IGNORE_ANNOTATION)),
            is_initialized: [initialized, member(status, "controlPlaneReady")].contains(&Some("true")),
        };
        Some(Self { namespace, name: text(metadata, "name")?, inputs })
    }
}

fn member<'a>(mapping: &'a str, key: &str) -> Option<&'a str> {
    Cursor::member(mapping, key).filter(|value| *value != "null")
}

fn text(mapping: &str, key: &str) -> Option<String> {
    serde_json::from_str(member(mapping, key)?).ok().filter(|text: &String| !text.is_empty())
}
