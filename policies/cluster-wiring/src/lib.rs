//! Checks selectors, references, autoscaler bounds, address ranges and versions.

mod control_plane;
mod network;
mod rules;

use capi_engine::Policy;
use capi_model::infrastructure::network_masks;
use capi_model::{Cluster, Kind, MachineGroup, Role, control_plane_version, masks_of, talos};

use crate::control_plane::KubeadmControlPlane;

/// The policy.
pub static POLICY: Policy = Policy {
    name: "cluster-wiring",
    summary: "Refuses selectors, references, autoscaler bounds and address ranges that are accepted and then do harm.",
    rule_sets: &[
        &rules::selector::RULES,
        &rules::reference_kind::RULES,
        &rules::autoscaler::RULES,
        &rules::autoscaler_annotations::RULES,
        &rules::scale_from_zero::RULES,
        &rules::dropped_replicas::RULES,
        &rules::labels::RULES,
        &rules::host_names::RULES,
        &rules::ranges::RULES,
        &rules::cluster_dns::RULES,
        &rules::node_ranges::RULES,
        &rules::pod_capacity::RULES,
        &rules::live_cluster::RULES,
        &rules::versions::RULES,
        &rules::talos::RULES,
    ],
    settings: &[rules::ranges::RESERVED_CIDRS],
    judges: |kind| kind.role == Role::Cluster || MachineGroup::fits(kind) || talos::Config::fits(kind),
    looks_up: Some(masks),
    watched_annotations: &rules::autoscaler_annotations::WATCHED,
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);

fn masks(kind: Kind) -> Vec<String> {
    match kind.role {
        Role::Cluster => [Cluster::reference_masks(), network::masks()].concat(),
        Role::ControlPlane => {
            masks_of(kind, |object| _ = (control_plane_version(object), KubeadmControlPlane::of(object)))
        }
        Role::BootstrapConfig | Role::BootstrapTemplate if kind.is_kubeadm() => {
            masks_of(kind, |object| _ = rules::scale_from_zero::Registration::of(object))
        }
        _ => network_masks(kind),
    }
}
