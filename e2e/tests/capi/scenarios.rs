//! What operators do to their clusters, and what they must see.

use anyhow::{Result, ensure};
use capi_e2e::api_server::ApiServer;
use capi_e2e::service::{eventually, patiently};
use serde_json::{Value, json};

use crate::workload::{CLASS, KUBELET_FLAGS, Layout, PLAIN, WORKER_COMMANDS, Workload, manifests, quiet};

fn says(text: &str, words: &[&str]) -> Result<()> {
    ensure!(words.iter().all(|word| text.contains(word)), "expected {words:?} in: {text}");
    Ok(())
}

fn flag(name: &str, value: &str) -> Value {
    json!({"name": name, "value": value})
}

pub(crate) fn life_cycle(server: &ApiServer, layout: &'static Layout) -> Result<()> {
    let mut cluster = Workload::new(server, "healthy", layout)?;
    cluster.apply_all()?;
    cluster.wait_until_settled()?;
    for (field, value) in [
        (layout.worker_replicas, json!(2)),
        (layout.control_plane_version, json!("v1.34.3")),
        (layout.worker_version, json!("v1.34.3")),
        (layout.control_plane_replicas, json!(3)),
    ] {
        quiet(cluster.change(field, value)?)?;
        cluster.wait_until_settled()?;
    }
    cluster.delete()
}

pub(crate) fn upgrade_over_a_removed_flag(server: &ApiServer, layout: &'static Layout) -> Result<()> {
    let mut cluster = Workload::new(server, "upgrade", layout)?;
    cluster.set_versions("v1.32.3")?;
    // The API server lost this flag in 1.33.
    cluster.append(layout.api_server_flags, flag("cloud-provider", "external"))?;
    cluster.apply_all()?;
    cluster.wait_until_settled()?;

    let error = cluster.change(layout.control_plane_version, "v1.33.4")?.failed()?;
    says(&error, &["denied the request", "removed-flag: ", "cloud-provider"])?;

    // The refusal has left nothing behind that holds the cluster up.
    quiet(cluster.change(layout.worker_replicas, 2)?)?;
    cluster.wait_until_settled()?;
    cluster.delete()
}

pub(crate) fn scaling_with_an_old_fault(server: &ApiServer, layout: &'static Layout) -> Result<()> {
    let mut cluster = Workload::new(server, "faulty", layout)?;
    cluster.append(layout.api_server_flags, flag("insecure-port", "0"))?;
    cluster.append(KUBELET_FLAGS, flag("container-runtime", "remote"))?;
    // This one is a fault on every version, so the policies also see it in each clone that a controller makes.
    cluster.append(WORKER_COMMANDS, json!("crictl ps --template '{{.Names}}'"))?;
    let mut twin = cluster.manifest(layout.worker_version.0)?.clone();
    twin["metadata"]["name"] = "twin".into();

    // The cluster is older than the policies, as far as they can tell.
    cluster.set_guarded(false)?;
    cluster.apply_all()?;
    cluster.wait_until_settled()?;
    cluster.set_guarded(true)?;
    eventually("a new object with the same fault is denied", || {
        let ran = cluster.send("create --dry-run=server", std::slice::from_ref(&twin))?;
        Ok(!ran.succeeded && ["removed-flag: ", "broken-jinja: "].iter().any(|rule| ran.stderr.contains(rule)))
    })?;

    cluster.change(layout.worker_replicas, 2)?.ok()?;
    cluster.change(layout.control_plane_replicas, 3)?.ok()?;
    cluster.wait_until_settled()?;
    cluster.delete()
}

pub(crate) fn changes_to_a_class(server: &ApiServer) -> Result<()> {
    let mut cluster = Workload::new(server, "changed", &CLASS)?;
    cluster.apply_all()?;
    cluster.wait_until_settled()?;

    // Without its condition, the last patch copies a variable that the Cluster does not set.
    let error = cluster.change(("ClusterClass", "/spec/patches/2/enabledIf"), "true")?.failed()?;
    says(&error, &["denied the request", "unset-variable: ", "demo", "extraCommand"])?;

    let kubelet_flag = ("ClusterClass", "/spec/patches/1/definitions/0/jsonPatches/0/valueFrom/template");
    let error = cluster.change(kubelet_flag, flag("container-runtime", "remote").to_string())?.failed()?;
    says(&error, &["denied the request", "removed-flag: ", "demo", "container-runtime"])?;

    let error = cluster.change(kubelet_flag, "{name: max-pods, value: 60}")?.failed()?;
    says(&error, &["denied the request", "refused-object: ", "demo", "put the value in quotes"])?;

    // With that advice followed, the change passes and reaches the machines.
    quiet(cluster.change(kubelet_flag, "{name: max-pods, value: '60'}")?)?;
    patiently("a new worker has the flag", || {
        Ok(cluster.list("kubeadmconfigs")?.iter().any(|config| config["spec"].to_string().contains("max-pods")))
    })?;
    cluster.wait_until_settled()?;
    cluster.delete()
}

pub(crate) fn pool_with_a_new_config(server: &ApiServer) -> Result<()> {
    let secret_name = |cluster: &Workload<'_>| -> Result<Value> {
        Ok(cluster.get("machinepool batch")?["spec"]["template"]["spec"]["bootstrap"]["dataSecretName"].take())
    };
    let mut cluster = Workload::new(server, "pool", &PLAIN)?;
    cluster.add(manifests("pool")?);
    cluster.apply_all()?;
    cluster.wait_until_settled()?;
    patiently("Cluster API names the first Secret", || Ok(secret_name(&cluster)? == "batch-blue"))?;

    // The new config does not exist yet, so Cluster API alone would leave the old Secret's name in place.
    let reference = ("MachinePool", "/spec/template/spec/bootstrap/configRef/name");
    let ran = cluster.change(reference, "batch-green")?;
    says(&ran.stderr, &["Warning: stale-data-secret: "])?;
    ran.ok()?;
    ensure!(secret_name(&cluster)?.is_null(), "the pool still names a Secret");

    quiet(cluster.change(("KubeadmConfig", "/metadata/name"), "batch-green")?)?;
    patiently("Cluster API names the new Secret", || Ok(secret_name(&cluster)? == "batch-green"))?;
    cluster.get("secret batch-green")?;

    // The policy and the controller now agree, so another write leaves the name alone.
    quiet(cluster.change(("MachinePool", "/spec/template/spec/version"), "v1.33.3")?)?;
    ensure!(secret_name(&cluster)? == "batch-green", "the pool lost the new Secret's name");
    cluster.delete()
}
