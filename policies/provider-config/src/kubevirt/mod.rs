//! KubeVirt.

mod service;
mod shared_disk;
mod virtual_machine;

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind.name.starts_with("KubevirtMachine"), &virtual_machine::RULES),
    Group::on_machines(Machines::fits, &service::RULES).looking_up(service::masks),
    Group::on_machines(|kind| Machines::fits(kind) || kind.name == TEMPLATE, &shared_disk::RULES)
        .looking_up(shared_disk::masks),
];

const TEMPLATE: &str = "KubevirtMachineTemplate";
