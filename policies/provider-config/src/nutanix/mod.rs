//! Nutanix. The provider has no webhook for these faults, and finds them only when it is about to create a VM.

mod disks;
mod placement;

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind.name.starts_with("NutanixMachine"), &disks::RULES),
    Group::on_machines(|kind| Machines::fits(kind) || kind.name == TEMPLATE, &placement::RULES)
        .looking_up(placement::masks),
];

const TEMPLATE: &str = "NutanixMachineTemplate";
const CONTROLLER: &str = "https://github.com/nutanix-cloud-native/cluster-api-provider-nutanix/blob/946f0db3/controllers/nutanixmachine_controller.go";
