//! Writes the cases to `fuzz/corpus`, as the fuzz targets' first inputs.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, anyhow};
use capi_cases::{Case, all_cases, parse_documents, read_documents, root, yaml_files};
use capi_engine::offline::{self, Manifest};
use capi_engine::{LookupError, ObjectSource, Query, Settings};
use capi_model::{Kind, RawObject};
// An instrumented build calls into libFuzzer.
use libfuzzer_sys as _;
use serde_json::{Value, json};

/// What the `checker` target reads beside the manifests, in the order of its parts.
const BESIDE_MANIFESTS: [&str; 4] = [
    "exclude: ['*.json', '!/a/**/b', 'old/']\nvars: {name: tern, version: v1.33.4, list: '[a, 1]'}\npreview: true\n",
    "namespace: fleet\nnamePrefix: a-\nresources: [a.yaml, ../old]\npatchesStrategicMerge: [b.yaml]\npatches:\n\
     - target: {kind: Cluster}\n  patch: '[{op: add, path: /spec/paused, value: true}]'\n",
    "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata:\n  name: {{ .Values.name }}\n",
    "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: ${name^}-${other:=a}}\n\
     spec: {topology: {version: \"${version%.*}.${#name}\", variables: ${list//a/b}, class: ${name:1:2}}}\n",
];

fn main() -> Result<()> {
    let (cases, sets, mut texts) = (all_cases()?, sets()?, BTreeSet::new());
    cases.iter().flat_map(|case| &case.object).for_each(|object| collect_texts(object, &mut texts));
    let requests = cases.iter().map(|case| match case.cluster.objects().first() {
        Some(answer) => [case.payload(), answer.to_string().into_bytes()].join(&0),
        None => case.payload(),
    });
    let settings = cases.iter().flat_map(|case| &case.settings).map(|settings| settings.to_string().into_bytes());
    let examples = yaml_files(&root().join("examples/manifests"))?;
    let examples = examples.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    let manifests = cases.iter().filter(|case| case.rule.is_some()).map(as_yaml);
    let manifests = Vec::from_iter(manifests.chain(examples).chain(sets.iter().cloned()));
    let repairable = cases
        .iter()
        .filter(|case| has_repair(case) == Some(true))
        .flat_map(|case| [as_yaml(case), as_yaml(case).replace('\n', " # a\r\n"), format!("{:#}", json!(case.object))]);
    let objects = cases.iter().map(|case| json!([case.object, case.old_object, case.cluster.objects()]));
    let objects = objects.chain(sets.iter().filter_map(|set| Some(json!([null, null, parse_documents(set).ok()?]))));

    write("cases", objects.map(|objects| objects.to_string().into_bytes()))?;
    write("checker", manifests.iter().enumerate().map(folder).chain(sets.iter().flat_map(|set| lists(set))))?;
    write("fix", repairable.chain(sets).map(String::into_bytes))?;
    write("manifest", manifests.iter().cloned().map(String::into_bytes).chain(texts.iter().cloned()))?;
    write("request", requests)?;
    write("template", templates()?.into_iter())?;
    write("topology", topology_changes()?.into_iter())?;
    write("user_data", texts.iter().cloned())?;
    write("values", texts.iter().cloned().chain(settings))
}

/// The manifests of the whole-set rules' cases.
fn sets() -> Result<Vec<String>> {
    let cases = capi_whole_set::cases::all().map_err(|error| anyhow!(error))?;
    cases.iter().map(|case| case.text().map_err(|error| anyhow!(error))).collect()
}

fn as_yaml(case: &Case) -> String {
    let objects = case.object.iter().chain(case.cluster.objects());
    Vec::from_iter(objects.flat_map(yaml_serde::to_string)).join("---\n")
}

/// An input of the `checker` target. The number chooses the command, and what is beside the manifests.
fn folder((number, manifests): (usize, &String)) -> Vec<u8> {
    let [options, kustomization, template, variables] = BESIDE_MANIFESTS;
    let parts = match number % 5 {
        0 => vec![manifests, options, variables],
        1 => vec![manifests, "", template, kustomization],
        2 => vec![manifests, options, manifests, kustomization, manifests],
        _ => vec![manifests.as_str()],
    };
    [&[number as u8], parts.join("\x0c").as_bytes()].concat()
}

/// Inputs of the `checker` target that hold these manifests as one list, in YAML and in JSON.
fn lists(manifests: &str) -> [Vec<u8>; 2] {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": parse_documents(manifests).unwrap_or_default()});
    [yaml_serde::to_string(&list).unwrap_or_default(), list.to_string()]
        .map(|text| [&[u8::MAX], text.as_bytes()].concat())
}

fn has_repair(case: &Case) -> Option<bool> {
    struct Nothing;
    impl ObjectSource for Nothing {
        fn get(&self, _: &Query<'_>) -> Result<String, LookupError> {
            Err(LookupError::NotFound)
        }
    }
    let (object, policy) = (case.object.as_ref()?, case.declaration().ok()?);
    let ((group, version), text) = (object["apiVersion"].as_str()?.split_once('/')?, object.to_string());
    let (kind, raw) = (Kind::find(group, object["kind"].as_str()?)?, RawObject::parse(&text)?);
    let manifest = Manifest { kind, version, namespace: "default", raw: &raw, revision: &Nothing };
    let verdict = offline::created(policy, &Settings::parse(policy, "{}").ok()?, manifest);
    Some(verdict.reports.iter().any(|report| !report.edits().is_empty()))
}

/// The lines of the Go template cases, without their results, which are indented.
fn templates() -> Result<Vec<Vec<u8>>> {
    let mut templates = Vec::new();
    for entry in fs::read_dir(root().join("shared/gotemplate/tests/cases"))? {
        let text = fs::read_to_string(entry?.path())?;
        templates.extend(text.lines().filter(|line| !line.starts_with([' ', '#'])).map(Vec::from));
    }
    Ok(templates)
}

/// What each of the renderer's cases changes in its base.
fn topology_changes() -> Result<Vec<Vec<u8>>> {
    let mut changes = Vec::new();
    for file in yaml_files(&root().join("shared/topology/tests/render"))? {
        let documents = read_documents(&file)?;
        let cases = documents.iter().filter_map(Value::as_array).flatten();
        changes.extend(cases.map(|case| case["change"].to_string().into_bytes()));
    }
    Ok(changes)
}

fn collect_texts(value: &Value, texts: &mut BTreeSet<Vec<u8>>) {
    match value {
        Value::String(text) => drop(texts.insert(text.clone().into_bytes())),
        Value::Array(items) => items.iter().for_each(|item| collect_texts(item, texts)),
        Value::Object(members) => members.values().for_each(|member| collect_texts(member, texts)),
        _ => {}
    }
}

fn write(target: &str, seeds: impl Iterator<Item = Vec<u8>>) -> Result<()> {
    let folder = root().join("fuzz/corpus").join(target);
    fs::create_dir_all(&folder)?;
    seeds.enumerate().try_for_each(|(index, seed)| Ok(fs::write(folder.join(format!("seed-{index}")), seed)?))
}
