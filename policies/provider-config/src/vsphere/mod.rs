//! vSphere, in the mode that talks to vCenter itself.

mod clone;
mod network;
mod with_cluster;

use capi_model::{Kind, Role};

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(is_machine, &network::RULES).looking_up(with_cluster::masks),
    Group::new(is_machine, &clone::RULES),
    Group::on_machines(|kind| Machines::fits(kind) || is_template(kind), &with_cluster::RULES)
        .looking_up(with_cluster::masks),
];

fn is_machine(kind: Kind) -> bool {
    kind.provider() == "vsphere" && matches!(kind.role, Role::InfraMachine | Role::InfraMachineTemplate)
}

fn is_template(kind: Kind) -> bool {
    is_machine(kind) && kind.is_template()
}
