//! Proxmox, with the provider from IONOS. Another provider has kinds of the same names, in other API versions.

mod devices;
mod machines;
mod pools;

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind.name == "ProxmoxCluster", &pools::RULES),
    Group::new(|kind| kind.name == TEMPLATE, &devices::RULES),
    Group::on_machines(|kind| Machines::fits(kind) || kind.name == TEMPLATE, &machines::RULES)
        .looking_up(machines::masks),
];

const TEMPLATE: &str = "ProxmoxMachineTemplate";
