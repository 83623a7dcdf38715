//! What the name of an instance type tells, on several clouds.

mod architecture;
mod names;
mod size;

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) use architecture::is_graviton;

pub(crate) static GROUPS: &[Group] = &[
    Group::on_machines(Machines::holds_config, &architecture::RULES)
        .looking_up(|kind| Machines::masks(kind, architecture::FIELDS)),
    Group::new(size::judges, &size::RULES).looking_up(|kind| Machines::masks(kind, size::FIELDS)),
    Group::new(names::judges, &names::RULES),
];
