//! A policy's `metadata.yml`.

use std::collections::BTreeMap;

use capi_engine::{Operation, Policy};
use serde_json::{Value, json};

use crate::release::{LICENSE, REPOSITORY, Release, VERSION};

/// The first release with field masks, which keep look-ups from seeing secrets.
const MINIMUM_KUBEWARDEN: &str = "1.33.0";

pub(crate) fn metadata(policy: &Policy, release: &Release) -> Value {
    json!({
        "rules": rules(policy),
        "mutating": policy.is_mutating(),
        "backgroundAudit": is_audited(policy),
        "executionMode": "kubewarden-wapc",
        "policyType": "kubernetes",
        "minimumKubewardenVersion": MINIMUM_KUBEWARDEN,
        "contextAwareResources": grants(policy),
        "hostCapabilities": host_capabilities(policy),
        "annotations": {
            "io.artifacthub.displayName": display_name(policy),
            "io.artifacthub.keywords": keywords(policy).join(", "),
            "io.artifacthub.resources": resources(policy),
            "io.kubewarden.policy.category": "Cluster API",
            "io.kubewarden.policy.description": policy.summary,
            "io.kubewarden.policy.license": LICENSE,
            "io.kubewarden.policy.ociUrl": release.image(policy),
            "io.kubewarden.policy.severity": "high",
            "io.kubewarden.policy.source": REPOSITORY,
            "io.kubewarden.policy.title": policy.name,
            "io.kubewarden.policy.url": REPOSITORY,
            "io.kubewarden.policy.version": VERSION,
        },
    })
}

fn host_capabilities(policy: &Policy) -> Vec<&'static str> {
    let get = policy.looks_up.map(|_| "kubernetes/get_resource");
    get.into_iter().chain(policy.lists().next().map(|_| "kubernetes/list_resources_all")).collect()
}

/// Which providers a cluster has is not known here. The audit scanner passes over a rule with a wildcard, whereas a
/// rule for an absent CRD would make it skip the whole policy. The chart names exact versions.
pub(super) fn rules(policy: &Policy) -> Value {
    let mut resources = BTreeMap::<_, Vec<_>>::new();
    for kind in policy.kinds() {
        let versions = if kind.is_built_in() { kind.versions() } else { &["*"] };
        resources.entry((!kind.is_built_in(), kind.group(), versions)).or_default().push(kind.plural());
    }
    let rule = |((_, group, versions), resources)| {
        json!({
            "apiGroups": [group],
            "apiVersions": versions,
            "resources": resources,
            "operations": operations(policy),
        })
    };
    resources.into_iter().map(rule).collect()
}

pub(super) fn grants(policy: &Policy) -> Value {
    let versions = policy.grants().flat_map(|kind| kind.versions().iter().map(move |version| (kind, version)));
    versions
        .map(|(kind, version)| json!({"apiVersion": format!("{}/{version}", kind.group()), "kind": kind.name}))
        .collect()
}

pub(super) fn operations(policy: &Policy) -> Vec<String> {
    policy.operations.iter().map(|operation| format!("{operation:?}").to_uppercase()).collect()
}

/// The scanner replays objects as CREATE.
pub(super) fn is_audited(policy: &Policy) -> bool {
    policy.operations.contains(&Operation::Create)
}

pub(super) fn display_name(policy: &Policy) -> String {
    format!("Cluster API: {}", policy.name)
}

pub(super) fn keywords(policy: &Policy) -> [&'static str; 3] {
    ["cluster-api", "capi", policy.name]
}

pub(super) fn resources(policy: &Policy) -> String {
    let mut names: Vec<_> = policy.kinds().map(|kind| kind.name).collect();
    names.sort_unstable();
    names.dedup();
    names.join(",")
}
