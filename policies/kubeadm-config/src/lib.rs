//! Refuses the fields, flags and labels that a Kubernetes version drops or refuses.

mod editors;
pub mod facts;
mod gates;
mod go_values;
mod kubelet_configuration;
mod own;
mod programs;
mod rules;
mod setup;
mod syntax;
mod target;

use capi_engine::Policy;
use capi_model::flags::Program;
use capi_model::{Kind, MachineGroup, Role, kubeadm, masks_of};

/// The policy.
pub static POLICY: Policy = Policy {
    name: "kubeadm-config",
    summary: "Refuses kubeadm flags, gates and labels that stop a component on the Kubernetes version in use.",
    rule_sets: &[&rules::flags::RULES, &rules::OnSettings, &rules::version::RULES],
    settings: &[setup::KUBERNETES_VERSION, rules::fields::ALLOWED_IMAGE_PULL_POLICIES],
    judges: |kind| {
        Program::fits(kind) || matches!(kind.role, Role::Machine | Role::MachineDeployment | Role::MachinePool)
    },
    looks_up: Some(masks),
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);

fn masks(kind: Kind) -> Vec<String> {
    match kind.role {
        Role::MachineDeployment | Role::MachinePool => masks_of(kind, |object| {
            _ = MachineGroup::of(object).map(|machines| (machines.cluster_ref(), machines.replicas()))
        }),
        Role::BootstrapConfig | Role::BootstrapTemplate if kind.is_kubeadm() => kubeadm::Settings::worker_masks(kind),
        Role::BootstrapConfig | Role::BootstrapTemplate if Program::fits(kind) => Program::worker_masks(kind),
        _ => Vec::new(),
    }
}
