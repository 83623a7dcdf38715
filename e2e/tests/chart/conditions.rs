//! The match conditions, as a real API server evaluates them.

use anyhow::Result;
use capi_e2e::api_server::ApiServer;
use serde_json::{Value, json};

/// Asserts which writes are sent to a policy, on a server that has the chart's webhooks.
pub(crate) fn assert_only_what_can_have_a_fault_leaves(server: &ApiServer) -> Result<()> {
    // Nothing answers these webhooks, so the API server counts each call as one that failed open.
    let is_sent = |policy: &str, object: &Value| -> Result<bool> {
        let before = server.webhook_calls(policy)?;
        server.kubectl("apply --filename -", &object.to_string())?.ok()?;
        Ok(server.webhook_calls(policy)? > before)
    };
    let reference =
        |group: &str, kind: &str| json!({"apiGroup": format!("{group}.cluster.x-k8s.io"), "kind": kind, "name": "a"});
    let mut machine = json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "Machine",
        "metadata": {"name": "a", "finalizers": ["example.com/hold"]},
        "spec": {
            "clusterName": "a",
            "bootstrap": {"configRef": reference("bootstrap", "KubeadmConfig")},
            "infrastructureRef": reference("infrastructure", "AWSMachine"),
        },
    });
    let mut pool = json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "MachinePool",
        "metadata": {"name": "a"},
        "spec": {"clusterName": "a", "template": {"spec": machine["spec"]}},
    });
    let mut config = json!({
        "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2",
        "kind": "KubeadmConfig",
        "metadata": {"name": "a"},
        "spec": {"verbosity": 1},
    });
    let assert_steps = |object: &mut Value, steps: &[(Value, &str, bool)]| -> Result<()> {
        for (patch, policy, expected) in steps {
            json_patch::merge(object, patch);
            assert_eq!(is_sent(policy, object)?, *expected, "{policy}: {object}");
        }
        Ok(())
    };
    let secret = json!({"bootstrap": {"dataSecretName": "a"}});
    let owners = json!([{"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "MachinePool", "name": "a", "uid": "1"}]);
    let steps = [
        (json!({}), "provider-id", false),
        (json!({"spec": {"version": "v1.33.0"}}), "kubeadm-config", true),
        (json!({"spec": secret}), "kubeadm-config", false),
        (json!({"spec": {"providerID": "aws://a/i-1"}}), "provider-id", true),
        (json!({"spec": {"failureDomain": "a"}}), "cluster-wiring", true),
    ];
    assert_steps(&mut machine, &steps)?;
    server.kubectl("delete machine a --wait=false", "")?.ok()?;
    let steps = [
        (json!({"spec": {"failureDomain": "b"}}), "cluster-wiring", false),
        (json!({"spec": {"failureDomain": "c"}}), "provider-id", true),
    ];
    assert_steps(&mut machine, &steps)?;
    let steps = [
        (json!({}), "machinepool-bootstrap", false),
        (json!({"spec": {"template": {"spec": secret}}}), "machinepool-bootstrap", true),
        (json!({"spec": {"replicas": 2}}), "provider-id", false),
        (json!({"spec": {"providerIDList": ["aws://a/i-1"]}}), "provider-id", true),
    ];
    assert_steps(&mut pool, &steps)?;
    let steps = [
        (json!({}), "machinepool-bootstrap", false),
        (json!({"spec": {"verbosity": 2}}), "machinepool-bootstrap", false),
        (json!({"metadata": {"ownerReferences": owners}, "spec": {"verbosity": 3}}), "machinepool-bootstrap", true),
    ];
    assert_steps(&mut config, &steps)
}
