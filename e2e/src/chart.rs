//! The chart, and what Kubewarden's controller would make of its policies.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::api_server::ApiServer;
use crate::policy_server::PolicyServer;
use crate::program::run;
use crate::service::{Service, free_ports};

/// The chart's folder.
pub fn folder() -> PathBuf {
    capi_cases::root().join("charts/capi-policies")
}

/// Installs or upgrades the chart, and gives the ClusterAdmissionPolicies as the API server stored them.
pub fn install(server: &ApiServer, values: &Value) -> Result<Vec<Value>> {
    let arguments = ["upgrade", "--install", "capi-policies", "--values", "-"];
    run(server.client("helm").args(arguments).arg(folder()), &values.to_string())?.ok()?;
    server.list("clusteradmissionpolicies")
}

/// Does what Kubewarden's controller would do with the installed chart: starts policy-server under the chart's
/// ServiceAccount, and registers the webhooks.
pub fn serve(server: &ApiServer, policies: &[Value]) -> Result<Service> {
    let spec = server.get("policyserver capi-policies")?["spec"].take();
    let account = spec["serviceAccountName"].as_str().unwrap_or_default();
    let token = server.kubectl(&format!("create token {account} --namespace kubewarden"), "")?.ok()?;
    let [port] = free_ports()?;
    let service = PolicyServer {
        policies: &server_configuration(policies),
        insecure_sources: &json!(spec["insecureSources"].as_array().cloned().unwrap_or_default()),
        kubeconfig: Some(&server.write_kubeconfig(account, token.trim())?),
        pki: &server.pki,
        port,
    }
    .start(server.folder())?;
    register_webhooks(server, policies, port)?;
    Ok(service)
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
    let configuration = |policy: &Value| {
        let (name, spec) = (name(policy), &policy["spec"]);
        let mut webhook = json!({
            "name": format!("{name}.kubewarden.admission"),
            "clientConfig": server.pki.webhook_client(port, &format!("/validate/{name}"))?,
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
        });
        for field in ["rules", "failurePolicy", "matchPolicy", "matchConditions", "namespaceSelector", "timeoutSeconds"]
        {
            webhook[field] = spec[field].clone();
        }
        let kind =
            if spec["mutating"] == true { "MutatingWebhookConfiguration" } else { "ValidatingWebhookConfiguration" };
        Ok(json!({
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": kind,
            // Mutating webhooks run in the order of these names, so Cluster API's own come first.
            "metadata": {"name": format!("clusterwide-{name}")},
            "webhooks": [webhook],
        }))
    };
    server.send("apply", &policies.iter().map(configuration).collect::<Result<Vec<_>>>()?)?.ok().map(drop)
}
