//! A machine's network devices.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::{Cluster, List, Node, quote};

use crate::addresses::is_no_address;
use crate::neighbours::{Machines, follow, guess_cluster};
use crate::resource::Resource;
use crate::unknown::may_be_on;

const IPAM_GROUP: &str = "ipam.cluster.x-k8s.io";

pub(super) const RULES: [Rule<Resource>; 4] =
    [DEVICE_WITHOUT_ADDRESS, INCOMPLETE_STATIC_NETWORK, INVALID_ADDRESS, POOL_WITHOUT_GROUP];

pub(super) fn devices<'a>(machine: &Node<'a>) -> List<Node<'a>> {
    machine.child("network").list("devices", |device| device)
}

/// A failure domain's `networkConfigurations` can add DHCP, pools and name servers to a device.
fn may_get_network_from_failure_domain(machine: &Resource<'_>) -> bool {
    Machines::all(machine.context).iter().any(|machines| match machines.failure_domain() {
        Some(domain) => domain.filled().is_some(),
        None => (machines.cluster().or_else(|| cluster_by_name(machines)))
            .and_then(|cluster| follow(machines.context, cluster.infrastructure_ref.as_ref(), &["VSphereCluster"]))
            .is_some_and(|cluster| cluster.fields().has("failureDomainSelector").is_true()),
    })
}

/// A new control plane has no label yet, but the provider's templates name it after its Cluster.
fn cluster_by_name<'a>(machines: &Machines<'a>) -> Option<Cluster<'a>> {
    let control_plane = machines.group.object;
    let name = control_plane.name().trim_end_matches("-control-plane");
    guess_cluster(machines.context, control_plane, name, control_plane.metadata().name().path)
}

const DEVICE_WITHOUT_ADDRESS: Rule<Resource> = Rule {
    name: "vsphere-device-without-address",
    actions: Actions::WARN,
    about: "A vSphere network device has no source of addresses, so the VM is never cloned. The provider waits for \
            somebody to fill `ipAddrs` in. Machines that are known to be in a failure domain pass, since that can \
            supply the source. A controller of your own may do so too, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/controllers/vspherevm_controller.go",
    check: device_without_address,
};

fn device_without_address(machine: &Resource<'_>, findings: &mut Findings) {
    let mut is_excused = None;
    for device in devices(&machine.fields).iter() {
        let switches = ["dhcp4", "dhcp6", "skipIPAllocation"].map(|key| device.flag(key));
        if switches.iter().any(|switch| switch.is_true())
            || is_static(device)
            || *is_excused.get_or_insert_with(|| may_get_network_from_failure_domain(machine))
        {
            continue;
        }
        let message = "this device has no source of addresses, so the VM is never cloned; set dhcp4: true, or \
                       skipIPAllocation: true if it needs no address";
        let finding = findings.add(&device.path(), message).subject(device.text("networkName").text());
        switches.iter().for_each(|switch| _ = finding.also_at(&switch.path));
    }
}

fn is_static(device: &Node<'_>) -> bool {
    !device.texts("ipAddrs").is_empty() || has_any(device, "addressesFromPools")
}

fn has_any(node: &Node<'_>, list: &'static str) -> bool {
    !node.list(list, drop).is_empty()
}

const INCOMPLETE_STATIC_NETWORK: Rule<Resource> = Rule {
    name: "vsphere-incomplete-static-network",
    actions: Actions::WARN,
    about: "A vSphere machine has only static addresses, and no name server or no gateway. A pool supplies a gateway, \
            but never a name server, so the machine resolves neither its registry nor vCenter. Machines that are \
            known to be in a failure domain pass. The image or a command may set either up, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/pkg/util/machines.go",
    check: incomplete_static_network,
};

fn incomplete_static_network(machine: &Resource<'_>, findings: &mut Findings) {
    let devices = devices(&machine.fields);
    let Some(first) = devices.iter().find(|device| is_static(device)) else { return };
    if devices.iter().any(|device| may_be_on(device, "dhcp4") || may_be_on(device, "dhcp6")) {
        return;
    }
    let has = |key| devices.iter().any(|device| device.has(key).is_true());
    let has_route = ["gateway4", "gateway6", "routes", "addressesFromPools"].into_iter().any(has)
        || has_any(&machine.fields.child("network"), "routes");
    let faults = [
        (has("nameservers"), "nameservers", "name server, so it cannot pull images; set nameservers"),
        (has_route, "gateway4", "gateway, so it reaches only its own subnet; set gateway4 or gateway6"),
    ];
    for (_, key, fault) in faults.into_iter().filter(|(is_set, ..)| !is_set) {
        if !may_get_network_from_failure_domain(machine) {
            findings.add(&first.has(key).path, format!("this machine has static addresses and no {fault}"));
        }
    }
}

const INVALID_ADDRESS: Rule<Resource> = Rule {
    name: "vsphere-invalid-address",
    actions: Actions::WARN,
    about: "A vSphere device's gateway or name server is not one address. The provider copies it into the guest's \
            network configuration, which netplan then refuses as a whole. Guests without netplan may skip just the \
            entry, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/pkg/util/constants.go",
    check: invalid_address,
};

fn invalid_address(machine: &Resource<'_>, findings: &mut Findings) {
    for device in devices(&machine.fields).iter() {
        let (gateways, servers) = ([device.text("gateway4"), device.text("gateway6")], device.texts("nameservers"));
        for field in gateways.iter().chain(servers.iter()).filter(|field| is_no_address(field)) {
            let message = format!(
                "{} is not one address, so the guest's network does not come up; write one such as 192.0.2.1",
                quote(field.text())
            );
            findings.add(&field.path, message).subject(field.text());
        }
    }
}

const POOL_WITHOUT_GROUP: Rule<Resource> = Rule {
    name: "vsphere-pool-without-group",
    actions: Actions::WARN,
    about: "A vSphere device names an in-cluster address pool without its API group, or with a version in it. The \
            IPAM provider answers only claims with exactly its group, so the machine waits for an address. Another \
            provider may have a kind of the same name, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-ipam-provider-in-cluster/blob/bc27dd7/pkg/predicates/references.go",
    check: pool_without_group,
};

fn pool_without_group(machine: &Resource<'_>, findings: &mut Findings) {
    for device in devices(&machine.fields).iter() {
        for pool in device.list("addressesFromPools", |pool| pool).iter() {
            let group = pool.text("apiGroup");
            let is_wrong = group.filled().is_none() || group.known().is_some_and(|group| group != IPAM_GROUP);
            if is_wrong && matches!(pool.text("kind").text(), "InClusterIPPool" | "GlobalInClusterIPPool") {
                let message =
                    format!("nothing answers a claim on this pool, so the VM gets no address; write {IPAM_GROUP}");
                findings
                    .add(&group.path, message)
                    .subject(pool.text("name").text())
                    .fix_in_files([Edit::set(&group.path, IPAM_GROUP)]);
            }
        }
    }
}
