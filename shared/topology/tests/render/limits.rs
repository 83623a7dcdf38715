//! What cannot be worked out is unknown, and never a fault.

use capi_topology::{FailureKind, Rendering};
use serde_json::{Value, json};

use crate::{inputs, render};

/// A patch of the infrastructure cluster.
fn patch(operations: Vec<Value>) -> Value {
    let selector = json!({
        "apiVersion": "infrastructure.cluster.x-k8s.io/v1beta2",
        "kind": "DemoClusterTemplate",
        "matchResources": {"infrastructureCluster": true},
    });
    json!({"name": "p", "definitions": [{"selector": selector, "jsonPatches": operations}]})
}

fn add(key: &str, source: Value) -> Value {
    json!({"op": "add", "path": format!("/spec/template/spec/{key}"), "valueFrom": source})
}

fn change(patches: &[Value], value: Value) -> Value {
    json!({
        "ClusterClass": {"spec": {"variables": [{"name": "v"}], "patches": patches}},
        "Cluster": {"spec": {"topology": {"variables": [{"name": "v", "value": value}]}}},
    })
}

fn kinds(rendering: &Rendering) -> Vec<FailureKind> {
    let mut kinds: Vec<_> = rendering.failures.iter().map(|failure| failure.kind).collect();
    kinds.dedup();
    kinds
}

#[test]
fn too_much_work_is_unknown() {
    let copies = (0..200).map(|index| add(&format!("k{index}"), json!({"variable": "v"})));
    let nested = (1..200).map(|depth| add(&vec!["a"; depth].join("/"), json!({"template": "{}"})));
    let endless = "{{ range until 9000 }}{{ range until 9000 }}{{ end }}{{ end }}";
    for operations in [copies.collect(), nested.collect(), vec![add("a", json!({"template": endless}))]] {
        let rendering = render(&change(&[patch(operations)], "x".repeat(100_000).into()));
        assert_eq!(kinds(&rendering), [FailureKind::Unsupported]);
        assert!(rendering.objects.iter().all(|rendered| rendered.role.to_string() != "infrastructureCluster"));
    }
}

#[test]
fn a_random_function_leaves_out_only_its_object() {
    let rendering = render(&change(&[patch(vec![add("a", json!({"template": "{{ randInt 1 9 }}"}))])], "x".into()));
    assert_eq!(kinds(&rendering), [FailureKind::Unsupported]);
    assert_eq!((rendering.missing.len(), rendering.objects.len()), (1, 8));
}

#[test]
fn only_the_patches_before_an_external_one_are_applied() {
    let (external, failing) = (
        json!({"name": "e", "external": {"generatePatchesExtension": "e"}}),
        patch(vec![add("a/b", json!({"variable": "v"}))]),
    );
    let before = render(&change(&[failing.clone(), external.clone()], "x".into()));
    assert_eq!(kinds(&before), [FailureKind::MissingPath, FailureKind::ExternalPatch]);
    let after = render(&change(&[external, failing], "x".into()));
    assert_eq!((kinds(&after), after.objects.len()), (vec![FailureKind::ExternalPatch], 0));
}

#[test]
fn a_value_that_is_filled_in_later_passes_through_but_decides_nothing() {
    let render = |template: &str| {
        let (class, topology) = inputs(&change(&[patch(vec![add("a", json!({"template": template}))])], "${V}".into()));
        kinds(&class.render(&topology.with_unknown_values(|text| text.contains("${"))))
    };
    assert_eq!(render("image-{{ .v }}"), []);
    assert_eq!(render(r#"{{ semverCompare ">= 1.30" .v }}"#), [FailureKind::UnknownValue]);
    assert_eq!(render(r#"{{ if eq .v "a" }}1{{ end }}"#), [FailureKind::UnknownValue]);
    assert_eq!(render("{{ upper .absent }}"), [FailureKind::TemplateError]);
}

#[test]
fn no_failure_repeats_a_value() {
    for template in ["{{ .v.a }}", "a: b: {{ .v }}", "*{{ .v }}", "{{ fail .v }}", "{{ semver .v }}"] {
        let rendering = render(&change(&[patch(vec![add("a", json!({"template": template}))])], "Zq7secret".into()));
        let [failure] = &rendering.failures[..] else { panic!("{template}: {:?}", rendering.failures) };
        assert!(!failure.to_string().contains("Zq7"), "{failure}");
    }
}
