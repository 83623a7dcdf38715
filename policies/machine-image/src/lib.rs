//! Checks bootstrap data against the machine that must boot it.

mod images;
mod pairing;
mod rules;
mod versions;

use capi_engine::Policy;
use capi_model::infrastructure::{aws, has_image, images, kubevirt_check_strategy};
use capi_model::kubeadm::Format;
use capi_model::{Bootstrap, Cluster, Kind, MachineGroup, Role, masks_of};

/// The policy.
pub static POLICY: Policy = Policy {
    name: "machine-image",
    summary: "Refuses bootstrap data that the machine's image cannot read, or cannot fetch.",
    rule_sets: &[
        &rules::format::RULES,
        &rules::aws_ignition::RULES,
        &rules::aws_machine::RULES,
        &rules::version::RULES,
    ],
    settings: &[images::IGNITION_ONLY, images::CLOUD_INIT_ONLY, images::BROKEN_INCLUDE],
    judges,
    looks_up: Some(masks),
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);

fn judges(kind: Kind) -> bool {
    match kind.role {
        Role::MachineDeployment | Role::MachinePool => true,
        Role::ControlPlane | Role::BootstrapConfig | Role::BootstrapTemplate => Bootstrap::fits(kind),
        _ => has_image(kind),
    }
}

fn masks(kind: Kind) -> Vec<String> {
    let mut masks = [format_masks(kind), versions::masks(kind)].concat();
    masks.sort_unstable();
    masks.dedup();
    masks
}

fn format_masks(kind: Kind) -> Vec<String> {
    match kind.role {
        Role::Cluster => Cluster::reference_masks(),
        Role::InfraCluster => masks_of(kind, |object| _ = aws::has_bucket(object)),
        Role::InfraMachineTemplate | Role::InfraPool if has_image(kind) => {
            masks_of(kind, |object| _ = (images(object), aws::Machine::of(object), kubevirt_check_strategy(object)))
        }
        Role::MachineDeployment
        | Role::MachinePool
        | Role::ControlPlane
        | Role::BootstrapConfig
        | Role::BootstrapTemplate
            if judges(kind) =>
        {
            [MachineGroup::masks(kind), masks_of(kind, |object| _ = Format::field(object))].concat()
        }
        _ => Vec::new(),
    }
}
