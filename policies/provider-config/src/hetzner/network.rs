//! A cluster's private network, and the locations that it has to reach.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Field, Node, Text, quote};
use ipnet::IpNet;

use super::zone_of;
use crate::neighbours::is_externally_managed;
use crate::resource::Resource;

/// A field of `hcloudNetwork` with the CRD's default, if the network is enabled.
fn setting<'a>(cluster: &Node<'a>, key: &'static str, default: &'static str) -> Option<Text<'a>> {
    let network = cluster.child("hcloudNetwork");
    let field = network.text(key);
    network.flag("enabled").is_true().then(|| Text { value: field.filled().or(Some(default)), path: field.path })
}

pub(super) fn zone<'a>(cluster: &Node<'a>) -> Option<Text<'a>> {
    setting(cluster, "networkZone", "eu-central")
}

/// The range from which the machines get their private addresses.
pub(crate) fn subnet(cluster: &Node<'_>) -> Option<Field<String>> {
    let Text { value, path } = setting(cluster, "subnetCidrBlock", "10.0.0.0/24")?;
    Some(Field { value: value.map(String::from), path })
}

pub(super) const RULES: [Rule<Resource>; 3] = [NETWORK_ZONE, BALANCER_ZONE, SUBNET_OUTSIDE_NETWORK];

const NETWORK_ZONE: Rule<Resource> = Rule {
    name: "hetzner-network-zone",
    actions: Actions::WARN,
    about: "A HetznerCluster's private network is in another zone than its control plane, whose servers then cannot \
            be attached to it. The zone is `eu-central` unless it is set, and cannot be changed later. An externally \
            managed cluster passes. It is Hetzner that objects, and a hosted or bare metal control plane has no \
            servers in those regions, so this only warns.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/blob/1c4fe745f/pkg/services/hcloud/network/network.go",
    check: network_zone,
};

fn network_zone(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let Some(field) = zone(fields).filter(|_| !is_externally_managed(context.object)) else { return };
    let Some(zone) = field.known() else { return };
    let regions = fields.texts("controlPlaneRegions");
    let elsewhere =
        regions.iter().find_map(|region| Some((region, zone_of(region.text()).filter(|own| *own != zone)?)));
    if let Some((region, needed)) = elsewhere {
        let message = format!(
            "the network is in {}, which servers in {} cannot join; set networkZone: {needed}, and keep all regions in \
             that zone",
            quote(zone),
            region.text()
        );
        findings.add(&field.path, message).also_at(&region.path);
    }
}

const BALANCER_ZONE: Rule<Resource> = Rule {
    name: "hetzner-balancer-zone",
    actions: Actions::WARN,
    about: "A HetznerCluster's load balancer is in another network zone than all of its control plane regions. It then \
            cannot have their servers as targets. The provider does not compare the two, and it is Hetzner that \
            objects, so this only warns.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/blob/1c4fe745f/pkg/webhook/v1beta2/hetznercluster_webhook.go",
    check: balancer_zone,
};

fn balancer_zone(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    let balancer = fields.child("controlPlaneLoadBalancer");
    let (location, regions) = (balancer.text("region"), fields.texts("controlPlaneRegions"));
    // A balancer with a name exists already, wherever that is.
    if balancer.flag("enabled").value != Some(false)
        && balancer.text("name").filled().is_none()
        && let (Some(zone), Some(first)) = (zone_of(location.text()), regions.first())
        && regions.iter().all(|region| zone_of(region.text()).is_some_and(|other| other != zone))
    {
        let message =
            format!("a load balancer in {} cannot reach servers in {1}; write {1}", location.text(), first.text());
        findings.add(&location.path, message).also_at(&first.path);
    }
}

const SUBNET_OUTSIDE_NETWORK: Rule<Resource> = Rule {
    name: "hetzner-subnet-outside-network",
    actions: Actions::WARN,
    about: "A HetznerCluster's `subnetCidrBlock` is not inside its `cidrBlock`, so the network cannot be created. \
            Each has a default in 10.0.0.0/16, so changing only one is enough. The provider passes both on, and it is \
            Hetzner that objects, so this only warns.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/blob/1c4fe745f/pkg/services/hcloud/network/network.go",
    check: subnet_outside_network,
};

fn subnet_outside_network(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    let (Some(whole), Some(part)) = (setting(fields, "cidrBlock", "10.0.0.0/16"), subnet(fields)) else { return };
    if let (Ok(network), Some(Ok(subnet))) =
        (whole.text().parse::<IpNet>(), part.value.map(|text| text.parse::<IpNet>()))
        && !network.contains(&subnet)
    {
        let message = format!(
            "the subnet {subnet} is outside the network {network}, so neither is created; set subnetCidrBlock to a \
             part of cidrBlock"
        );
        findings.add(&part.path, message).also_at(&whole.path);
    }
}
