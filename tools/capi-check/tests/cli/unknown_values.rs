//! No rule denies on the strength of a value that it cannot know.

use std::collections::{BTreeSet, HashSet};

use capi_cases::{all_cases, parse_documents};
use serde_json::{Value, json};

use crate::Folder;
use crate::variables::CIPHERTEXT;

/// The JSON pointers of the values in a value, at any depth, and its own.
fn pointers(value: &Value, pointer: String) -> Vec<String> {
    let step = |key: &str| format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
    let below = match value {
        Value::Object(members) => members.iter().flat_map(|(key, member)| pointers(member, step(key))).collect(),
        Value::Array(items) => (0..).zip(items).flat_map(|(at, item)| pointers(item, step(&format!("{at}")))).collect(),
        _ => Vec::new(),
    };
    [below, vec![pointer]].concat()
}

/// Some objects in a namespace of their own, as one line of JSON.
struct Scene {
    line: String,
    name: String,
    /// The number of the scene that has no unknown value.
    unchanged: usize,
}

impl Scene {
    fn new(objects: &Value, number: usize, unchanged: usize, name: String) -> Self {
        let mut objects = objects.clone();
        for object in objects.as_array_mut().into_iter().flatten() {
            object["metadata"]["namespace"] = format!("scene{number}").into();
        }
        Self { line: objects.to_string(), name, unchanged }
    }
}

/// Each rule's passing example, once for each of its values, mappings and lists, with that one made unknown.
#[test]
fn an_unknown_value_brings_no_denial() {
    let (mut scenes, mut seen) = (Vec::new(), HashSet::new());
    for case in all_cases().unwrap().iter().filter_map(|case| case.passing.as_ref()) {
        let objects = json!(Vec::from_iter(case.cluster.objects().iter().chain(&case.object)));
        // Nobody makes a variable of the names that a class gives its own parts.
        let is_in_spec = |pointer: &String| {
            let object = pointer.split('/').nth(1).and_then(|index| objects.get(index.parse::<usize>().ok()?));
            let is_declaration = object
                .is_some_and(|object| object["kind"] == "ClusterClass" || object["spec"]["topology"].is_object())
                && (pointer.ends_with("/name") || pointer.ends_with("/class"));
            pointer.split('/').nth(2) == Some("spec") && !is_declaration
        };
        if objects.to_string().contains("\"namespace\"") || !seen.insert(objects.to_string()) {
            continue;
        }
        let unchanged = scenes.len();
        scenes.push(Scene::new(&objects, unchanged, unchanged, case.name.clone()));
        for pointer in pointers(&objects, String::new()).into_iter().filter(is_in_spec) {
            // The two differ only in commands, files and kubeadm's configurations.
            let is_for_the_node = ["Commands", "Configuration", "/files"].iter().any(|key| pointer.contains(key));
            // SOPS encrypts each scalar by itself.
            let is_scalar = objects.pointer(&pointer).is_some_and(|value| !value.is_object() && !value.is_array());
            let unknowns = if is_for_the_node && is_scalar { &["${value}", CIPHERTEXT][..] } else { &["${value}"] };
            for unknown in unknowns {
                let mut objects = objects.clone();
                *objects.pointer_mut(&pointer).unwrap() = (*unknown).into();
                let name = format!("{}: {unknown:.8} at {pointer}", case.name);
                scenes.push(Scene::new(&objects, scenes.len(), unchanged, name));
            }
        }
    }
    let folder = Folder::with(&[("a.json", Vec::from_iter(scenes.iter().map(|scene| &*scene.line)).join("\n"))]);
    let result = folder.json(&["a.json", "--preview"]);
    assert!(scenes.len() > 1000 && result["errors"] == json!([]), "{}", result["errors"]);
    let findings = result["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] == "deny");
    // The examples leave fields out, which counts only if another scene in the file is a whole cluster.
    let findings = findings.filter(|finding| {
        finding["rule"] != "refused-value" || !finding["message"].as_str().unwrap().contains("is required")
    });
    let denials: BTreeSet<_> = findings
        .map(|finding| (finding["line"].as_u64().unwrap() as usize - 1, finding["rule"].as_str().unwrap()))
        .collect();
    let for_the_node = ["ignition-idiom", "invalid-kubeadm-value", "unsubstituted-variable"];
    let brought = denials.iter().map(|(number, rule)| (&scenes[*number], rule)).filter(|(scene, rule)| {
        let is_for_the_node = scene.name.contains("${") && for_the_node.contains(rule);
        !is_for_the_node && !denials.contains(&(scene.unchanged, rule))
    });
    let brought: Vec<_> = brought.map(|(scene, rule)| format!("{rule} in {}", scene.name)).collect();
    assert!(brought.is_empty(), "{}", brought.join("\n"));
}

/// A class whose one faulty flag a patch removes, and a Cluster of it.
#[cfg(test)]
fn topology() -> Value {
    let mut objects = parse_documents(include_str!("class.yaml")).unwrap();
    objects[0]["spec"]["patches"][0]["definitions"][0]["jsonPatches"][0] = json!({
        "op": "remove",
        "path": "/spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/1",
    });
    let flags = "/spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs";
    objects[3].pointer_mut(flags).unwrap().as_array_mut().unwrap().push(json!({"name": "--v", "value": "2"}));
    let server = &mut objects[2]["spec"]["template"]["spec"]["kubeadmConfigSpec"]["clusterConfiguration"]["apiServer"];
    server["extraArgs"] = json!([{"name": "v", "value": "2"}]);
    objects.push(json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "Cluster",
        "metadata": {"name": "prod"},
        "spec": {"clusterNetwork": {"pods": {"cidrBlocks": ["10.0.0.0/16"]}}, "topology": {
            "classRef": {"name": "standard"},
            "version": "v1.33.4",
            "controlPlane": {"replicas": 3},
            "variables": [{"name": "flag", "value": {"name": "max-pods", "value": "60"}}],
            "workers": {"machineDeployments": [{"class": "worker", "name": "general"}]},
        }},
    }));
    objects.into()
}

