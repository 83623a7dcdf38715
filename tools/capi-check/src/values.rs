//! Settings, from the file that configures the chart.

use std::path::Path;

use capi_engine::{POLICIES, Policy, Settings};
use capi_model::quote;
use capi_packed::Packed;
use serde_json::{Map, Value, json};

use crate::input::Source;

const CHART_SCHEMA: &str = include_str!("../../../charts/capi-policies/values.schema.json");

pub(crate) struct Configuration {
    /// The enabled policies, each with its settings.
    pub(crate) policies: Vec<(&'static Policy, Settings)>,
    /// The settings of the rules on the whole set, if those are enabled.
    pub(crate) whole_set: Option<Settings>,
    /// The CustomResourceDefinitions that the user named.
    pub(crate) crds: Vec<Packed>,
    /// Whether a policy judges what Clusters make of their classes' templates.
    pub(crate) renders_topologies: bool,
    /// The providers that the values turn on.
    pub(crate) installed_providers: Vec<String>,
    /// What it was made from.
    values: Value,
    is_preview: bool,
}

impl Configuration {
    /// Sets the Kubernetes version at which a config is judged if nothing else tells it.
    pub(crate) fn assume_version(&mut self, version: &str) -> Result<(), String> {
        let setting = json!({"policies": {"kubeadm-config": {"settings": {"kubernetesVersion": version}}}});
        json_patch::merge(&mut self.values, &setting);
        self.policies = configure(&self.values, self.is_preview)?.policies;
        Ok(())
    }
}

/// `is_preview` comes from the command line, and adds to what the file says.
pub(crate) fn read(path: Option<&Path>, is_preview: bool) -> Result<Configuration, String> {
    let Some(path) = path else { return configure(&Value::Null, is_preview) };
    let source = Source::read(path).map_err(|error| error.to_string())?;
    let documents = source.documents().collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    let values = match documents.iter().filter(|document| !document.is_null()).collect::<Vec<_>>().as_slice() {
        [] => Ok(Value::Null),
        [document] => serde_json::to_value(&***document).map_err(|error| error.to_string()),
        _ => Err("must be one YAML document".into()),
    };
    values
        .and_then(as_chart_values)
        .and_then(|values| configure(&values, is_preview))
        .map_err(|message| format!("{}: {message}", source.name))
}

/// Wraps a bare `policies` part, and refuses what is neither that nor the chart's values.
fn as_chart_values(values: Value) -> Result<Value, String> {
    let mut members = mapping(&values, "the file")?;
    if members.keys().any(|key| is_policy(key)) {
        let preview = members.remove("preview");
        return Ok(json!({"policies": members, "preview": preview}));
    }
    let schema: Value = serde_json::from_str(CHART_SCHEMA).map_err(|error| error.to_string())?;
    match members.keys().find(|key| *key != "preview" && schema["properties"].get(key).is_none()) {
        Some(key) => Err(format!("{} is neither a policy nor a value of the chart", quote(key))),
        None => Ok(values),
    }
}

fn configure(values: &Value, is_preview: bool) -> Result<Configuration, String> {
    let is_trial = switch(&values["trial"], "trial")?.unwrap_or(false);
    let is_preview = switch(&values["preview"], "preview")?.unwrap_or(false) || is_preview;
    if let Some(name) = mapping(&values["policies"], "policies")?.keys().find(|name| !is_policy(name)) {
        return Err(format!("no policy is called {}", quote(name)));
    }
    let switches = [("trial", is_trial), ("preview", is_preview)].into_iter().filter(|(_, is_on)| *is_on);
    let switches: Map<_, _> = switches.map(|(key, is_on)| (key.into(), is_on.into())).collect();
    let (mut policies, mut renders_topologies) = (Vec::new(), false);
    for policy in capi_catalog::policies() {
        let (is_enabled, mut settings) = entry(values, policy, &switches)?;
        for other in policy.composes() {
            let (is_other_enabled, other_settings) = entry(values, other, &switches)?;
            let handed_on = if is_other_enabled { other_settings.into() } else { Value::Bool(false) };
            if let Some(others) = settings.entry(POLICIES).or_insert(json!({})).as_object_mut() {
                others.entry(other.name).or_insert(handed_on);
            }
            renders_topologies |= is_enabled && settings.get("lookups") != Some(&Value::Bool(false));
        }
        let settings = parse(policy, settings)?;
        policies.extend(is_enabled.then_some((policy, settings)));
    }
    let (is_enabled, settings) = entry(values, &capi_whole_set::POLICY, &switches)?;
    let whole_set = Some(parse(&capi_whole_set::POLICY, settings)?).filter(|_| is_enabled);
    let installed_providers = installed_providers(&values["providers"])?;
    Ok(Configuration {
        policies,
        whole_set,
        crds: Vec::new(),
        renders_topologies,
        installed_providers,
        values: values.clone(),
        is_preview,
    })
}

fn is_policy(name: &str) -> bool {
    name == capi_whole_set::POLICY.name || capi_catalog::policy(name).is_some()
}

fn parse(policy: &Policy, settings: Map<String, Value>) -> Result<Settings, String> {
    Settings::parse(policy, &Value::Object(settings).to_string())
        .map_err(|message| format!("{}: {message}", policy.name))
}

/// Whether a policy is enabled, and its settings with the switches that apply to all policies.
fn entry(values: &Value, policy: &Policy, switches: &Map<String, Value>) -> Result<(bool, Map<String, Value>), String> {
    let (name, entry) = (policy.name, &values["policies"][policy.name]);
    if let Some(key) = mapping(entry, name)?.keys().find(|key| !matches!(key.as_str(), "enabled" | "settings")) {
        return Err(format!("{name}: unknown key {}; a policy has enabled and settings", quote(key)));
    }
    let mut settings = mapping(&entry["settings"], &format!("{name}.settings"))?;
    settings.extend(switches.clone());
    Ok((switch(&entry["enabled"], &format!("{name}.enabled"))?.unwrap_or(true), settings))
}

/// The chart takes `true` or an API version to mean that a provider is installed.
fn installed_providers(providers: &Value) -> Result<Vec<String>, String> {
    let mut installed = Vec::new();
    for (name, value) in mapping(providers, "providers")? {
        match value {
            Value::Null | Value::Bool(false) => {}
            Value::Bool(true) | Value::String(_) => installed.push(name),
            _ => return Err(format!("providers: {} must be true, false or an API version", quote(&name))),
        }
    }
    Ok(installed)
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
