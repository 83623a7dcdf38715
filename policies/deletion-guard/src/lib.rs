//! Protects Clusters from deletion, and from deletion in an order that strands machines.

mod deletion;
mod rules;

use capi_engine::{Operation, Policy};
use capi_model::{Cluster, Role, control_plane_version, masks_of};

/// The policy.
pub static POLICY: Policy = Policy {
    name: "deletion-guard",
    summary: "Refuses to delete a protected Cluster or its parts, and warns of deletion in an order that strands \
              machines.",
    rule_sets: &[&rules::RULES],
    operations: &[Operation::Delete],
    judges: |kind| matches!(kind.role, Role::Cluster | Role::ControlPlane | Role::InfraCluster),
    looks_up: Some(|kind| match kind.role {
        Role::Cluster => Cluster::reference_masks(),
        // Only its existence matters, but no mask at all would bring everything.
        Role::ControlPlane if kind.is_kubeadm() => masks_of(kind, |object| _ = control_plane_version(object)),
        _ => Vec::new(),
    }),
    ..Policy::DEFAULTS
};

capi_engine::export_policy!(POLICY);