#[test]
fn no_part_of_a_class_or_its_cluster_is_denied_for_being_a_variable() {
    let objects = topology();
    let is_part = |pointer: &String| {
        let value = objects.pointer(pointer).unwrap();
        pointer.split('/').nth(2) == Some("spec") && (value.is_object() || value.is_array())
    };
    let mut scenes = vec![Scene::new(&objects, 0, 0, "no variable".into())];
    for pointer in pointers(&objects, String::new()).into_iter().filter(is_part) {
        let mut objects = objects.clone();
        *objects.pointer_mut(&pointer).unwrap() = "${value}".into();
        scenes.push(Scene::new(&objects, scenes.len(), 0, pointer));
    }
    let folder = Folder::with(&[("a.json", Vec::from_iter(scenes.iter().map(|scene| &*scene.line)).join("\n"))]);
    let findings = folder.findings(&["a.json", "--preview"]);
    let denials = findings.iter().filter(|finding| finding.starts_with("deny"));
    let scene = |finding: &str| &scenes[finding.rsplit(':').next().unwrap().parse::<usize>().unwrap() - 1].name;
    assert!(scenes.len() > 60);
    assert_eq!(Vec::from_iter(denials.map(|finding| (finding, scene(finding)))), []);
}

#[test]
fn a_mapping_that_is_a_variable_hides_no_fault_that_is_apart_from_it() {
    for pointer in ["/0/spec/controlPlane/machineInfrastructure", "/5/spec/clusterNetwork/pods/cidrBlocks"] {
        let mut objects = topology();
        objects[5]["spec"]["topology"]["variables"][0]["value"]["name"] = "maxPods".into();
        *objects.pointer_mut(pointer).unwrap() = "${value}".into();
        let findings = Folder::with(&[("a.json", objects.to_string())]).findings(&["a.json", "--preview"]);
        assert_eq!(findings, ["deny unknown-flag a.json:1"], "{pointer}");
    }
}
