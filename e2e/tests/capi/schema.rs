//! The table of fields, compared with a real API server and Cluster API's own webhooks.

use anyhow::{Context, Result, ensure};
use capi_cases::{read_documents, root};
use capi_e2e::api_server::ApiServer;
use capi_schema::{Step, kinds, refusals};
use serde_json::json;

use crate::workload::UNGUARDED;

/// Each case of `capi-schema` is refused if and only if we say so, and for a field that we name.
pub(crate) fn refusals_are_real(server: &ApiServer) -> Result<()> {
    let namespace =
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "schema", "labels": {UNGUARDED: "true"}}});
    server.send("create", &[namespace])?.ok()?;
    let cases = read_documents(&root().join("shared/schema/tests/cases.yaml"))?.remove(0);
    let mut disagreements = Vec::new();
    for case in cases.as_array().filter(|cases| !cases.is_empty()).context("there are no cases")? {
        let version = case["version"].as_str().unwrap_or("v1beta2");
        let (api_version, kind) = kinds()
            .find(|(api_version, kind)| case["kind"] == *kind && api_version.ends_with(version))
            .context("the table lacks a case's kind")?;
        let object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": case["spec"]});
        let ours = refusals(&object);
        // kubectl has a validation of its own, which knows nothing of webhooks and which controllers do not use.
        let ran = server.send("apply --server-side --dry-run=server --validate=false --namespace schema", &[object])?;
        // A webhook may blame the parent of the field that we blame, or its sibling.
        let mut last_keys = ours.iter().flat_map(|refusal| refusal.path.iter().skip(1).rev().take(3));
        let names_a_field = last_keys.any(|step| matches!(step, Step::Key(key) if ran.stderr.contains(key)));
        if ran.succeeded != ours.is_empty() || !(ran.succeeded || names_a_field) {
            disagreements.push(format!("{}: we say {ours:?}, and kubectl says {:?}", case["name"], ran.stderr));
        }
    }
    ensure!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    Ok(())
}
