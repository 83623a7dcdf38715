//! Machines, against their cluster.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Node, Object, quote};

use super::{CLOUD_TEMPLATE, CLUSTER, LOCATIONS, network, zone_of};
use crate::neighbours::{Fields, Machines};

const BARE_METAL_TEMPLATE: &str = "HetznerBareMetalMachineTemplate";
/// Hetzner's limit for a group of the type `spread`, which is the only one.
const MAX_GROUP_SIZE: i64 = 10;

const FIELDS: &Fields = &[
    (CLOUD_TEMPLATE, &["placementGroupName"]),
    (
        CLUSTER,
        &[
            "hcloudNetwork",
            "hcloudPlacementGroups",
            "sshKeys.rescueSecretRef.name",
            "sshKeys.robotRescueSecretRef.name",
        ],
    ),
];

pub(super) fn masks(kind: Kind) -> Vec<String> {
    Machines::masks(kind, FIELDS)
}

pub(super) const RULES: [Rule<Machines>; 5] =
    [UNKNOWN_PLACEMENT_GROUP, FULL_PLACEMENT_GROUP, WORKER_LOCATION, NO_RESCUE_KEY, BARE_METAL_NETWORK];

fn cluster<'a>(machines: &Machines<'a>) -> Option<Node<'a>> {
    machines.cluster_part(&[CLUSTER]).map(Object::fields)
}

const UNKNOWN_PLACEMENT_GROUP: Rule<Machines> = Rule {
    name: "hetzner-unknown-placement-group",
    actions: Actions::WARN,
    about: "A Hetzner machine's placement group is not among its cluster's `hcloudPlacementGroups`, so no server is \
            created. The cluster may be changed next, so this only warns.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/blob/1c4fe745f/pkg/services/hcloud/server/server.go",
    check: unknown_placement_group,
};

fn unknown_placement_group(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(template) = machines.infrastructure(&[CLOUD_TEMPLATE]) else { return };
    let field = template.fields().text("placementGroupName");
    let Some(name) = field.known() else { return };
    let Some(cluster) = cluster(machines) else { return };
    let groups = cluster.list("hcloudPlacementGroups", |group| group.text("name"));
    if groups.iter().all(|group| group.known().is_some_and(|other| other != name)) {
        let message = format!(
            "the HetznerCluster has no placement group {}, so no server is created; add it to hcloudPlacementGroups",
            quote(name)
        );
        findings.add(&field.path, message).also_at(&groups.path);
    }
}

const FULL_PLACEMENT_GROUP: Rule<Machines> = Rule {
    name: "hetzner-full-placement-group",
    actions: Actions::WARN,
    about: "More than ten Hetzner machines share a placement group, which holds ten. The further servers are not \
            created. The limit is Hetzner's and may change, so this only warns.",
    source: "https://github.com/mysticaltech/terraform-hcloud-kube-hetzner/issues/1762",
    check: full_placement_group,
};

fn full_placement_group(machines: &Machines<'_>, findings: &mut Findings) {
    let replicas = machines.group.replicas();
    if replicas.value.is_some_and(|count| count > MAX_GROUP_SIZE)
        && let Some(template) = machines.infrastructure(&[CLOUD_TEMPLATE])
        && let group = template.fields().text("placementGroupName")
        && group.filled().is_some()
    {
        let message = "a placement group holds ten servers, so the rest are not created; use several groups, or none";
        findings.add(&replicas.path, message).also_at(&group.path);
    }
}

const WORKER_LOCATION: Rule<Machines> = Rule {
    name: "hetzner-worker-location",
    actions: Actions::WARN,
    about: "The `failureDomain` of Hetzner cloud workers is no location, or one outside the zone of the cluster's \
            private network. The provider asks for servers there, and gets none. A data centre such as `fsn1-dc14` or \
            a zone such as `eu-central` is no location. Any other name may be a new one, and passes.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/blob/1c4fe745f/pkg/scope/machine.go",
    check: worker_location,
};

fn worker_location(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(field) = machines.failure_domain().filter(|_| machines.infrastructure_kind() == CLOUD_TEMPLATE) else {
        return;
    };
    let Some(name) = field.known() else { return };
    let Some(own) = zone_of(name) else {
        let resembles = |(location, zone): &&(&str, &str)| name == *zone || name.split('-').next() == Some(location);
        if let Some((location, _)) = LOCATIONS.iter().find(resembles) {
            let message =
                format!("{} is no location, so no server is created; write one such as {location}", quote(name));
            findings.add(&field.path, message);
        }
        return;
    };
    if let Some(zone) = cluster(machines).as_ref().and_then(network::zone)
        && let Some(other) = zone.known().filter(|other| *other != own)
    {
        let message =
            format!("servers in {name} cannot join the cluster's network in {}; choose a location there", quote(other));
        findings.add(&field.path, message).also_at(&zone.path);
    }
}

/// The cluster of bare metal machines, and the reference that makes them such.
fn bare_metal<'a>(machines: &'a Machines<'a>) -> Option<(Node<'a>, &'a capi_model::Path)> {
    let reference = machines.group.infrastructure_ref.as_ref().filter(|to| to.kind == BARE_METAL_TEMPLATE)?;
    Some((cluster(machines)?, &reference.path))
}

const NO_RESCUE_KEY: Rule<Machines> = Rule {
    name: "hetzner-no-rescue-key",
    actions: Actions::WARN,
    about: "A cluster has Hetzner bare metal machines, and no SSH key for the rescue system. The provider installs \
            each host from there, so none is provisioned.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/blob/1c4fe745f/controllers/hetznerbaremetalhost_controller.go",
    check: no_rescue_key,
};

fn no_rescue_key(machines: &Machines<'_>, findings: &mut Findings) {
    let Some((cluster, path)) = bare_metal(machines) else { return };
    let keys = cluster.child("sshKeys");
    if ["robotRescueSecretRef", "rescueSecretRef"].iter().all(|key| keys.child(key).text("name").filled().is_none()) {
        let message = "the HetznerCluster has no key for the rescue system, so no host is installed; name its Secret \
                       in sshKeys";
        findings.add(path, message).also_at(&keys.path());
    }
}

const BARE_METAL_NETWORK: Rule<Machines> = Rule {
    name: "hetzner-bare-metal-network",
    actions: Actions::WARN,
    about: "A cluster has Hetzner bare metal machines and a private network, which the provider does not support \
            together. It does not attach the hosts, so they cannot reach the cloud servers' private addresses. You \
            may attach them through a vSwitch, so this only warns.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/blob/1c4fe745f/docs/caph/03-reference/02-hetzner-cluster.md",
    check: bare_metal_network,
};

fn bare_metal_network(machines: &Machines<'_>, findings: &mut Findings) {
    let Some((cluster, path)) = bare_metal(machines) else { return };
    let switch = cluster.child("hcloudNetwork").flag("enabled");
    if switch.is_true() {
        let message = "the provider does not attach bare metal hosts to the private network; turn hcloudNetwork off, \
                       or use a vSwitch";
        findings.add(path, message).also_at(&switch.path);
    }
}
