//! Settings, from the file that configures the chart.

use std::path::Path;

use capi_engine::{Policy, Settings};
use capi_model::quote;
use serde_json::{Map, Value, json};

use crate::input::Source;

const CHART_SCHEMA: &str = include_str!("../../../charts/capi-policies/values.schema.json");

/// The enabled policies, each with its settings.
pub(crate) type Policies = Vec<(&'static Policy, Settings)>;

pub(crate) fn read(path: Option<&Path>) -> Result<Policies, String> {
    let Some(path) = path else { return configure(&Value::Null) };
    let source = Source::read(path).map_err(|error| error.to_string())?;
    let documents = source.documents().collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    let values = match documents.iter().filter(|document| !document.is_null()).collect::<Vec<_>>().as_slice() {
        [] => Ok(Value::Null),
        [document] => serde_json::to_value(&***document).map_err(|error| error.to_string()),
        _ => Err("must be one YAML document".into()),
    };
    values
        .and_then(as_chart_values)
        .and_then(|values| configure(&values))
        .map_err(|message| format!("{}: {message}", source.name))
}

/// Wraps a bare `policies` part, and refuses what is neither that nor the chart's values.
fn as_chart_values(values: Value) -> Result<Value, String> {
    let members = mapping(&values, "the file")?;
    if members.keys().any(|key| capi_catalog::policy(key).is_some()) {
        return Ok(json!({"policies": values}));
    }
    let schema: Value = serde_json::from_str(CHART_SCHEMA).map_err(|error| error.to_string())?;
    match members.keys().find(|key| schema["properties"].get(key).is_none()) {
        Some(key) => Err(format!("{} is neither a policy nor a value of the chart", quote(key))),
        None => Ok(values),
    }
}

fn configure(values: &Value) -> Result<Policies, String> {
    let is_trial = switch(&values["trial"], "trial")?.unwrap_or(false);
    if let Some(name) =
        mapping(&values["policies"], "policies")?.keys().find(|name| capi_catalog::policy(name).is_none())
    {
        return Err(format!("no policy is called {}", quote(name)));
    }
    let mut policies = Vec::new();
    for policy in capi_catalog::policies() {
        let (name, entry) = (policy.name, &values["policies"][policy.name]);
        if let Some(key) = mapping(entry, name)?.keys().find(|key| !matches!(key.as_str(), "enabled" | "settings")) {
            return Err(format!("{name}: unknown key {}; a policy has enabled and settings", quote(key)));
        }
        let mut settings = mapping(&entry["settings"], &format!("{name}.settings"))?;
        if is_trial {
            settings.insert("trial".into(), true.into());
        }
        let settings = Settings::parse(policy, &Value::Object(settings).to_string())
            .map_err(|message| format!("{name}: {message}"))?;
        if switch(&entry["enabled"], &format!("{name}.enabled"))?.unwrap_or(true) {
            policies.push((policy, settings));
        }
    }
    Ok(policies)
}

fn mapping(value: &Value, what: &str) -> Result<Map<String, Value>, String> {
    match value {
        Value::Null => Ok(Map::new()),
        Value::Object(members) => Ok(members.clone()),
        _ => Err(format!("{what} must be a mapping")),
    }
}

fn switch(value: &Value, what: &str) -> Result<Option<bool>, String> {
    if value.is_null() || value.is_boolean() {
        Ok(value.as_bool())
    } else {
        Err(format!("{what} must be true or false"))
    }
}
