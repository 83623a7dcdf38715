//! Refuses the fields, flags and labels that a Kubernetes version drops or refuses.

mod editors;
pub mod facts;
mod rules;
mod setup;

use capi_engine::Policy;
use capi_model::{Kind, MachineGroup, Role, kubeadm};

/// The policy.
pub static POLICY: Policy = Policy {
    name: "kubeadm-config",
    summary: "Refuses kubeadm flags, gates and labels that stop a component on the Kubernetes version in use.",
    rule_sets: &[
        &rules::flags::RULES,
        &rules::node_label::RULES,
        &rules::fields::RULES,
        &rules::static_pods::RULES,
        &rules::version::RULES,
    ],
    settings: &[setup::KUBERNETES_VERSION, rules::fields::ALLOWED_IMAGE_PULL_POLICIES],
    judges: |kind| {
        kind.is_kubeadm() || matches!(kind.role, Role::Machine | Role::MachineDeployment | Role::MachinePool)
    },
    looks_up: Some(masks),
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);

fn masks(kind: Kind) -> Vec<String> {
    match kind.role {
        Role::MachineDeployment | Role::MachinePool => MachineGroup::masks(kind),
        Role::BootstrapConfig | Role::BootstrapTemplate if kind.is_kubeadm() => kubeadm::Settings::worker_masks(kind),
        _ => Vec::new(),
    }
}
