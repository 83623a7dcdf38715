//! What only one machine can have, in a template from which several are made.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Role, masks_of};

use crate::neighbours::Machines;

/// A provider, what its machine templates can fix, and where.
const UNIQUE: &[(&str, &str, &str)] = &[
    ("cloudstack", "address", "networks.ip"),
    ("kubevirt", "MAC address", "virtualMachineTemplate.spec.template.spec.domain.devices.interfaces.macAddress"),
    ("kubevirt", "host name", "virtualMachineTemplate.spec.template.spec.hostname"),
    ("openstack", "address", "ports.fixedIPs.ipAddress"),
    ("openstack", "MAC address", "ports.macAddress"),
    ("vsphere", "MAC address", "network.devices.macAddr"),
    ("vsphere", "name", "naming.template"),
    ("vsphere", "name", "namingStrategy.template"),
];

fn unique_fields(kind: Kind) -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = UNIQUE.iter().filter(move |row| kind.role == Role::InfraMachineTemplate && row.0 == kind.provider());
    rows.map(|(_, what, path)| (*what, *path))
}

pub(super) fn knows(kind: Kind) -> bool {
    unique_fields(kind).next().is_some()
}

pub(super) fn masks(kind: Kind) -> Vec<String> {
    let own = masks_of(kind, |object| {
        unique_fields(kind).for_each(|(_, path)| _ = object.fields().first_scalars(&[&[path]]))
    });
    [own, Machines::masks(kind, &[])].concat()
}

pub(super) const RULES: [Rule<Machines>; 1] = [SHARED_MACHINE_ADDRESS];

const SHARED_MACHINE_ADDRESS: Rule<Machines> = Rule {
    name: "shared-machine-address",
    actions: Actions::WARN,
    about: "A machine template fixes an address, a MAC address or a name, and several machines are made from \
            it. Each gets a copy, so only the first works. The rule knows CloudStack, KubeVirt, OpenStack and \
            vSphere. A template for one replica passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/pkg/cloud/services/networking/port.go",
    check: shared_machine_address,
};

fn shared_machine_address(machines: &Machines<'_>, findings: &mut Findings) {
    let replicas = machines.group.replicas();
    let Some(count) = replicas.value.filter(|count| *count > 1) else { return };
    let reference = machines.group.infrastructure_ref.as_ref().filter(|to| to.known_kind().is_some_and(knows));
    let Some(template) = reference.and_then(|reference| machines.context.follow(reference)) else { return };
    for (what, path) in unique_fields(template.kind) {
        let fields = template.fields().first_scalars(&[&[path]]);
        for field in fields.iter().filter(|field| !field.value.as_deref().is_some_and(capi_model::has_placeholder)) {
            let message = format!("all {count} machines get this {what}, so only the first works; remove it");
            findings.add(&field.path, message).also_at(&replicas.path);
        }
    }
}
