//! What the machines of several providers can get wrong in the same way.

mod address_family;
mod host_selector;
mod shared_address;
mod size;

use capi_model::Role;

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(host_selector::judges, &host_selector::RULES),
    Group::on_machines(Machines::is_control_plane, &address_family::RULES).looking_up(address_family::masks),
    Group::on_machines(|kind| Machines::fits(kind) || shared_address::knows(kind), &shared_address::RULES)
        .looking_up(shared_address::masks),
    Group::on_machines(
        |kind| (kind.role == Role::ControlPlane && kind.is_kubeadm()) || size::knows(kind),
        &size::RULES,
    )
    .looking_up(size::masks),
];
