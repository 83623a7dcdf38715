//! Renders a Cluster's topology from its ClusterClass, and runs the other policies' rules on the result.

mod aliases;
mod class;
mod fleet;
mod listed;
mod objects;
mod outcome;
mod redact;
mod rules;
mod trace;

use capi_engine::{Composition, Policy};
use capi_model::Kind;

/// The policy.
pub static POLICY: Policy = Policy {
    name: "cluster-topology",
    summary: "Renders a Cluster from its ClusterClass, and refuses a Cluster or a class change whose result fails.",
    rule_sets: &[&RENDERING, &rules::class::RULES],
    judges: |kind| kind == Kind::CLUSTER || kind == Kind::CLUSTER_CLASS,
    looks_up: Some(masks),
    ..Policy::DEFAULTS
};

capi_engine::export_policy!(POLICY);

/// machinepool-bootstrap and deletion-guard are not here, because they judge changes to objects that exist.
static RENDERING: Composition<outcome::Outcome<'static>> = Composition {
    rules: &[
        rules::patches::UNSET_VARIABLE,
        rules::patches::TEMPLATE_ERROR,
        rules::patches::MISSING_PATCH_PATH,
        rules::patches::INVALID_PATCH,
        rules::refusal::REFUSED_OBJECT,
        rules::inputs::MISSING_TEMPLATE,
        rules::inputs::UNKNOWN_CLASS,
        rules::inputs::UNKNOWN_WORKER_CLASS,
        rules::inputs::UNKNOWN_VARIABLE,
        rules::inputs::MISSING_VARIABLE,
        rules::inputs::INVALID_VARIABLE,
        rules::version::TOPOLOGY_VERSION_STEP,
        rules::remarks::MISPRINTED_VALUE,
        rules::remarks::MISSHAPEN_VALUE,
        rules::remarks::OVERWRITTEN_CONTENT,
        rules::remarks::UNDONE_PATCH,
        rules::limits::UNRENDERED_TOPOLOGY,
        rules::limits::UNCHECKED_CLUSTERS,
    ],
    policies: &[
        &provider_id::POLICY,
        &bootstrap_format::POLICY,
        &kubeadm_config::POLICY,
        &machine_image::POLICY,
        &cluster_wiring::POLICY,
        &provider_config::POLICY,
    ],
};

fn masks(kind: Kind) -> Vec<String> {
    let masks: &[&str] = if kind == Kind::CLUSTER {
        &[
            "spec.clusterNetwork",
            "spec.topology",
            "status.controlPlaneReady",
            "status.initialization.controlPlaneInitialized",
        ]
    } else if kind.is_template() || kind.is_class_only() {
        &["spec"]
    } else {
        &[]
    };
    masks.iter().map(|mask| (*mask).into()).collect()
}
