//! The zones and subnets in which machines are placed.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Object, Role, Text, quote};

use super::{AGENT_POOL, AKS, CLUSTER, POOL, TEMPLATE, may_bring_network, vm_settings};
use crate::neighbours::Machines;

#[rustfmt::skip]
const REGIONS_WITHOUT_ZONES: [&str; 18] = [
    "australiacentral", "australiacentral2", "australiasoutheast", "brazilsoutheast", "canadaeast", "francesouth",
    "germanynorth", "koreasouth", "norwaywest", "southafricawest", "southindia", "swedensouth",
    "switzerlandwest", "uaecentral", "ukwest", "westcentralus", "westindia", "westus",
];

pub(super) const RULES: [Rule<Machines>; 4] = [UNKNOWN_ZONE, AMBIGUOUS_SUBNET, UNKNOWN_SUBNET, POOL_LOCATION];

const UNKNOWN_ZONE: Rule<Machines> = Rule {
    name: "azure-unknown-zone",
    actions: Actions::WARN,
    about: "Azure machines ask for a zone that is not a number, or for one in a region that has none. The provider \
            passes it on, and Azure creates no VM. Regions gain zones over time, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/machine.go",
    check: unknown_zone,
};

fn unknown_zone(machines: &Machines<'_>, findings: &mut Findings) {
    let zones = match machines.infrastructure_kind() {
        TEMPLATE | POOL => machines.failure_domains(),
        _ => match machines.infrastructure(&[AGENT_POOL]) {
            Some(pool) => pool.fields().texts("availabilityZones").to_vec(),
            None => return,
        },
    };
    for (zone, name) in zones.iter().filter_map(|zone| Some((zone, zone.known()?))) {
        if !matches!(name, "1" | "2" | "3" | "4") {
            let message =
                format!("Azure has no zone {}, so no VM is created; write \"1\", \"2\" or \"3\"", quote(name));
            findings.add(&zone.path, message).subject(name);
        } else if let Some(region) = machines.cluster_part(&[CLUSTER, AKS]).map(|owner| owner.fields().text("location"))
            && REGIONS_WITHOUT_ZONES.iter().any(|known| known.eq_ignore_ascii_case(region.text()))
        {
            let message = format!(
                "the region {} has no zones, so no VM is created; remove the zone, or use another region",
                quote(region.text())
            );
            findings.add(&zone.path, message).also_at(&region.path).subject(name);
        }
    }
}

/// The subnet of the first network interface.
fn subnet_name<'a>(infrastructure: &'a Object<'a>) -> Text<'a> {
    let settings = vm_settings(infrastructure);
    let interfaces = settings.list("networkInterfaces", |interface| interface.text("subnetName"));
    if interfaces.path.is_mistyped() {
        return Text { value: None, path: interfaces.path };
    }
    interfaces.first().cloned().unwrap_or_else(|| settings.text("subnetName"))
}

/// The role of the subnets in which the provider places the machines.
fn subnet_role(machines: &Machines<'_>) -> &'static str {
    if machines.group.role() == Role::ControlPlane { "control-plane" } else { "node" }
}

const AMBIGUOUS_SUBNET: Rule<Machines> = Rule {
    name: "azure-ambiguous-subnet",
    actions: Actions::DENY,
    about: "Azure machines name no subnet, and their cluster has several for their role. The provider chooses one only \
            if it is the only one.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/machine.go",
    check: ambiguous_subnet,
};

fn ambiguous_subnet(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(infrastructure) = machines.infrastructure(&[TEMPLATE, POOL]) else { return };
    let (name, role) = (subnet_name(infrastructure), subnet_role(machines));
    if name.filled().is_none()
        && let Some(cluster) = machines.cluster_part(&[CLUSTER])
        && let roles = cluster.fields().child("networkSpec").list("subnets", |subnet| subnet.text("role").text())
        && roles.iter().filter(|other| **other == role).count() > 1
    {
        let message = format!(
            "the cluster has several {role} subnets, so no VM is created; name one in networkInterfaces[0].subnetName"
        );
        // A scale set that exists has the name filled in, although its manifest lacks it.
        findings.add(&name.path, message).also_at(&roles.path).only_warn_if(infrastructure.kind.name == POOL);
    }
}

const UNKNOWN_SUBNET: Rule<Machines> = Rule {
    name: "azure-unknown-subnet",
    actions: Actions::WARN,
    about: "Azure machines name a subnet that their AzureCluster does not have, so their network interfaces cannot be \
            created. A network that exists already may have more subnets than are listed, and passes. So does a \
            cluster that leaves the names to the provider.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/machine.go",
    check: unknown_subnet,
};

fn unknown_subnet(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(field) = machines.infrastructure(&[TEMPLATE, POOL]).map(subnet_name) else { return };
    let Some(name) = field.known() else { return };
    let Some(cluster) = machines.cluster_part(&[CLUSTER]).map(Object::fields) else { return };
    let subnets = cluster.child("networkSpec").list("subnets", |subnet| subnet);
    let has_role = |subnet: &Node<'_>| [subnet_role(machines), "cluster"].contains(&subnet.text("role").text());
    if !may_bring_network(&cluster)
        && subnets.iter().any(has_role)
        && subnets.iter().all(|subnet| subnet.text("name").known().is_some_and(|other| other != name))
    {
        let message = format!(
            "the AzureCluster has no subnet {}, so no VM is created; name one of its subnets, or add this one there",
            quote(name)
        );
        findings.add(&field.path, message).also_at(&subnets.path).subject(name);
    }
}

const POOL_LOCATION: Rule<Machines> = Rule {
    name: "azure-pool-location",
    actions: Actions::WARN,
    about: "An AzureMachinePool is in another region than its cluster. A scale set cannot use the subnet of another \
            region.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/machinepool.go",
    check: pool_location,
};

fn pool_location(machines: &Machines<'_>, findings: &mut Findings) {
    // Azure takes "West Europe" for westeurope.
    let normal = |field: &Text<'_>| field.known().map(|name| name.replace(' ', "").to_ascii_lowercase());
    if let Some(own) = machines.infrastructure(&[POOL]).map(|pool| pool.fields().text("location"))
        && let Some(name) = normal(&own)
        && let Some(region) = machines.cluster_part(&[CLUSTER, AKS]).map(|owner| owner.fields().text("location"))
        && normal(&region).is_some_and(|region| region != name)
    {
        let message = format!(
            "the cluster's network is in another region, so no scale set is created; write {}",
            quote(region.text())
        );
        findings.add(&own.path, message).also_at(&region.path);
    }
}
