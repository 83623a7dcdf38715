//! Values as people and other charts write them: empty keys, odd characters, common metadata and provider versions.

use std::fs;
use std::process::Command;

use anyhow::Result;
use capi_cases::{parse_documents, read_documents};
use capi_e2e::chart;
use capi_e2e::program::run;
use serde_json::{Value, json};

use crate::helm::{helm, render, resources, spec, specs};

/// The mapping with null in place of each value at a depth, and of each value above it that is not a mapping.
fn emptied(values: &Value, depth: usize) -> Value {
    match values.as_object() {
        Some(members) if depth > 0 => members.iter().map(|(key, value)| (key, emptied(value, depth - 1))).collect(),
        _ => Value::Null,
    }
}

#[test]
#[ignore = "needs helm"]
fn a_key_with_no_value_means_its_default() -> Result<()> {
    let expected = render("", &[])?;
    let mut values = read_documents(&chart::folder().join("values.yaml"))?.remove(0);
    values["providers"] = json!({"aws": true});
    values["digests"] = json!({"provider-id": ""});
    values["policies"] = json!({"kubeadm-config": {
        "enabled": true,
        "settings": {"trial": true, "kubernetesVersion": "", "rules": {"removed-flag": "warn"}},
    }});
    for depth in 1..=4 {
        let values = emptied(&values, depth).to_string();
        assert!(render(&values, &[])? == expected, "{values}");
    }
    let objects = render(&emptied(&values, 5).to_string(), &[])?;
    assert_eq!(spec(&objects, "kubeadm-config")?["settings"], json!({"rules": {}}));
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn the_settings_of_the_checkers_own_rules_change_nothing() -> Result<()> {
    assert!(render("policies: {whole-set: {enabled: true, settings: {trial: true}}}", &[])? == render("", &[])?);
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn a_character_that_yaml_refuses_arrives_as_it_was_written() -> Result<()> {
    let (written, text) = (r#""a\x7fb\x85c\x9f\uffffé""#, "a\u{7f}b\u{85}c\u{9f}\u{ffff}é");
    let values = format!(
        "{{policies: {{machine-image: {{settings: {{ignitionOnlyImages: [{written}]}}}}}},
          policyServer: {{env: [{{name: A, value: {written}}}]}}}}"
    );
    let objects = render(&values, &[])?;
    assert_eq!(spec(&objects, "machine-image")?["settings"], json!({"ignitionOnlyImages": [text]}));
    assert!(objects.iter().any(|object| object["spec"]["env"][0]["value"] == text));
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn common_labels_and_annotations_reach_every_object() -> Result<()> {
    let values = "{commonLabels: {team: '1', app.kubernetes.io/name: other},
                   commonAnnotations: {argocd.argoproj.io/sync-wave: '2'}}";
    let objects = render(values, &[])?;
    assert!(objects.iter().any(|object| object["kind"] == "ClusterRoleBinding"));
    for object in objects {
        let (labels, annotations) = (&object["metadata"]["labels"], &object["metadata"]["annotations"]);
        assert!(labels["team"] == "1" && labels["app.kubernetes.io/name"] == "capi-policies", "{object}");
        assert_eq!(annotations["argocd.argoproj.io/sync-wave"], "2");
        let is_policy = object["kind"] == "ClusterAdmissionPolicy";
        assert_eq!(annotations["io.kubewarden.policy.severity"] == "high", is_policy, "{object}");
    }
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn a_parent_chart_turns_it_on_and_off() -> Result<()> {
    let parent = tempfile::TempDir::new()?;
    let dependency = json!({"name": "capi-policies", "version": "*", "condition": "capi-policies.enabled"});
    let manifest = json!({"apiVersion": "v2", "name": "parent", "version": "1.0.0", "dependencies": [dependency]});
    fs::write(parent.path().join("Chart.yaml"), manifest.to_string())?;
    fs::create_dir(parent.path().join("charts"))?;
    run(Command::new("cp").arg("-R").arg(chart::folder()).arg(parent.path().join("charts")), "")?.ok()?;
    let below_parent = |values: &str| parse_documents(&helm(&["template"], parent.path(), values)?.ok()?);

    let objects = below_parent("{global: {a: b}, capi-policies: {enabled: true, auditScanner: null}}")?;
    assert!(specs(&objects).count() > 0 && objects == render("", &[])?);
    assert_eq!(below_parent("capi-policies: {enabled: false}")?, [Value::Null; 0]);
    assert_eq!(render("enabled: false", &[])?, [Value::Null; 0]);
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn a_rule_names_only_a_version_that_its_kind_has() -> Result<()> {
    let ibm = ["ibmvpcmachines.v1beta2.", "ibmpowervsmachines.v1beta3."];
    for (values, policy, expected) in [
        ("providers: {ibmcloud: true}", "provider-id", ibm),
        ("providers: {ibmcloud: v1beta3}", "provider-id", ibm),
        ("{providers: {ibmcloud: true}, tag: v0.1.0}", "provider-id", ibm),
        ("providers: {talos: true}", "cluster-wiring", ["talosconfigs.v1alpha3.", "taloscontrolplanes.v1alpha3."]),
        ("providers: {talos: v1beta1}", "cluster-wiring", ["talosconfigs.v1beta1.", "taloscontrolplanes.v1alpha3."]),
        (
            "providers: {scaleway: true, k0smotron: true}",
            "deletion-guard",
            ["scalewaymanagedcontrolplanes.v1alpha2.infrastructure.", "remoteclusters.v1beta2.infrastructure."],
        ),
    ] {
        let names = resources(spec(&render(values, &[])?, policy)?);
        for start in expected {
            assert!(names.iter().any(|name| name.starts_with(start)), "{values}: {names:?}");
        }
    }
    Ok(())
}
