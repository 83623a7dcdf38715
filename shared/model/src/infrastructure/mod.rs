//! Infrastructure providers' machines, pools and clusters.

pub mod aws;
mod images;
mod networks;

pub use images::{has_image, image_masks, images};
pub use networks::{machine_networks, network_masks};

use crate::{Kind, Object, Role, Text, masks_of};

/// The id of the Node, on a Machine, an infrastructure machine or its template. A pool's `providerID` is left out,
/// since it names the scaling group.
pub fn provider_id<'a>(object: &'a Object<'a>) -> Option<Text<'a>> {
    matches!(object.kind.role, Role::Machine | Role::InfraMachine | Role::InfraMachineTemplate | Role::InfraPoolMember)
        .then(|| object.body().text("providerID"))
}

/// The ids of a pool's Nodes.
pub fn provider_id_list<'a>(object: &'a Object<'a>) -> Option<crate::List<Text<'a>>> {
    matches!(object.kind.role, Role::MachinePool | Role::InfraPool).then(|| object.spec().long_texts("providerIDList"))
}

/// Whether a pool's controller manages this machine.
pub fn is_pool_member(object: &Object<'_>) -> bool {
    let metadata = object.metadata();
    object.kind.role == Role::InfraPoolMember
        || metadata.label("cluster.x-k8s.io/pool-name").value.is_some()
        || metadata.owners().iter().any(|owner| owner.reference.kind.ends_with("MachinePool"))
}

/// How the KubeVirt provider checks that a machine has bootstrapped.
pub fn kubevirt_check_strategy<'a>(object: &'a Object<'a>) -> Option<Text<'a>> {
    (object.kind.provider() == "kubevirt")
        .then(|| object.body().child("virtualMachineBootstrapCheck").text("checkStrategy"))
}

/// The field mask with which a look-up brings [`kubevirt_check_strategy`].
pub fn kubevirt_check_mask(kind: Kind) -> Option<String> {
    masks_of(kind, |object| _ = kubevirt_check_strategy(object)).pop()
}
