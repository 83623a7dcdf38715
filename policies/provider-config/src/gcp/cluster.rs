//! A cluster on Compute Engine.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Cluster, Node};

use super::{CLUSTER, is_zone_of};
use crate::neighbours::is_externally_managed;
use crate::resource::Resource;

/// Leaves room in 63 characters for the firewall rule `allow-<name>-healthchecks`.
const LONGEST_NAME: usize = 44;

pub(super) const RULES: [Rule<Resource>; 3] = [NO_ZONES, BALANCER_WITHOUT_SUBNET, CHANGED_NETWORK];
pub(super) const RULES_OF_CLUSTER: [Rule<Resource>; 1] = [CLUSTER_NAME];

const NO_ZONES: Rule<Resource> = Rule {
    name: "gcp-no-zones",
    actions: Actions::WARN,
    about: "None of a GCPCluster's `failureDomains` is a zone of its region. The provider keeps only those that are, \
            and is left with no zone for the control plane. An externally managed cluster passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/controllers/gcpcluster_controller.go",
    check: no_zones,
};

fn no_zones(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let (zones, region) = (fields.texts("failureDomains"), fields.text("region"));
    if let Some(name) = region.known().filter(|_| !zones.is_empty() && !is_externally_managed(context.object))
        && zones.iter().all(|zone| zone.known().is_some_and(|zone| !is_zone_of(zone, name)))
    {
        let message = "none of these is a zone of the cluster's region, so no control plane machine can be placed; \
                       name its zones, or remove the list";
        findings.add(&zones.path, message).also_at(&region.path);
    }
}

const BALANCER_WITHOUT_SUBNET: Rule<Resource> = Rule {
    name: "gcp-balancer-without-subnet",
    actions: Actions::DENY,
    about: "A GCPCluster asks for an internal load balancer and lists no subnet. The provider looks for the balancer's \
            subnet only in that list. An externally managed cluster passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/cloud/services/compute/loadbalancers/reconcile.go",
    check: balancer_without_subnet,
};

fn balancer_without_subnet(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let kind = fields.at("loadBalancer.loadBalancerType", Node::text);
    let subnets = fields.child("network").list("subnets", |_| ());
    if kind.text().starts_with("Internal") && subnets.is_empty() && !is_externally_managed(context.object) {
        let message = "an internal balancer needs a listed subnet, so the cluster never becomes ready; add one to \
                       network.subnets";
        findings.add(&kind.path, message).also_at(&subnets.path);
    }
}

const CLUSTER_NAME: Rule<Resource> = Rule {
    name: "gcp-cluster-name",
    actions: Actions::WARN,
    about: "A Cluster on Compute Engine has a name from which no valid resource names follow. Those start with a \
            letter, have no dots, and hold at most 63 characters. Externally managed infrastructure may be named \
            otherwise, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/cloud/scope/cluster.go",
    check: cluster_name,
};

fn cluster_name(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let field = context.object.metadata().name();
    let is_invalid = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_digit()) || name.contains('.') || name.len() > LONGEST_NAME
    };
    if field.known().is_some_and(is_invalid)
        && Cluster::of(context.object)
            .and_then(|cluster| cluster.infrastructure_ref)
            .is_some_and(|part| part.kind == CLUSTER)
    {
        let message = format!(
            "Google Cloud refuses the resource names made from this; start it with a letter, use no dots, and keep to \
             {LONGEST_NAME} characters"
        );
        findings.add(&field.path, message);
    }
}

const CHANGED_NETWORK: Rule<Resource> = Rule {
    name: "gcp-changed-network",
    actions: Actions::WARN,
    about: "An update moves a GCPCluster to another network. Its machines stay where they are, and new ones are made \
            in the other network, from which they cannot reach them. A cluster without machines takes the change, so \
            this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/webhooks/gcpcluster_webhook.go",
    check: changed_network,
};

fn changed_network(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let Some(before) = context.old.map(|old| old.fields().at("network.name", Node::text)) else { return };
    let after = fields.at("network.name", Node::text);
    if before.filled().unwrap_or("default") != after.filled().unwrap_or("default") {
        findings.add(&after.path, "new machines will be in another network than the running ones; keep the network");
    }
}
