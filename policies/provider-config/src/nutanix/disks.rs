//! A machine's memory and disks.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};

use super::CONTROLLER;
use crate::quantity::{GIBIBYTE, bytes};
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 2] = [BELOW_MINIMUM, INVALID_DATA_DISK];

const BELOW_MINIMUM: Rule<Resource> = Rule {
    name: "nutanix-below-minimum",
    actions: Actions::DENY,
    about: "A Nutanix machine has less than 2Gi of memory, a system disk under 20Gi or a data disk under 1Gi. The \
            provider then creates no VM. `20G` is less than `20Gi`, and a bare number counts bytes.",
    source: CONTROLLER,
    check: below_minimum,
};

fn below_minimum(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    let data_disks = fields.list("dataDisks", |disk| (disk.text_or_integer("diskSize"), 1_u8));
    let own = [(fields.text_or_integer("memorySize"), 2), (fields.text_or_integer("systemDiskSize"), 20)];
    for (size, least) in own.iter().chain(data_disks.iter()) {
        if bytes(size).is_some_and(|size| size < f64::from(*least) * GIBIBYTE) {
            findings.add(
                &size.path,
                format!("this is below the provider's minimum, so no VM is created; write at least {least}Gi"),
            );
        }
    }
}

const INVALID_DATA_DISK: Rule<Resource> = Rule {
    name: "nutanix-invalid-data-disk",
    actions: Actions::DENY,
    about: "Two data disks of a Nutanix machine have one index on one adapter, or a CD-ROM drive is on another adapter \
            than IDE or PCI. The provider then creates no VM. The index 0 means the next free one, and passes.",
    source: CONTROLLER,
    check: invalid_data_disk,
};

fn invalid_data_disk(machine: &Resource<'_>, findings: &mut Findings) {
    let mut taken = BTreeSet::new();
    for device in machine.fields.list("dataDisks", |disk| disk.child("deviceProperties")).iter() {
        let (adapter, index) = (device.text("adapterType"), device.integer("deviceIndex"));
        if device.text("deviceType").text() == "CDRom" && matches!(adapter.text(), "SCSI" | "SATA" | "SPAPR") {
            findings.add(&adapter.path, "a CD-ROM drive cannot use this adapter, so no VM is created; write IDE");
        }
        if let Some(number) = index.value.filter(|number| *number != 0 && !taken.insert((adapter.text(), *number))) {
            let message =
                format!("another disk has the index {number} on this adapter, so no VM is created; choose a free one");
            findings.add(&index.path, message);
        }
    }
}
