//! The addresses that machines get, against the Cluster's first service range.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Cluster, Kind, Node, masks_of};

use crate::addresses::Span;
use crate::neighbours::{Fields, Machines};
use crate::unknown::may_be_on;

const FIELDS: &Fields = &[
    ("OpenStackCluster", &["managedSubnets"]),
    ("ProxmoxCluster", &["ipv4Config", "ipv6Config", "zoneConfig.zone"]),
    (
        "VSphereMachineTemplate",
        &["network.devices.addressesFromPools", "network.devices.dhcp4", "network.devices.dhcp6"],
    ),
];

pub(super) fn masks(kind: Kind) -> Vec<String> {
    let ranges = masks_of(kind, |object| {
        if kind == Kind::CLUSTER {
            object.fields().at("clusterNetwork.services.cidrBlocks", Node::has);
        }
    });
    [ranges, Machines::masks(kind, if kind.provider() == "vsphere-supervisor" { &[] } else { FIELDS })].concat()
}

pub(super) const RULES: [Rule<Machines>; 1] = [MISSING_ADDRESS_FAMILY];

const MISSING_ADDRESS_FAMILY: Rule<Machines> = Rule {
    name: "missing-address-family",
    actions: Actions::WARN,
    about: "The first service range is of an address family in which the control plane's machines get no address. The \
            API server then does not start. The rule reads vSphere's DHCP switches, Proxmox's pools and OpenStack's \
            managed subnet. A command or a further port may add an address, so this only warns.",
    source: "https://github.com/vmware-tanzu/tanzu-framework/issues/1116",
    check: missing_address_family,
};

fn missing_address_family(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(has_ipv4) = only_family(machines) else { return };
    let Some(Cluster { service_ranges, .. }) = machines.cluster() else { return };
    let Some(range) = service_ranges.first() else { return };
    if Span::parse(range.text()).is_some_and(|span| span.first.is_ipv4() != has_ipv4)
        && let Some(reference) = &machines.group.infrastructure_ref
    {
        let family = if has_ipv4 { "IPv6" } else { "IPv4" };
        let message = format!(
            "these machines get no {family} address, so the API server cannot serve an {family} service range; give \
             them one"
        );
        findings.add(&reference.path, message).also_at(&range.path);
    }
}

/// Whether the machines' addresses are IPv4, if they are known to be of one family.
fn only_family(machines: &Machines<'_>) -> Option<bool> {
    let [ipv4, ipv6] = match machines.group.infrastructure_ref.as_ref()?.known_kind()?.provider() {
        "openstack" => {
            let subnets =
                machines.cluster_part(&["OpenStackCluster"])?.fields().list("managedSubnets", |subnet| subnet);
            return Some(Span::parse(subnets.first()?.text("cidr").text())?.first.is_ipv4());
        }
        "proxmox" => {
            let cluster = machines.cluster_part(&["ProxmoxCluster"])?.fields();
            ["ipv4Config", "ipv6Config"].map(|key| cluster.has(key).is_true() || cluster.has("zoneConfig").is_true())
        }
        "vsphere" => {
            let template = machines.infrastructure(&["VSphereMachineTemplate"])?.fields();
            let devices = template.child("network").list("devices", |device| device);
            let may_get = |device: &Node<'_>, key| device.has("addressesFromPools").is_true() || may_be_on(device, key);
            ["dhcp4", "dhcp6"].map(|key| devices.iter().any(|device| may_get(device, key)))
        }
        _ => return None,
    };
    (ipv4 != ipv6).then_some(ipv4)
}
