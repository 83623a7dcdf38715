//! No rule denies on the strength of a value that it cannot know.

use std::collections::{BTreeSet, HashSet};

use capi_cases::all_cases;
use serde_json::{Value, json};

use crate::Folder;
use crate::variables::CIPHERTEXT;

/// The JSON pointers of the scalars in a value.
fn scalars(value: &Value, pointer: String) -> Vec<String> {
    let step = |key: &str| format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
    match value {
        Value::Object(members) => members.iter().flat_map(|(key, member)| scalars(member, step(key))).collect(),
        Value::Array(items) => (0..).zip(items).flat_map(|(at, item)| scalars(item, step(&format!("{at}")))).collect(),
        _ => vec![pointer],
    }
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

/// Each rule's passing example, once for each of its values, with that value made unknown.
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
        for pointer in scalars(&objects, String::new()).into_iter().filter(is_in_spec) {
            // The two differ only in commands, files and kubeadm's configurations.
            let is_for_the_node = ["Commands", "Configuration", "/files"].iter().any(|key| pointer.contains(key));
            let unknowns = if is_for_the_node { &["${value}", CIPHERTEXT][..] } else { &["${value}"] };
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
    let findings = findings.filter(|finding| !finding["message"].as_str().unwrap().contains("is required"));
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
