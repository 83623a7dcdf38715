//! An AzureCluster's network.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::Node;

use super::may_bring_network;
use crate::neighbours::is_externally_managed;
use crate::resource::Resource;
use crate::subnets::report_overlaps;

/// The priority of the rule for SSH that the provider adds to a control plane's subnet, unless one is there.
const SSH_PRIORITY: i64 = 2200;

pub(super) const RULES: [Rule<Resource>; 4] = [OVERLAPPING_SUBNETS, DUPLICATE_PRIORITY, NO_OUTBOUND_ACCESS, DNS_LABEL];

pub(super) fn subnets<'a>(cluster: &Resource<'a>) -> Vec<Node<'a>> {
    let subnets = cluster.fields.child("networkSpec").list("subnets", |subnet| subnet);
    if is_externally_managed(cluster.context.object) { Vec::new() } else { subnets.to_vec() }
}

const OVERLAPPING_SUBNETS: Rule<Resource> = Rule {
    name: "azure-overlapping-subnets",
    actions: Actions::WARN,
    about: "Two subnets of an AzureCluster overlap, which Azure refuses. The provider's webhook compares each only \
            with the virtual network. In a network that exists already the provider replaces the ranges by the real \
            ones, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/internal/webhooks/azurecluster_validation.go",
    check: overlapping_subnets,
};

fn overlapping_subnets(cluster: &Resource<'_>, findings: &mut Findings) {
    let ranges: Vec<_> = subnets(cluster).iter().flat_map(|subnet| subnet.texts("cidrBlocks").to_vec()).collect();
    report_overlaps(&ranges, "Azure", findings);
}

const DUPLICATE_PRIORITY: Rule<Resource> = Rule {
    name: "azure-duplicate-priority",
    actions: Actions::WARN,
    about: "Two rules of an Azure security group have one priority and one direction, which Azure refuses. That \
            includes the rule for SSH that the provider adds to the control plane's group at 2200, unless you have one \
            for port 22.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/cluster.go",
    check: duplicate_priority,
};

fn duplicate_priority(cluster: &Resource<'_>, findings: &mut Findings) {
    for subnet in subnets(cluster) {
        let rules = subnet.child("securityGroup").list("securityRules", |rule| rule);
        let gets_ssh_rule = subnet.text("role").text() == "control-plane"
            && rules.iter().all(|rule| rule.text("destinationPorts").known().is_some_and(|ports| ports != "22"));
        let mut taken: BTreeSet<_> = gets_ssh_rule.then_some(("Inbound", SSH_PRIORITY)).into_iter().collect();
        for rule in rules.iter() {
            let priority = rule.integer("priority");
            if let Some(number) = priority.value
                && !taken.insert((rule.text("direction").filled().unwrap_or("Inbound"), number))
            {
                let other = if gets_ssh_rule && number == SSH_PRIORITY {
                    "the provider's rule for SSH"
                } else {
                    "another rule"
                };
                let message =
                    format!("{other} has the priority {number} too, so Azure refuses the group; use a free one");
                findings.add(&priority.path, message).subject(rule.text("name").text());
            }
        }
    }
}

const NO_OUTBOUND_ACCESS: Rule<Resource> = Rule {
    name: "azure-no-outbound-access",
    actions: Actions::WARN,
    about: "A private Azure cluster gives its control plane no way out to the internet. An internal load balancer \
            provides none, so no image can be pulled. An outbound balancer, a NAT gateway, a route table of your own \
            and a network that exists already pass. A proxy or a mirror in a peered network works too, so this only \
            warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/pull/1466",
    check: no_outbound_access,
};

fn no_outbound_access(cluster: &Resource<'_>, findings: &mut Findings) {
    let network = cluster.fields.child("networkSpec");
    let (kind, outbound) = (network.at("apiServerLB.type", Node::text), network.child("controlPlaneOutboundLB"));
    let has_way_out = |subnet: &Node<'_>| match subnet.text("role").text() {
        "cluster" => true,
        "control-plane" => ["natGateway", "routeTable"].iter().any(|key| subnet.is_filled(key).is_true()),
        _ => false,
    };
    if kind.text() == "Internal"
        && !outbound.exists()
        && !may_bring_network(&cluster.fields)
        && !is_externally_managed(cluster.context.object)
        && !subnets(cluster).iter().any(has_way_out)
    {
        let message = "behind an internal balancer the control plane cannot reach the internet to pull images; add \
                       controlPlaneOutboundLB with frontendIPsCount: 1";
        findings.add(&kind.path, message).also_at(&outbound.path());
    }
}

const DNS_LABEL: Rule<Resource> = Rule {
    name: "azure-dns-label",
    actions: Actions::WARN,
    about: "A public Azure cluster's name starts with a digit, so Azure refuses the DNS label made from it. A \
            `dnsName` of your own and an internal balancer pass. The label comes from the name of the Cluster, which \
            is taken to be the AzureCluster's unless a label says otherwise.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/cluster.go",
    check: dns_label,
};

fn dns_label(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let metadata = context.object.metadata();
    let name = metadata.labelled_cluster().map_or(context.object.name(), |cluster| cluster.name);
    let balancer = fields.descend("networkSpec.apiServerLB");
    let names = || balancer.list("frontendIPs", |address| address.at("publicIP.dnsName", Node::text).text());
    let is_valid = |name: &str| !name.starts_with(|first: char| first.is_ascii_digit());
    if !is_valid(name)
        && balancer.text("type").text() != "Internal"
        && fields.flag("controlPlaneEnabled").value != Some(false)
        && !is_externally_managed(context.object)
        && !names().iter().any(|name| !name.is_empty() && is_valid(name))
    {
        let message = "Azure refuses a DNS label that starts with a digit, so the API server gets no address; start \
                       the cluster's name with a letter";
        findings.add(&metadata.name().path, message);
    }
}
