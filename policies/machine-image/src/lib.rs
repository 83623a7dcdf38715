//! Checks bootstrap data against the machine that must boot it.

mod images;
mod pairing;
mod rules;

use capi_engine::Policy;
use capi_model::infrastructure::{aws, image_masks, kubevirt_check_mask};
use capi_model::{Cluster, Kind, MachineGroup, Role, kubeadm, rke2};

/// The policy.
pub static POLICY: Policy = Policy {
    name: "machine-image",
    summary: "Refuses bootstrap data that the machine's image cannot read, or cannot fetch.",
    rule_sets: &[&rules::format::RULES, &rules::aws_ignition::RULES, &rules::aws_machine::RULES],
    settings: &[images::IGNITION_ONLY, images::CLOUD_INIT_ONLY, images::BROKEN_INCLUDE],
    judges,
    looks_up: Some(masks),
    ..Policy::DEFAULTS
};

capi_engine::export_policy!(POLICY);

fn has_format(kind: Kind) -> bool {
    kind.is_kubeadm() || rke2::Agent::fits(kind)
}

fn judges(kind: Kind) -> bool {
    match kind.role {
        Role::MachineDeployment | Role::MachinePool => true,
        Role::ControlPlane | Role::BootstrapConfig | Role::BootstrapTemplate => has_format(kind),
        _ => !image_masks(kind).is_empty(),
    }
}

fn masks(kind: Kind) -> Vec<String> {
    match kind.role {
        Role::Cluster => Cluster::reference_masks(),
        Role::InfraCluster => aws::bucket_mask(kind).into_iter().collect(),
        Role::MachineDeployment | Role::MachinePool => MachineGroup::masks(kind),
        Role::ControlPlane if kind.is_kubeadm() => {
            [MachineGroup::masks(kind), vec![kubeadm::mask(kind, "format")]].concat()
        }
        Role::BootstrapConfig | Role::BootstrapTemplate if kind.is_kubeadm() => vec![kubeadm::mask(kind, "format")],
        Role::BootstrapConfig | Role::BootstrapTemplate if rke2::Agent::fits(kind) => {
            vec![rke2::Agent::format_mask(kind)]
        }
        Role::InfraMachineTemplate | Role::InfraPool => {
            image_masks(kind).into_iter().chain(aws::Machine::masks(kind)).chain(kubevirt_check_mask(kind)).collect()
        }
        _ => Vec::new(),
    }
}
