//! The modules in `dist/`, run as PolicyServer runs them: a new instance for each call, and only granted look-ups.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use capi_cases::{Case, Cluster, GetResource, Host, ListResources, Response};
use serde_json::{Value, json};
use wapc::{WapcHost, WasiParams};
use wasmtime_provider::{WasmtimeEngineProviderBuilder, WasmtimeEngineProviderPre};

/// Where `make build` puts a policy's module.
pub fn path(policy: &str) -> PathBuf {
    capi_cases::root().join("dist").join(format!("{policy}.wasm"))
}

/// A policy's built module.
pub fn read(policy: &str) -> Result<Vec<u8>> {
    std::fs::read(path(policy)).with_context(|| format!("there is no dist/{policy}.wasm; run `make build`"))
}

/// A compiled module.
pub struct Module {
    engine: WasmtimeEngineProviderPre,
    /// Its `io.kubewarden.metadata` section.
    pub metadata: Value,
}

impl Module {
    /// Compiles a policy's module.
    pub fn load(policy: &str) -> Result<Self> {
        let bytes = read(policy)?;
        let engine = WasmtimeEngineProviderBuilder::new()
            .module_bytes(&bytes)
            .wasi_params(WasiParams::default())
            .enable_cache(None)
            .build_pre()?;
        Ok(Self { engine, metadata: capi_catalog::module_metadata(&bytes).context("the module has no metadata")? })
    }

    /// Calls one of the module's operations.
    pub fn call(&self, operation: &str, payload: &[u8], cluster: &Cluster) -> Result<Vec<u8>> {
        let (grants, cluster) = (self.metadata["contextAwareResources"].clone(), cluster.clone());
        let callback = move |_, _: &str, namespace: &str, operation: &str, payload: &[u8]| match (namespace, operation)
        {
            ("kubernetes", "get_resource") => Ok(get_resource(&grants, &cluster, payload)?),
            ("kubernetes", "list_resources_all") => Ok(list_resources(&grants, &cluster, payload)?),
            _ => {
                Err(format!("Policy has not been granted access to the '{namespace}/{operation}' host capability")
                    .into())
            }
        };
        Ok(WapcHost::new(Box::new(self.engine.rehydrate(None)?), Some(Box::new(callback)))?.call(operation, payload)?)
    }
}

/// Answers the host call, within a module's grants.
pub fn get_resource(grants: &Value, cluster: &Cluster, payload: &[u8]) -> Result<Vec<u8>> {
    let query: GetResource = serde_json::from_slice(payload)?;
    answer_if_granted(grants, &query.api_version, &query.kind, cluster.get(&query))
}

/// Answers the list call, within a module's grants.
pub fn list_resources(grants: &Value, cluster: &Cluster, payload: &[u8]) -> Result<Vec<u8>> {
    let query: ListResources = serde_json::from_slice(payload)?;
    answer_if_granted(grants, &query.api_version, &query.kind, cluster.list(&query))
}

fn answer_if_granted(grants: &Value, api_version: &str, kind: &str, answer: Result<Value, String>) -> Result<Vec<u8>> {
    if !grants.as_array().is_some_and(|grants| grants.contains(&json!({"apiVersion": api_version, "kind": kind}))) {
        return Err(anyhow!("Policy has not been granted access to Kubernetes {api_version}/{kind} resources."));
    }
    Ok(serde_json::to_vec(&answer.map_err(|text| anyhow!("Callback evaluation failure: {text}"))?)?)
}

/// Every policy's module.
pub struct Modules(pub BTreeMap<&'static str, Module>);

impl Modules {
    /// Compiles them all.
    pub fn load() -> Result<Self> {
        capi_catalog::policies()
            .map(|policy| Ok((policy.name, Module::load(policy.name)?)))
            .collect::<Result<_>>()
            .map(Self)
    }
}

impl Host for Modules {
    fn answer(&self, case: &Case) -> Result<Response> {
        let module = self.0.get(case.policy.as_str()).context("no such policy")?;
        let settings = module.call("validate_settings", case.settings().to_string().as_bytes(), &case.cluster)?;
        let settings: Value = serde_json::from_slice(&settings)?;
        if settings["valid"] != true {
            return Ok(Response::invalid_settings(settings["message"].as_str().unwrap_or_default().into()));
        }
        Ok(serde_json::from_slice(&module.call("validate", &case.payload(), &case.cluster)?)?)
    }
}
