//! The zones and subnets in which machines are placed.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Object, Role, Text, has_placeholder, quote};

use super::vpc::{Vpc, is_plain_zone};
use super::{MACHINE_KINDS, NETWORK_OWNERS, is_zone_of};
use crate::neighbours::Machines;
use crate::unknown::may_hold_items;

/// The regions whose zones are not lettered from `a` without a gap.
const REGIONS_WITH_GAPS: [&str; 5] = ["ap-northeast-1", "ca-central-1", "cn-north-1", "sa-east-1", "us-west-1"];
const DEFAULT_ZONE_COUNT: i64 = 3;

pub(super) const RULES: [Rule<Machines>; 2] = [UNKNOWN_ZONE, NO_SUBNET_FOR_MACHINES];

/// The zones that the machines ask for. A pool's own subnets or zones come before those of its MachinePool.
fn zones<'a>(machines: &Machines<'a>, infrastructure: &'a Object<'a>) -> Vec<Text<'a>> {
    if infrastructure.kind.role != Role::InfraPool {
        return machines.failure_domains();
    }
    let own = infrastructure.fields().texts("availabilityZones");
    match own.first() {
        _ if names_subnets(infrastructure) => Vec::new(),
        Some(_) => own.to_vec(),
        None => machines.failure_domains(),
    }
}

fn names_subnets(infrastructure: &Object<'_>) -> bool {
    let fields = infrastructure.fields();
    match infrastructure.kind.name {
        super::POOL => may_hold_items(&fields.list("subnets", |_| ())),
        super::NODE_GROUP => may_hold_items(&fields.texts("subnetIDs")),
        _ => fields.is_filled("subnet").is_true(),
    }
}

const UNKNOWN_ZONE: Rule<Machines> = Rule {
    name: "aws-unknown-zone",
    actions: Actions::DENY,
    about: "AWS machines ask for a zone that is not of their cluster's region, such as the region's own name. The \
            provider finds no subnet there. A pool that names its subnets passes, since its zones are not read.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/scope/shared.go",
    check: unknown_zone,
};

fn unknown_zone(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(infrastructure) = machines.infrastructure(&MACHINE_KINDS) else { return };
    let zones = zones(machines, infrastructure);
    if !zones.is_empty()
        && let Some(owner) = machines.cluster_part(&NETWORK_OWNERS)
    {
        let region = owner.fields().text("region");
        zones.iter().for_each(|zone| check_region(zone, &region, findings));
    }
}

pub(super) fn check_region(zone: &Text<'_>, region: &Text<'_>, findings: &mut Findings) {
    if let (Some(name), Some(region_name)) = (zone.known(), region.known())
        && !is_zone_of(name, region_name)
    {
        let example = format!("{region_name}a");
        let message = format!(
            "{} is no zone of the cluster's region, so nothing can be created there; write one such as {}",
            quote(name),
            quote(&example)
        );
        findings.add(&zone.path, message).also_at(&region.path).subject(name);
    }
}

const NO_SUBNET_FOR_MACHINES: Rule<Machines> = Rule {
    name: "aws-no-subnet-for-machines",
    actions: Actions::WARN,
    about: "An AWS cluster has no subnet in which the provider would place these machines. A machine needs a private \
            subnet in its zone, or with `publicIP` a public one. Without a list of subnets the provider uses only the \
            first `availabilityZoneUsageLimit` zones. Machines that name their subnet pass. The subnet may be added \
            next, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/ec2/instances.go",
    check: no_subnet_for_machines,
};

fn no_subnet_for_machines(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(infrastructure) = machines.infrastructure(&MACHINE_KINDS).filter(|object| !names_subnets(object)) else {
        return;
    };
    let Some(vpc) = machines.cluster_part(&NETWORK_OWNERS).and_then(Vpc::of) else { return };
    let (zones, region) = (zones(machines, infrastructure), vpc.spec.text("region").text());
    let is_pool = infrastructure.kind.role == Role::InfraPool;
    let public_ip = infrastructure.fields().flag("publicIP");
    // A pool that names zones takes subnets of both sorts there.
    let takes_any = !vpc.is_new() || (is_pool && !zones.is_empty()) || public_ip.path.is_mistyped();
    let usable = vpc.subnets.iter().filter(|subnet| takes_any || subnet.is_public == public_ip.is_true());
    let usable: BTreeSet<_> = usable.map(|subnet| subnet.zone.text()).collect();
    if usable.is_empty() && !vpc.subnets.is_empty() && !public_ip.is_true() {
        let remedy = if is_pool { "set availabilityZones" } else { "set publicIP: true" };
        let message = format!(
            "the cluster has only public subnets, so no instance is created; add a private subnet, or {remedy}"
        );
        let place = if is_pool { infrastructure.fields().texts("availabilityZones").path } else { public_ip.path };
        findings.add(&place, message).also_at(&vpc.subnets.path);
        return;
    }
    if usable.iter().any(|zone| zone.is_empty() || has_placeholder(zone)) {
        return;
    }
    for zone in zones.iter().filter(|zone| zone.known().is_some_and(|zone| is_zone_of(zone, region))) {
        let is_missing = if vpc.subnets.is_empty() {
            is_past_default_zones(zone.text(), &vpc)
        } else {
            !usable.contains(zone.text())
        };
        if is_missing {
            let message = format!(
                "the cluster has no subnet for these machines in {}, so no instance is created; use another zone, or \
                 add a subnet there",
                quote(zone.text())
            );
            findings.add(&zone.path, message).also_at(&vpc.subnets.path).subject(zone.text());
        }
    }
}

fn is_past_default_zones(zone: &str, vpc: &Vpc<'_>) -> bool {
    let limit = vpc.fields.integer("availabilityZoneUsageLimit");
    let position = zone.bytes().last().map_or(0, |letter| i64::from(letter) - i64::from(b'a'));
    vpc.is_new()
        && is_plain_zone(zone)
        && !limit.path.is_mistyped()
        && position >= limit.value.unwrap_or(DEFAULT_ZONE_COUNT)
        && matches!(vpc.fields.text("availabilityZoneSelection").text(), "" | "Ordered")
        && !REGIONS_WITH_GAPS.contains(&vpc.spec.text("region").text())
}
