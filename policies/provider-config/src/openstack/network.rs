//! The cluster's network.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;
use ipnet::IpNet;

use super::cluster::OpenStackCluster;
use crate::addresses::{Span, address, is_no_address};

pub(super) const RULES: [Rule<OpenStackCluster>; 6] =
    [NO_NETWORK, IGNORED_NETWORK, INVALID_SUBNET, NO_ROUTER, BALANCER_SUBNET_FILTER, IGNORED_ALLOWED_RANGE];

const NO_NETWORK: Rule<OpenStackCluster> = Rule {
    name: "openstack-no-network",
    actions: Actions::WARN,
    about: "An OpenStackCluster has none of `managedSubnets`, `network` and `subnets`, so the provider cannot \
            reconcile it. An externally managed cluster passes. Older releases took the project's only network, so \
            this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackcluster_controller.go",
    check: no_network,
};

fn no_network(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    let (fields, managed) = (&cluster.fields, cluster.managed_subnets());
    let subnets = fields.list("subnets", drop);
    if !cluster.is_fragment() && managed.is_empty() && subnets.is_empty() && !fields.has("network").is_true() {
        let message = "this cluster has no network, so it never becomes ready; set managedSubnets to have one created, \
                       or name an existing one in network";
        findings.add(&managed.path, message).also_at(&subnets.path);
    }
}

const IGNORED_NETWORK: Rule<OpenStackCluster> = Rule {
    name: "openstack-ignored-network",
    actions: Actions::WARN,
    about: "An OpenStackCluster names an existing network or subnet, and has `managedSubnets` too. The provider then \
            creates a new network, and puts the machines there. They may have a second port in the existing one, so \
            this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackcluster_controller.go",
    check: ignored_network,
};

fn ignored_network(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    let managed = cluster.managed_subnets();
    let (network, subnets) = (cluster.fields.is_filled("network"), cluster.fields.list("subnets", drop));
    if !managed.is_empty() && (network.is_true() || !subnets.is_empty()) {
        let message = "with managedSubnets the provider creates a new network, and does not use this one; remove one \
                       of the two";
        findings.add(if network.is_true() { &network.path } else { &subnets.path }, message).also_at(&managed.path);
    }
}

const INVALID_SUBNET: Rule<OpenStackCluster> = Rule {
    name: "openstack-invalid-subnet",
    actions: Actions::DENY,
    about: "Neutron refuses a managed subnet, so the cluster never becomes ready. Its range is not in CIDR notation, a \
            name server is not an address, or an allocation pool leaves the range or holds the gateway, which is the \
            first address.",
    source: "https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/ipam_backend_mixin.py",
    check: invalid_subnet,
};

fn invalid_subnet(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    const REFUSED: &str = "so Neutron refuses the subnet";
    for subnet in cluster.managed_subnets().iter() {
        for server in subnet.texts("dnsNameservers").iter().filter(|server| is_no_address(server)) {
            let message =
                format!("{} is not an address, {REFUSED}; give each server its own item", quote(server.text()));
            findings.add(&server.path, message).subject(server.text());
        }
        let cidr = subnet.text("cidr");
        let Some(text) = cidr.known() else { continue };
        let Ok(range) = text.parse::<IpNet>() else {
            findings.add(&cidr.path, format!("{} is no range, {REFUSED}; write one such as 10.6.0.0/24", quote(text)));
            continue;
        };
        // In IPv4 the first host is the gateway. In IPv6 the range's own address is.
        let mut hosts = range.hosts();
        let (Some(gateway), Some(last)) = (hosts.next(), hosts.next_back()) else { continue };
        for pool in subnet.list("allocationPools", |pool| pool).iter() {
            let (Some(start), Some(end)) = (address(&pool.text("start")), address(&pool.text("end"))) else { continue };
            if start == gateway
                || start > end
                || !(Span { first: gateway, last }).holds(Span { first: start, last: end })
            {
                let message =
                    format!("this pool must start after the gateway, {gateway}, and end by {last}, {REFUSED}; move it");
                findings.add(&pool.path(), message).also_at(&cidr.path);
            }
        }
    }
}

const NO_ROUTER: Rule<OpenStackCluster> = Rule {
    name: "openstack-no-router",
    actions: Actions::WARN,
    about: "An OpenStackCluster has a managed subnet and no external network. The provider then attaches no router, \
            not even one that `router` names, and the machines reach nothing outside their subnet. You may attach one \
            yourself, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/pkg/cloud/services/networking/router.go",
    check: no_router,
};

fn no_router(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    let (switch, managed) = (cluster.no_external_network(), cluster.managed_subnets());
    if switch.is_true() && !managed.is_empty() {
        let message = "without an external network the managed subnet gets no router, so its machines are cut off; \
                       allow the external network, or use an existing network";
        findings.add(&switch.path, message).also_at(&managed.path);
    }
}

const BALANCER_SUBNET_FILTER: Rule<OpenStackCluster> = Rule {
    name: "openstack-balancer-subnet-filter",
    actions: Actions::WARN,
    about: "The API server's load balancer has a network of its own, and picks a subnet by a filter. The provider \
            compares only IDs there, so it finds no subnet and the cluster never becomes ready. The API offers the \
            filter, and a later release may honour it, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackcluster_controller.go",
    check: balancer_subnet_filter,
};

fn balancer_subnet_filter(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    let balancer = cluster.balancer();
    if cluster.has_balancer() && balancer.has("network").is_true() {
        for filter in balancer.list("subnets", |subnet| subnet.has("filter")).iter().filter(|filter| filter.is_true()) {
            let message = "the provider finds a load balancer's subnet only by its ID, so the cluster never becomes \
                           ready; write id in place of filter";
            findings.add(&filter.path, message);
        }
    }
}

const IGNORED_ALLOWED_RANGE: Rule<OpenStackCluster> = Rule {
    name: "openstack-ignored-allowed-range",
    actions: Actions::WARN,
    about: "The provider drops `allowedCIDRs` of the API server's load balancer. With the `ovn` provider it drops \
            them all, and the API is open to everybody. Otherwise it drops each that is not IPv4, and locks those \
            clients out.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/pkg/cloud/services/loadbalancer/loadbalancer.go",
    check: ignored_allowed_range,
};

fn ignored_allowed_range(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    let (ranges, provider) = (cluster.balancer().texts("allowedCIDRs"), cluster.balancer().text("provider"));
    if !cluster.has_balancer() || ranges.is_empty() {
        return;
    }
    if provider.text() == "ovn" {
        let message = "an ovn load balancer ignores these, so the API is open to everybody; use the provider amphora";
        findings.add(&ranges.path, message).also_at(&provider.path);
        return;
    }
    let is_taken = |text: &str| !text.contains('-') && Span::parse(text).is_some_and(|span| span.first.is_ipv4());
    for range in ranges.iter().filter(|range| range.known().is_some_and(|text| !is_taken(text))) {
        let message =
            format!("{} is dropped, so those clients are locked out; write an IPv4 range", quote(range.text()));
        findings.add(&range.path, message).subject(range.text());
    }
}
