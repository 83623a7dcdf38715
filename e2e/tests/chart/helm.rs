//! Running Helm with no cluster, and reading what it renders.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use capi_cases::parse_documents;
use capi_e2e::chart;
use capi_e2e::program::{self, Ran, run};
use serde_json::Value;

/// Runs Helm on a chart. The values come after any file in the arguments, and so override it.
pub(crate) fn helm(arguments: &[&str], chart: &Path, values: &str) -> Result<Ran> {
    program::require(&["helm"])?;
    let home = tempfile::TempDir::new()?;
    run(program::isolated("helm", home.path()).args(arguments).arg(chart).args(["--values", "-"]), values)
}

pub(crate) fn template(values: &str, options: &[&str]) -> Result<Ran> {
    helm(&[&["template"], options].concat(), &chart::folder(), values)
}

pub(crate) fn render(values: &str, options: &[&str]) -> Result<Vec<Value>> {
    parse_documents(&template(values, options)?.ok()?)
}

/// What an install prints at its end.
pub(crate) fn notes(values: &str, options: &[&str]) -> Result<String> {
    let arguments = [&["install", "capi-policies", "--dry-run=client", "--output=json"], options].concat();
    let release: Value = serde_json::from_str(&helm(&arguments, &chart::folder(), values)?.ok()?)?;
    Ok(release["info"]["notes"].as_str().context("there are no notes")?.into())
}

/// Checks settings against the JSON Schema in a file, with Helm as the validator.
pub(crate) fn validate(settings: &Value, schema: &Path) -> Result<()> {
    let chart = tempfile::TempDir::new()?;
    fs::write(chart.path().join("Chart.yaml"), "{apiVersion: v2, name: validator, version: 1.0.0}")?;
    fs::copy(schema, chart.path().join("values.schema.json"))?;
    helm(&["template"], chart.path(), &settings.to_string())?.ok().map(drop).context(schema.display().to_string())
}

/// The name and the `spec` of each rendered policy.
pub(crate) fn specs(objects: &[Value]) -> impl Iterator<Item = (&str, &Value)> {
    let policies = objects.iter().filter(|object| object["kind"] == "ClusterAdmissionPolicy");
    policies.filter_map(|policy| {
        Some((policy["metadata"]["name"].as_str()?.strip_prefix("capi-policies-")?, &policy["spec"]))
    })
}

pub(crate) fn spec<'a>(objects: &'a [Value], policy: &str) -> Result<&'a Value> {
    let found = specs(objects).find(|(name, _)| *name == policy);
    Ok(found.with_context(|| format!("{policy} is not rendered"))?.1)
}

pub(crate) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Each resource that a policy's rules name, as `resource.version.group`.
pub(crate) fn resources(spec: &Value) -> BTreeSet<String> {
    let name = |rule: &Value, resource| {
        format!("{resource}.{}.{}", rule["apiVersions"][0], rule["apiGroups"][0]).replace('"', "")
    };
    items(&spec["rules"])
        .flat_map(|rule| items(&rule["resources"]).map(move |resource| name(rule, resource.clone())))
        .collect()
}
