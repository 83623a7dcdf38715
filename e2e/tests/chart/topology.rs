//! What the chart gives `cluster-topology`: the other policies' settings, its grants, its RBAC and its match condition.

use anyhow::{Context, Result, anyhow};
use capi_cases::root;
use capi_e2e::api_server::ApiServer;
use capi_engine::Settings;
use serde_json::{Value, json};

use crate::helm::{items, render, resources, spec, specs, validate};
use crate::old_modules::every_setting;

const POLICY: &str = "cluster-topology";

/// Each rule of the PolicyServer's roles that allows more than `get`.
fn rules_beyond_get(objects: &[Value]) -> Vec<&Value> {
    let bindings = objects.iter().filter(|object| object["subjects"][0]["name"] == "capi-policies");
    let names: Vec<_> = bindings.map(|binding| &binding["roleRef"]["name"]).collect();
    let roles =
        objects.iter().filter(|object| object["kind"] == "ClusterRole" && names.contains(&&object["metadata"]["name"]));
    roles.flat_map(|role| items(&role["rules"])).filter(|rule| rule["verbs"] != json!(["get"])).collect()
}

#[test]
#[ignore = "needs helm"]
fn it_is_handed_the_settings_of_each_policy_that_it_runs() -> Result<()> {
    let values = "{preview: true, providers: {nutanix: true}, policies: {
        machine-image: {enabled: false, settings: {lookups: false}},
        kubeadm-config: {settings: {trial: true, rules: {dropped-field: deny}}}}}";
    let objects = render(values, &[])?;
    let expected = json!({"preview": true, "policies": {
        "bootstrap-format": spec(&objects, "bootstrap-format")?["settings"],
        "cluster-wiring": {"preview": true},
        "kubeadm-config": {"preview": true, "trial": true, "rules": {"dropped-field": "deny"}},
        "machine-image": false,
        "provider-config": {"preview": true},
        "provider-id": {"preview": true},
    }});
    assert_eq!(spec(&objects, POLICY)?["settings"], expected);
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn every_policy_and_its_schema_accept_what_the_chart_sends() -> Result<()> {
    let mut without_one = every_setting()?;
    without_one["policies"]["provider-id"]["enabled"] = false.into();
    for (values, disabled) in [(json!({}), 0), (every_setting()?, 0), (without_one, 1)] {
        let objects = render(&values.to_string(), &[])?;
        assert_eq!(specs(&objects).count(), capi_catalog::CATALOG.len() - disabled);
        for (name, spec) in specs(&objects) {
            let policy = capi_catalog::policy(name).context("no such policy")?;
            Settings::parse(policy, &spec["settings"].to_string()).map_err(|problem| anyhow!("{name}: {problem}"))?;
            validate(&spec["settings"], &root().join(format!("policies/{name}/settings.schema.json")))?;
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn it_may_get_the_templates_of_this_clusters_providers_in_every_version() -> Result<()> {
    let objects = render("providers: {docker: true}", &[])?;
    let spec = spec(&objects, POLICY)?;
    let judged = ["clusterclasses.v1beta2.cluster.x-k8s.io", "clusters.v1beta2.cluster.x-k8s.io"];
    assert_eq!(resources(spec), judged.map(String::from).into());
    let versions = |kind: &str| -> Vec<_> {
        let grants = items(&spec["contextAwareResources"]).filter(|grant| grant["kind"] == kind);
        grants.filter_map(|grant| grant["apiVersion"].as_str()?.split('/').nth(1)).collect()
    };
    for kind in ["ClusterClass", "KubeadmControlPlaneTemplate", "DockerClusterTemplate", "DockerMachineTemplate"] {
        assert_eq!(versions(kind), ["v1beta2", "v1beta1"], "{kind}");
    }
    for kind in ["AWSClusterTemplate", "KubeadmConfig", "DockerMachine"] {
        assert_eq!(versions(kind), [""; 0], "{kind}");
    }
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn only_clusters_may_be_listed_and_only_while_the_policy_lists_them() -> Result<()> {
    let rule = json!({"apiGroups": ["cluster.x-k8s.io"], "resources": ["clusters"], "verbs": ["list", "watch"]});
    assert_eq!(rules_beyond_get(&render(&every_setting()?.to_string(), &[])?), [&rule]);
    assert_eq!(rules_beyond_get(&render("", &[])?), [&rule]);
    for values in [
        "policies: {cluster-topology: {settings: {listClusters: false}}}",
        "policies: {cluster-topology: {settings: {lookups: false}}}",
        "policies: {cluster-topology: {enabled: false}}",
        "tag: v0.1.0",
    ] {
        assert_eq!(rules_beyond_get(&render(values, &[])?), [&Value::Null; 0], "{values}");
    }
    Ok(())
}

/// Asserts which writes the match condition sends to the policy, on a server that has the chart's webhooks.
pub(crate) fn assert_only_topologies_leave(server: &ApiServer) -> Result<()> {
    // Nothing answers these webhooks, so the API server counts each call as one that failed open.
    let is_sent = |arguments: &str, object: &Value| -> Result<bool> {
        let before = server.webhook_calls(POLICY)?;
        server.kubectl(arguments, &object.to_string())?.ok()?;
        Ok(server.webhook_calls(POLICY)? > before)
    };
    let object = |kind: &str, name: &str, spec: Value| json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": kind, "metadata": {"name": name}, "spec": spec});
    let template = |group: &str, kind: &str| json!({"templateRef": {"apiVersion": format!("{group}.cluster.x-k8s.io/v1beta2"), "kind": kind, "name": "a"}});
    let class = json!({
        "controlPlane": template("controlplane", "KubeadmControlPlaneTemplate"),
        "infrastructure": template("infrastructure", "AWSClusterTemplate"),
    });
    let topology = |version: &str| json!({"topology": {"classRef": {"name": "small"}, "version": version}});

    let apply = "apply --filename -";
    assert!(is_sent(apply, &object("ClusterClass", "small", class))?);
    assert!(is_sent(apply, &object("Cluster", "classy", topology("v1.33.0")))?);
    assert!(is_sent(apply, &object("Cluster", "classy", topology("v1.34.0")))?);
    assert!(!is_sent("label cluster classy team=a", &Value::Null)?);
    assert!(!is_sent(apply, &object("Cluster", "plain", json!({"paused": true})))?);
    assert!(!is_sent(apply, &object("Cluster", "plain", json!({"paused": false})))?);
    Ok(())
}
