//! Checks selectors, references, autoscaler bounds, address ranges and versions.

mod network;
mod rules;

use capi_engine::Policy;
use capi_model::infrastructure::network_masks;
use capi_model::{Cluster, Kind, MachineGroup, Role, control_plane_version, kubeadm, masks_of, talos};

/// The policy.
pub static POLICY: Policy = Policy {
    name: "cluster-wiring",
    summary: "Refuses selectors, references, autoscaler bounds and address ranges that are accepted and then do harm.",
    rule_sets: &[
        &rules::selector::RULES,
        &rules::reference_kind::RULES,
        &rules::autoscaler::RULES,
        &rules::ranges::RULES,
        &rules::live_cluster::RULES,
        &rules::versions::RULES,
        &rules::talos::RULES,
    ],
    settings: &[rules::ranges::RESERVED_CIDRS],
    judges: |kind| kind.role == Role::Cluster || MachineGroup::fits(kind) || talos::Config::fits(kind),
    looks_up: Some(masks),
    watched_annotations: &[rules::autoscaler::MIN_SIZE, rules::autoscaler::MAX_SIZE],
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);

fn masks(kind: Kind) -> Vec<String> {
    match kind.role {
        Role::Cluster => Cluster::reference_masks(),
        Role::ControlPlane => {
            masks_of(kind, |object| _ = (control_plane_version(object), kubeadm::Network::of(object)))
        }
        _ => network_masks(kind),
    }
}
