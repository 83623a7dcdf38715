//! A stand-in for the API server behind Kubewarden's `get_resource` and `list_resources_all`, with Kubewarden's error texts.

use std::collections::BTreeSet;

use capi_catalog::split_api_version;
use capi_engine::{ListQuery, Query};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What look-ups find.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cluster {
    /// Every look-up fails.
    Forbidden,
    /// These objects. An API version in which one is not listed counts as not served.
    #[serde(untagged)]
    Objects(Vec<Value>),
}

impl Default for Cluster {
    fn default() -> Self {
        Self::Objects(Vec::new())
    }
}

/// The host call's argument.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct GetResource {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub namespace: Option<String>,
    pub disable_cache: bool,
    pub field_masks: Option<BTreeSet<String>>,
}

/// The argument of the host call that lists a kind in all namespaces.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct ListResources {
    pub api_version: String,
    pub kind: String,
    pub label_selector: Option<String>,
    pub field_selector: Option<String>,
    pub field_masks: Option<BTreeSet<String>>,
}

impl From<&Query<'_>> for GetResource {
    fn from(query: &Query<'_>) -> Self {
        Self {
            api_version: format!("{}/{}", query.kind.group(), query.version),
            kind: query.kind.name.into(),
            name: query.name.into(),
            namespace: Some(query.namespace.into()),
            disable_cache: query.uncached,
            field_masks: Some(query.masks.iter().cloned().collect()),
        }
    }
}

impl From<&ListQuery<'_>> for ListResources {
    fn from(query: &ListQuery<'_>) -> Self {
        Self {
            api_version: format!("{}/{}", query.kind.group(), query.version),
            kind: query.kind.name.into(),
            label_selector: None,
            field_selector: None,
            field_masks: Some(query.masks.iter().cloned().collect()),
        }
    }
}

/// Either host call.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum HostCall {
    Get(GetResource),
    List(ListResources),
}

/// A `get_resource` call and its answer.
pub type Exchange = (GetResource, Result<Value, String>);

impl Cluster {
    /// The objects; none if they cannot be read.
    pub fn objects(&self) -> &[Value] {
        if let Self::Objects(objects) = self { objects } else { &[] }
    }

    /// Answers a host call.
    pub fn get(&self, query: &GetResource) -> Result<Value, String> {
        let GetResource { api_version, kind, name, namespace, .. } = query;
        let Self::Objects(objects) = self else { return Err("ApiError: forbidden".into()) };
        let group_of =
            |object: &Value| split_api_version(object["apiVersion"].as_str().unwrap_or_default()).0.to_owned();
        let versions: Vec<_> = objects
            .iter()
            .filter(|object| object["kind"] == **kind && object["metadata"]["name"] == **name)
            .filter(|object| object["metadata"]["namespace"].as_str().or(Some("default")) == namespace.as_deref())
            .filter(|object| group_of(object) == split_api_version(api_version).0)
            .collect();
        match versions.iter().find(|object| object["apiVersion"] == **api_version) {
            Some(object) => Ok(with_masks(object, query.field_masks.as_ref())),
            None if versions.is_empty() => {
                Err(format!("Cannot find {api_version}/{kind} named '{name}' inside of namespace '{namespace:?}'"))
            }
            None => Err(format!("error finding resource {api_version} / {kind}: not served")),
        }
    }

    /// Answers a list call. Selectors are not applied.
    pub fn list(&self, query: &ListResources) -> Result<Value, String> {
        let ListResources { api_version, kind, field_masks, .. } = query;
        let Self::Objects(objects) = self else { return Err("ApiError: forbidden".into()) };
        let listed = objects.iter().filter(|object| object["apiVersion"] == **api_version && object["kind"] == **kind);
        let items: Vec<_> = listed.map(|object| with_masks(object, field_masks.as_ref())).collect();
        Ok(json!({"apiVersion": api_version, "kind": format!("{kind}List"), "metadata": {}, "items": items}))
    }
}

fn with_masks(object: &Value, masks: Option<&BTreeSet<String>>) -> Value {
    let masks = masks.into_iter().flatten().map(String::as_str).chain(["apiVersion", "kind", "metadata"]);
    masked(object, &masks.collect::<Vec<_>>())
}

fn masked(value: &Value, masks: &[&str]) -> Value {
    match value {
        _ if masks.contains(&"") => value.clone(),
        Value::Array(items) => items.iter().map(|item| masked(item, masks)).collect(),
        Value::Object(members) => {
            let kept = members.iter().filter_map(|(key, member)| {
                let split = masks.iter().map(|mask| mask.split_once('.').unwrap_or((mask, "")));
                let below: Vec<_> = split.filter(|(first, _)| first == key).map(|(_, rest)| rest).collect();
                (!below.is_empty()).then(|| (key.clone(), masked(member, &below)))
            });
            Value::Object(kept.collect())
        }
        _ => value.clone(),
    }
}
