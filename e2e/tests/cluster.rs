//! kubectl against a real API server, whose webhooks call a real policy-server. That pulls the modules from a real
//! registry and runs under the chart's RBAC. `make e2e-cluster` runs this.

use std::fs;

use anyhow::{Result, ensure};
use capi_cases::{read_documents, root};
use capi_e2e::api_server::ApiServer;
use capi_e2e::chart;
use capi_e2e::program::{self, Ran};
use capi_e2e::registry::{Publisher, Registry};
use capi_e2e::service::{Service, eventually};
use serde_json::{Value, json};

const APPLY: &str = "apply --filename -";
const BAD_IGNITION: &str = "manifests/ignition-with-cloud-init-keys";
const TWO_SLASHES: &str = "manifests/two-slash-provider-id";

fn example(name: &str) -> Result<String> {
    Ok(fs::read_to_string(root().join(format!("examples/{name}.yaml")))?)
}

fn assert_says(text: &str, words: &str) -> Result<()> {
    ensure!(text.contains(words), "expected {words:?} in: {text}");
    Ok(())
}

/// Installs the chart, and waits until its policies answer.
fn deploy(server: &ApiServer, values: &Value) -> Result<Service> {
    let service = chart::serve(server, &chart::install(server, values)?)?;
    let is_judged = |name: &str, rule: &str| {
        let ran = server.kubectl("create --dry-run=server --filename -", &example(name)?)?;
        Ok(ran.stderr.contains(rule))
    };
    eventually("the validating webhooks answer", || is_judged(BAD_IGNITION, "cloud-init-key"))?;
    eventually("the mutating webhooks answer", || is_judged(TWO_SLASHES, "kubelet-provider-id"))?;
    Ok(service)
}

#[test]
#[ignore = "needs policy-server, docker-registry, etcd, kube-apiserver, kubectl, helm and CRD_DIR"]
fn the_policies_guard_a_cluster_and_never_wedge_it() -> Result<()> {
    program::require(&["policy-server", "docker-registry", "etcd", "kube-apiserver", "kubectl", "helm"])?;
    let (registry, publisher, server) = (Registry::start(false)?, Publisher::new()?, ApiServer::start()?);
    publisher.push(&registry.host, None)?.ok()?;
    let mut values = read_documents(&publisher.record())?.remove(0);
    let step =
        |name: &str, scenario: fn(&ApiServer) -> Result<()>| scenario(&server).inspect(|()| println!("ok: {name}"));

    let policy_server = deploy(&server, &values)?;
    step("a bad Ignition config is refused", bad_ignition_is_refused)?;
    step("a pool loses its stale secret name, with both kinds of apply", stale_secret_is_cleared)?;
    step("a provider id is normalised and stays so", provider_id_is_normalised)?;
    step("a look-up finds a removed flag on an upgrade", upgrade_is_refused)?;
    step("a finalizer update calls no webhook", finalizer_update_is_not_sent)?;
    step("an autoscaler annotation edit is judged", annotation_edit_is_judged)?;
    step("a protected Cluster is refused, unlocked and deleted", cluster_is_protected)?;
    drop(policy_server);

    values["trial"] = true.into();
    let policy_server = deploy(&server, &values)?;
    step("a trial only warns", trial_only_warns)?;
    drop(policy_server);
    step("with policy-server stopped, every write passes", writes_pass)
}

fn bad_ignition_is_refused(server: &ApiServer) -> Result<()> {
    let error = server.kubectl(APPLY, &example(BAD_IGNITION)?)?.failed()?;
    assert_says(
        &error,
        "denied the request: cloud-init-key: spec.template.spec.ignition.containerLinuxConfig.additionalConfig",
    )
}

fn stale_secret_is_cleared(server: &ApiServer) -> Result<()> {
    for apply in [APPLY, "apply --server-side --filename -"] {
        server.kubectl(apply, &example("before/pool-with-new-config")?)?.ok()?;
        let ran = server.kubectl(apply, &example("manifests/pool-with-new-config")?)?;
        assert_says(&ran.stderr, "Warning: stale-data-secret")?;
        let reference =
            json!({"apiGroup": "bootstrap.cluster.x-k8s.io", "kind": "KubeadmConfig", "name": "batch-green"});
        assert_eq!(
            server.get("machinepool batch")?["spec"]["template"]["spec"]["bootstrap"],
            json!({"configRef": reference})
        );
        server.kubectl("delete machinepool batch", "")?.ok()?;
    }
    Ok(())
}

