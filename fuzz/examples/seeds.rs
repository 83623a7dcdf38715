//! Writes the cases to `fuzz/corpus`, as the fuzz targets' first inputs.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use capi_cases::{all_cases, read_documents, root, yaml_files};
use serde_json::Value;

fn main() -> Result<()> {
    let (cases, mut texts) = (all_cases()?, BTreeSet::new());
    cases.iter().flat_map(|case| &case.object).for_each(|object| collect_texts(object, &mut texts));
    let requests = cases.iter().map(|case| match case.cluster.objects().first() {
        Some(answer) => [case.payload(), answer.to_string().into_bytes()].join(&0),
        None => case.payload(),
    });
    let settings = cases.iter().flat_map(|case| &case.settings).map(|settings| settings.to_string().into_bytes());
    let manifests =
        yaml_files(&root().join("examples/manifests"))?.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    write("request", requests)?;
    write("template", templates()?.into_iter())?;
    write("topology", topology_changes()?.into_iter())?;
    write("user_data", texts.iter().cloned())?;
    write("values", texts.iter().cloned().chain(settings))?;
    write("manifest", manifests.into_iter().chain(texts).chain(cases.iter().take(20).map(|case| case.payload())))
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
