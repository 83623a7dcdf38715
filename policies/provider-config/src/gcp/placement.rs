//! The zones and subnets in which machines are placed.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, quote};

use super::{CLUSTER, POOL, TEMPLATE, is_zone_of};
use crate::neighbours::Machines;

pub(super) const RULES: [Rule<Machines>; 3] = [UNKNOWN_ZONE, POOL_ZONES, MISSING_SUBNET];

const UNKNOWN_ZONE: Rule<Machines> = Rule {
    name: "gcp-unknown-zone",
    actions: Actions::WARN,
    about: "Compute Engine machines ask for a zone that is not of their cluster's region. Their subnet and NAT belong \
            to that region. A network with subnets and NAT in further regions works, so this only warns. \
            `europe-west1` and `us-east1` have no zone `a`.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/cloud/scope/machine.go",
    check: unknown_zone,
};

fn unknown_zone(machines: &Machines<'_>, findings: &mut Findings) {
    let zones =
        if matches!(machines.infrastructure_kind(), TEMPLATE | POOL) { machines.failure_domains() } else { return };
    for (zone, name) in zones.iter().filter_map(|zone| Some((zone, zone.known()?))) {
        if let Some(region) = machines.cluster_part(&[CLUSTER]).map(|cluster| cluster.fields().text("region"))
            && region.known().is_some_and(|region| !is_zone_of(name, region))
        {
            let example = format!("{}-b", region.text());
            let message = format!(
                "{} is no zone of the cluster's region, so no instance joins; write one such as {}",
                quote(name),
                quote(&example)
            );
            findings.add(&zone.path, message).also_at(&region.path).subject(name);
        }
    }
}

const POOL_ZONES: Rule<Machines> = Rule {
    name: "gcp-pool-zones",
    actions: Actions::WARN,
    about: "A GCPMachinePool is not in exactly one zone, which is all that the provider can create. Without \
            `failureDomains` a pool has all zones of its cluster. A later release may lift the limit, so this only \
            warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/cloud/scope/machinepool.go",
    check: pool_zones,
};

fn pool_zones(machines: &Machines<'_>, findings: &mut Findings) {
    if machines.infrastructure_kind() != POOL {
        return;
    }
    let zones = machines.fields().texts("failureDomains");
    let has_several = match zones.len() {
        0 => {
            machines.cluster_part(&[CLUSTER]).is_some_and(|cluster| cluster.fields().texts("failureDomains").len() != 1)
        }
        count => count > 1,
    };
    if has_several {
        findings.add(
            &zones.path,
            "the provider creates no instance group across several zones; name exactly one zone here",
        );
    }
}

const MISSING_SUBNET: Rule<Machines> = Rule {
    name: "gcp-missing-subnet",
    actions: Actions::WARN,
    about: "Compute Engine machines name no subnet in a network without automatic subnets. Google Cloud then refuses \
            the instance. A network that exists already may have automatic subnets after all, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/cloud/scope/machine.go",
    check: missing_subnet,
};

fn missing_subnet(machines: &Machines<'_>, findings: &mut Findings) {
    if let Some(subnet) = machines.infrastructure(&[TEMPLATE, POOL]).map(|object| object.fields().text("subnet"))
        && subnet.filled().is_none()
        && let Some(cluster) = machines.cluster_part(&[CLUSTER])
        && let automatic = cluster.fields().at("network.autoCreateSubnetworks", Node::flag)
        && automatic.value == Some(false)
    {
        let message =
            "the cluster's network has no automatic subnets, so no instance is created; name one of its subnets";
        findings.add(&subnet.path, message).also_at(&automatic.path);
    }
}