fn provider_id_is_normalised(server: &ApiServer) -> Result<()> {
    // The owner does not exist, so this also shows that the host's "not found" is told from a failure.
    let owner = json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Machine", "name": "worker", "uid": "1"});
    let metadata = json!({"name": "worker", "ownerReferences": [owner]});
    let machine = json!({
        "apiVersion": "infrastructure.cluster.x-k8s.io/v1beta2",
        "kind": "OscMachine",
        "metadata": metadata,
        "spec": {},
    });
    server.kubectl(APPLY, &machine.to_string())?.ok()?;
    let assign = || {
        server
            .kubectl(
                r#"patch oscmachine worker --type merge --patch {"spec":{"providerID":"aws://eu-west-2a/i-0a1b2c3d"}}"#,
                "",
            )?
            .ok()?;
        server.get("oscmachine worker")
    };
    let (first, second) = (assign()?, assign()?);
    assert_eq!(first["spec"]["providerID"], "aws:///eu-west-2a/i-0a1b2c3d");
    assert_eq!(
        (&first["spec"], &first["metadata"]["generation"]),
        (&second["spec"], &second["metadata"]["generation"])
    );
    Ok(())
}

fn apply_workers(server: &ApiServer, version: &str) -> Result<Ran> {
    let deployment = example("manifests/copied-deployment")?.replace(": general", ": gpu").replace("v1.33.4", version);
    server.kubectl(APPLY, &deployment)
}

fn upgrade_is_refused(server: &ApiServer) -> Result<()> {
    let join =
        json!({"nodeRegistration": {"kubeletExtraArgs": [{"name": "cloud-config", "value": "/etc/cloud.conf"}]}});
    let template = json!({
        "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2",
        "kind": "KubeadmConfigTemplate",
        "metadata": {"name": "gpu"},
        "spec": {"template": {"spec": {"joinConfiguration": join}}},
    });
    for ran in [server.kubectl(APPLY, &template.to_string())?, apply_workers(server, "v1.33.4")?] {
        ensure!(ran.succeeded && ran.stderr.is_empty(), "{}", ran.stderr);
    }
    let error = apply_workers(server, "v1.34.3")?.failed()?;
    assert_says(&error, r#"removed-flag: spec.template.spec.bootstrap.configRef: KubeadmConfigTemplate "gpu""#)
}

fn finalizer_update_is_not_sent(server: &ApiServer) -> Result<()> {
    let patch = |body: Value| {
        server.kubectl(&format!("patch machinedeployment gpu --type merge --patch {body}"), "")?.ok()?;
        server.webhook_calls("capi-policies")
    };
    let before = server.webhook_calls("capi-policies")?;
    assert_eq!(patch(json!({"metadata": {"finalizers": ["example.com/hold"]}}))?, before);
    assert!(patch(json!({"spec": {"replicas": 2}}))? > before, "the counter does not count");
    Ok(())
}

fn annotation_edit_is_judged(server: &ApiServer) -> Result<()> {
    let edit = "annotate machinedeployment gpu cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size=ten";
    assert_says(&server.kubectl(edit, "")?.failed()?, "malformed-autoscaler-bound: metadata.annotations")
}

fn cluster_is_protected(server: &ApiServer) -> Result<()> {
    server.kubectl(APPLY, &example("before/protected-cluster-removed")?)?.ok()?;
    let error = server.kubectl("delete cluster prod", "")?.failed()?;
    assert_says(&error, "protected-cluster: ")?;
    // The command that the message gives.
    let unlock = error.split("run: kubectl ").nth(1).unwrap_or_default().trim().replace('"', "");
    server.kubectl(&unlock, "")?.ok()?;
    server.kubectl("delete cluster prod", "")?.ok().map(drop)
}

fn trial_only_warns(server: &ApiServer) -> Result<()> {
    let ran = apply_workers(server, "v1.34.3")?;
    assert_says(&ran.stderr, "Warning: removed-flag")?;
    ran.ok()?;
    server.kubectl(APPLY, &example(TWO_SLASHES)?)?.ok()?;
    assert_eq!(server.get("oscmachine outscale-worker")?["spec"]["providerID"], "aws://eu-west-2a/i-0a1b2c3d");
    Ok(())
}

fn writes_pass(server: &ApiServer) -> Result<()> {
    for name in
        [BAD_IGNITION, "manifests/upgrade-to-1.33", "manifests/copied-deployment", "before/protected-cluster-removed"]
    {
        server.kubectl(APPLY, &example(name)?)?.ok()?;
    }
    server.kubectl("delete cluster prod", "")?.ok().map(drop)
}
