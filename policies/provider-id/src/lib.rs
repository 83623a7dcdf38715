//! Normalises `providerID` without breaking a running machine, and checks how each Node gets its provider ID.

mod cloud_controller;
mod flag;
mod forms;
mod kubelets;
mod nodes;
mod platforms;
mod rules;

use capi_engine::Policy;
use capi_model::{Kind, MachineGroup, Role, masks_of};

use crate::kubelets::Kubelet;
use crate::nodes::Nodes;

/// The policy.
pub static POLICY: Policy = Policy {
    name: "provider-id",
    summary: "Normalises providerID so that a Machine finds its Node, and checks how each Node gets its provider ID.",
    rule_sets: &[
        &rules::machine_id::RULES,
        &rules::kubelet::RULES,
        &rules::shared_id::RULES,
        &rules::id_source::RULES,
        &rules::id_form::RULES,
        &rules::node_name::RULES,
    ],
    judges,
    looks_up: Some(masks),
    fixes_while_deleting: true,
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);

fn judges(kind: Kind) -> bool {
    let has_ids = matches!(
        kind.role,
        Role::Machine
            | Role::MachinePool
            | Role::InfraMachine
            | Role::InfraMachineTemplate
            | Role::InfraPool
            | Role::InfraPoolMember
    );
    has_ids || Kubelet::fits(kind)
}

fn masks(kind: Kind) -> Vec<String> {
    match kind.role {
        Role::Machine => MachineGroup::masks(kind),
        Role::BootstrapConfig => masks_of(kind, |config| _ = flag::flags_in(config)),
        _ => Nodes::masks(kind),
    }
}
