//! A disk that several machines would write to.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, quote};

use super::TEMPLATE;
use super::virtual_machine::{VirtualMachine, claim, unmatched};
use crate::neighbours::{Fields, Machines};

/// A volume is not brought whole, since it can hold cloud-init's data.
const FIELDS: &Fields = &[(
    TEMPLATE,
    &[
        "virtualMachineTemplate.spec.dataVolumeTemplates.metadata.name",
        "virtualMachineTemplate.spec.template.spec.domain.devices.disks",
        "virtualMachineTemplate.spec.template.spec.volumes.dataVolume.name",
        "virtualMachineTemplate.spec.template.spec.volumes.name",
        "virtualMachineTemplate.spec.template.spec.volumes.persistentVolumeClaim.claimName",
    ],
)];

pub(super) fn masks(kind: Kind) -> Vec<String> {
    Machines::masks(kind, FIELDS)
}

pub(super) const RULES: [Rule<Machines>; 1] = [SHARED_DISK];

const SHARED_DISK: Rule<Machines> = Rule {
    name: "kubevirt-shared-disk",
    actions: Actions::WARN,
    about: "Several KubeVirt machines write to one claim. The provider gives each machine its own only for the names \
            in `dataVolumeTemplates`. One replica passes, and so do CD-ROM drives and disks that are read-only or \
            `shareable`.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-kubevirt/blob/0eadfed/pkg/kubevirt/utils.go",
    check: shared_disk,
};

fn shared_disk(machines: &Machines<'_>, findings: &mut Findings) {
    let replicas = machines.group.replicas();
    let Some(count) = replicas.value.filter(|count| *count > 1) else { return };
    let Some(template) = machines.infrastructure(&[TEMPLATE]) else { return };
    let vm = VirtualMachine::read(&template.fields());
    let written: BTreeSet<_> = (vm.disks.iter())
        .filter(|disk| {
            ![disk.has("cdrom"), disk.flag("shareable"), disk.child("disk").flag("readonly")]
                .iter()
                .any(|flag| flag.is_true())
        })
        .map(|disk| disk.text("name").text())
        .collect();
    let claims: Vec<_> =
        vm.volumes.iter().filter(|volume| written.contains(volume.text("name").text())).map(claim).collect();
    for name in unmatched(&claims, &vm.own_claims()) {
        let message = format!(
            "all {count} machines use the one claim {}, so only one starts; add it to dataVolumeTemplates",
            quote(name.text())
        );
        findings.add(&name.path, message).also_at(&replicas.path).subject(name.text());
    }
}
