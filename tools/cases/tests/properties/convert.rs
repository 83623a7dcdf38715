//! Conversion between the API versions, written apart from the model that it tests.

use capi_cases::Case;
use capi_catalog::split_api_version;
use capi_model::Kind;
use serde_json::{Map, Value, json};

use crate::mutate::walk;

/// The case in an API version, unless it has no form there.
pub(crate) fn case(case: &Case, version: &str) -> Option<Case> {
    let mut case = case.clone();
    for object in case.object.iter_mut().chain(&mut case.old_object) {
        let group = split_api_version(object["apiVersion"].as_str()?).0.to_owned();
        Kind::find(&group, object["kind"].as_str()?).filter(|kind| kind.is_built_in())?;
        object["apiVersion"] = format!("{group}/{version}").into();
        let mut is_convertible = true;
        walk(object, &mut |key, value| {
            is_convertible &= value.is_null() || field(key, value, version == "v1beta1").is_some()
        });
        is_convertible.then_some(())?;
    }
    Some(case)
}

fn field(key: &str, value: &mut Value, to_v1beta1: bool) -> Option<()> {
    match key {
        "nodeRegistration" | "apiServer" | "controllerManager" | "scheduler" | "local" => {
            let key = if key == "nodeRegistration" { "kubeletExtraArgs" } else { "extraArgs" };
            if !value[key].is_null() {
                value[key] = arguments(&value[key], to_v1beta1)?;
            }
        }
        "configRef" | "infrastructureRef" | "controlPlaneRef" => {
            let group = value["apiGroup"]
                .as_str()
                .or_else(|| Some(value["apiVersion"].as_str()?.split_once('/')?.0))
                .filter(|group| !group.contains('/'))?;
            let (key, group) =
                if to_v1beta1 { ("apiVersion", format!("{group}/v1beta1")) } else { ("apiGroup", group.to_owned()) };
            *value = json!({key: group, "kind": value["kind"], "name": value["name"]});
        }
        "machineTemplate" => {
            let inner = json!({"infrastructureRef": value.get("spec").unwrap_or(value)["infrastructureRef"]});
            *value = if to_v1beta1 { inner } else { json!({"spec": inner}) };
        }
        _ => {}
    }
    Some(())
}

fn arguments(value: &Value, to_v1beta1: bool) -> Option<Value> {
    let pair = |item: &Value| Some((item["name"].as_str()?.to_owned(), item["value"].as_str()?.into()));
    let map: Map<_, _> = match value {
        Value::Array(items) => items.iter().map(pair).collect::<Option<_>>()?,
        _ => value.as_object().filter(|map| map.values().all(Value::is_string))?.clone(),
    };
    Some(if to_v1beta1 {
        map.into()
    } else {
        map.into_iter().map(|(name, value)| json!({"name": name, "value": value})).collect()
    })
}
