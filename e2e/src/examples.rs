//! The manifests in `examples/`, as the requests that applying them would make.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use capi_cases::{Case, Cluster, read_documents, root, yaml_files};
use serde_json::Value;

/// A file in `examples/manifests`, with its earlier revision in `examples/before` if it has one.
pub struct Example {
    /// The file's name, without its extension.
    pub name: String,
    /// Its first comment.
    pub title: String,
    /// One case for each changed object and each policy that judges its kind.
    pub cases: Vec<Case>,
}

/// Every example.
pub fn all() -> Result<Vec<Example>> {
    let (manifests, before) = (root().join("examples/manifests"), root().join("examples/before"));
    let mut examples = Vec::new();
    for file in yaml_files(&manifests)? {
        let earlier = before.join(file.strip_prefix(&manifests)?);
        let stored = if earlier.exists() { read_documents(&earlier)? } else { Vec::new() };
        examples.push(Example {
            name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            title: fs::read_to_string(&file)?.lines().next().unwrap_or_default().trim_start_matches("# ").into(),
            cases: apply(stored, read_documents(&file)?),
        });
    }
    Ok(examples)
}

/// Applies objects in order, and then prunes the stored ones that were not among them.
fn apply(mut stored: Vec<Value>, objects: Vec<Value>) -> Vec<Case> {
    let identity = |object: &Value| format!("{} {}", object["kind"], object["metadata"]["name"]);
    let applied: BTreeSet<_> = objects.iter().map(identity).collect();
    let mut cases = Vec::new();
    for object in objects {
        let old = stored.iter().position(|old| identity(old) == identity(&object)).map(|index| stored.remove(index));
        cases.extend(for_each_policy(Some(&object), old.as_ref(), &stored));
        stored.push(object);
    }
    for pruned in stored.iter().filter(|old| !applied.contains(&identity(old))) {
        cases.extend(for_each_policy(None, Some(pruned), &stored));
    }
    cases
}

fn for_each_policy(object: Option<&Value>, old: Option<&Value>, stored: &[Value]) -> Vec<Case> {
    let Some(subject) = object.or(old) else { return Vec::new() };
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let policies = capi_catalog::policies().filter(|policy| policy.kinds().any(|kind| subject["kind"] == kind.name));
    let case = |policy: &capi_engine::Policy| Case {
        name: format!("{}/{}", text(&subject["kind"]), text(&subject["metadata"]["name"])),
        policy: policy.name.into(),
        object: object.cloned(),
        old_object: old.cloned(),
        cluster: Cluster::Objects(stored.to_vec()),
        ..Case::default()
    };
    policies.map(case).collect()
}
