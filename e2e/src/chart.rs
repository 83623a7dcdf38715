//! The chart, and what Kubewarden's controller would make of its policies.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use crate::api_server::ApiServer;
use crate::program::run;

/// The chart's folder.
pub fn folder() -> PathBuf {
    capi_cases::root().join("charts/capi-policies")
}

/// Installs or upgrades the chart, and gives the ClusterAdmissionPolicies as the API server stored them.
pub fn install(server: &ApiServer, values: &Value) -> Result<Vec<Value>> {
    let arguments = ["upgrade", "--install", "capi-policies", "--values", "-"];
    run(server.client("helm").args(arguments).arg(folder()), &values.to_string())?.ok()?;
    Ok(serde_json::from_value(server.get("clusteradmissionpolicies")?["items"].take())?)
}

fn name(policy: &Value) -> String {
    policy["metadata"]["name"].as_str().unwrap_or_default().into()
}

/// policy-server's `policies.yml`.
pub fn server_configuration(policies: &[Value]) -> Value {
    let entry = |policy: &Value| {
        let spec = &policy["spec"];
        let entry = json!({
            "module": spec["module"],
            "allowedToMutate": spec["mutating"],
            "settings": spec["settings"],
            "timeoutEvalSeconds": spec["timeoutEvalSeconds"],
            "contextAwareResources": spec["contextAwareResources"].as_array().cloned().unwrap_or_default(),
            "hostCapabilities": ["kubernetes/get_resource", "kubernetes/list_resources_all"],
        });
        (name(policy), entry)
    };
    policies.iter().map(entry).collect::<Map<_, _>>().into()
}

/// Points a webhook for each policy at a loopback port. The API server compiles the match conditions as it takes them.
pub fn register_webhooks(server: &ApiServer, policies: &[Value], port: u16) -> Result<()> {
    let authority = BASE64_STANDARD.encode(fs::read(&server.pki.authority)?);
    let configuration = |policy: &Value| {
        let (name, spec) = (name(policy), &policy["spec"]);
        let mut webhook = json!({
            "name": format!("{name}.kubewarden.admission"),
            "clientConfig": {"url": format!("https://127.0.0.1:{port}/validate/{name}"), "caBundle": authority},
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
        });
        for field in ["rules", "failurePolicy", "matchPolicy", "matchConditions", "namespaceSelector", "timeoutSeconds"]
        {
            webhook[field] = spec[field].clone();
        }
        let kind =
            if spec["mutating"] == true { "MutatingWebhookConfiguration" } else { "ValidatingWebhookConfiguration" };
        json!({
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": kind,
            "metadata": {"name": name},
            "webhooks": [webhook],
        })
    };
    let list =
        json!({"apiVersion": "v1", "kind": "List", "items": policies.iter().map(configuration).collect::<Vec<_>>()});
    server.kubectl("apply --filename -", &list.to_string())?.ok().map(drop)
}
