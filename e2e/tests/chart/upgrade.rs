//! What the chart takes from the cluster: the PolicyServer's image, and the registry that an upgrade must not lose.

use anyhow::{Context, Result};
use capi_e2e::api_server::ApiServer;
use capi_e2e::chart;
use capi_e2e::program::run;
use serde_json::{Value, json};

use crate::helm::{notes, render, template};

#[test]
#[ignore = "needs helm"]
fn without_a_cluster_the_image_is_the_named_versions_or_the_oldest() -> Result<()> {
    for (values, image) in [
        ("", "ghcr.io/kubewarden/policy-server:v1.33.1"),
        ("kubewardenVersion: 1.35.0", "ghcr.io/kubewarden/policy-server:v1.35.0"),
        ("kubewardenVersion: v1.36.0-beta.1", "ghcr.io/kubewarden/adm-controller/policy-server:v1.36.0-beta.1"),
        ("{kubewardenVersion: v1.34.0, policyServer: {image: 'mine:1'}}", "mine:1"),
    ] {
        let objects = render(values, &[])?;
        let server = objects.iter().find(|object| object["kind"] == "PolicyServer").context("no server")?;
        assert_eq!(server["spec"]["image"], image);
        assert_eq!(notes(values, &[])?.contains("`kubewardenVersion`"), values.is_empty());
    }
    assert!(template("kubewardenVersion: v1.32.1", &[])?.failed()?.contains("need Kubewarden 1.33 or later"));
    Ok(())
}

fn controller(image: &str) -> Value {
    let labels = json!({
        "app.kubernetes.io/part-of": "kubewarden",
        "app.kubernetes.io/component": "controller",
        "app.kubernetes.io/version": "v1.35.0",
    });
    let pod = json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "controller", "image": image}]}});
    json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "any-name", "namespace": "kubewarden", "labels": labels},
        "spec": {"selector": {"matchLabels": labels}, "template": pod},
    })
}

fn default_server(image: &str) -> Value {
    let spec = json!({"image": image, "replicas": 1});
    json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "PolicyServer", "metadata": {"name": "default"}, "spec": spec})
}

/// Changes Kubewarden step by step, and upgrades the chart after each.
pub(crate) fn assert_the_image_follows_the_controller(server: &ApiServer) -> Result<()> {
    let by_digest = format!("mirror:5000/kw/other@sha256:{}", "0".repeat(64));
    for (object, image) in [
        (default_server("mirror:5000/own/server:v1.36.0"), "mirror:5000/own/server:v1.36.0"),
        (controller("mirror:5000/kw/kubewarden-controller:v1.34.2"), "mirror:5000/kw/policy-server:v1.34.2"),
        (controller(&by_digest), "ghcr.io/kubewarden/policy-server:v1.35.0"),
        (controller("mirror:5000/kw/adm-controller/controller:v1.36.1"), "mirror:5000/own/server:v1.36.0"),
        (default_server("mirror:5000/own/server:latest"), "mirror:5000/kw/adm-controller/policy-server:v1.36.1"),
    ] {
        server.send("apply", &[object])?.ok()?;
        chart::install(server, &json!({}))?;
        assert_eq!(server.get("policyserver capi-policies")?["spec"]["image"], image);
    }
    Ok(())
}

/// Runs the upgrades that docs/install.md gives, and the one that it warns of.
pub(crate) fn assert_an_upgrade_keeps_its_registry(server: &ApiServer) -> Result<()> {
    chart::install(server, &json!({"registry": "mirror:5000/capi", "trial": true}))?;
    let upgrade = |options: &[&str]| {
        run(server.client("helm").args(["upgrade", "capi-policies"]).arg(chart::folder()).args(options), "")
    };
    let error = upgrade(&["--set=trial=false"])?.failed()?;
    assert!(error.contains("the installed modules come from mirror:5000/capi, but"), "{error}");

    upgrade(&["--set=trial=false", "--reset-then-reuse-values"])?.ok()?;
    let spec = server.get("clusteradmissionpolicy capi-policies-provider-id")?["spec"].take();
    assert!(spec["module"].as_str().is_some_and(|module| module.starts_with("registry://mirror:5000/capi/")), "{spec}");
    assert_eq!(spec["settings"]["trial"], Value::Null);
    Ok(())
}
