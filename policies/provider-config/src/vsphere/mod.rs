//! vSphere, in the mode that talks to vCenter itself.

mod network;

use capi_model::{Kind, Role};

use crate::group::Group;

pub(crate) static GROUPS: &[Group] = &[Group::new(is_machine, &network::RULES)];

fn is_machine(kind: Kind) -> bool {
    kind.provider() == "vsphere" && matches!(kind.role, Role::InfraMachine | Role::InfraMachineTemplate)
}
