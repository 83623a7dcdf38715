//! The address pools of a cluster, from which the provider makes InClusterIPPools.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{List, Node, Text, quote};
use ipnet::IpNet;

use crate::addresses::{Span, address, is_no_address};
use crate::endpoint::Endpoint;
use crate::neighbours::is_externally_managed;

/// An `ipv4Config` or `ipv6Config`, of the cluster or of one of its zones.
pub(super) struct Pool<'a> {
    cluster: Node<'a>,
    fields: Node<'a>,
    addresses: List<Text<'a>>,
}

impl Subject for Pool<'static> {
    type View<'a> = Pool<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Pool<'a>> {
        let cluster = context.object.fields();
        let zones = cluster.list("zoneConfig", |zone| zone);
        let is_judged = context.object.api_version.is_some() && !is_externally_managed(context.object);
        let configs = [&cluster]
            .into_iter()
            .chain(zones.iter())
            .flat_map(|zone| ["ipv4Config", "ipv6Config"].map(|key| zone.child(key)));
        (configs.filter(|fields| is_judged && fields.exists()))
            .map(|fields| Pool { cluster: cluster.clone(), addresses: fields.texts("addresses"), fields })
            .collect::<Vec<_>>()
    }
}

impl Pool<'_> {
    fn spans(&self) -> impl Iterator<Item = (Span, &Text<'_>)> {
        self.addresses.iter().filter_map(|item| Some((Span::parse(item.text())?, item)))
    }

    /// The subnet that the lowest address and the prefix length give.
    fn subnet(&self) -> Option<IpNet> {
        let length = self.fields.integer("prefix").value?.try_into().ok()?;
        Some(IpNet::new(self.spans().map(|(span, _)| span.first).min()?, length).ok()?.trunc())
    }
}

pub(super) const RULES: [Rule<Pool>; 3] = [INVALID_POOL, UNREACHABLE_GATEWAY, ENDPOINT_IN_POOL];

const INVALID_POOL: Rule<Pool> = Rule {
    name: "proxmox-invalid-pool",
    actions: Actions::DENY,
    about: "The IPAM provider refuses the pool that is made from a ProxmoxCluster, which then never becomes ready. An \
            item is no address or range, the addresses do not fit one subnet of the prefix length, or the gateway is \
            not an address of their family.",
    source: "https://github.com/kubernetes-sigs/cluster-api-ipam-provider-in-cluster/blob/bc27dd7/internal/webhooks/inclusterippool.go",
    check: invalid_pool,
};

fn invalid_pool(pool: &Pool<'_>, findings: &mut Findings) {
    let mut refuse = |field: &Text<'_>, fault: &str, advice: &str| {
        let message = format!("{} {fault}, so the address pool is refused; {advice}", quote(field.text()));
        findings.add(&field.path, message).subject(field.text());
    };
    for item in pool.addresses.iter().filter(|item| item.known().is_some_and(|text| Span::parse(text).is_none())) {
        refuse(item, "is no address or range", "write one such as 10.0.0.10-10.0.0.50");
    }
    let Some(subnet) = pool.subnet() else { return };
    for (_, item) in pool.spans().filter(|(span, _)| !Span::from(subnet).holds(*span)) {
        refuse(item, &format!("does not fit the subnet {subnet}"), "change the addresses or the prefix");
    }
    let gateway = pool.fields.text("gateway");
    if is_no_address(&gateway) || address(&gateway).is_some_and(|gateway| gateway.is_ipv4() != subnet.addr().is_ipv4())
    {
        refuse(&gateway, "is not an address of the pool's family", "write the gateway's address alone");
    }
}

const UNREACHABLE_GATEWAY: Rule<Pool> = Rule {
    name: "proxmox-unreachable-gateway",
    actions: Actions::WARN,
    about: "The IPv4 gateway of a Proxmox pool is outside the subnet that its prefix length gives, so the machines get \
            no default route. A route of the machine's own may lead to the gateway, so this only warns.",
    source: "https://github.com/ionos-cloud/cluster-api-provider-proxmox/blob/38e3ded/pkg/cloudinit/network.go",
    check: unreachable_gateway,
};

fn unreachable_gateway(pool: &Pool<'_>, findings: &mut Findings) {
    let field = pool.fields.text("gateway");
    // An IPv6 gateway is often a link-local address.
    if let (Some(subnet @ IpNet::V4(_)), Some(gateway)) = (pool.subnet(), address(&field))
        && gateway.is_ipv4()
        && !subnet.contains(&gateway)
    {
        let message = format!(
            "{gateway} is outside the machines' subnet, {subnet}, so they get no default route; correct it or the \
             prefix"
        );
        findings.add(&field.path, message);
    }
}

const ENDPOINT_IN_POOL: Rule<Pool> = Rule {
    name: "proxmox-endpoint-in-pool",
    actions: Actions::WARN,
    about: "The control plane endpoint of a ProxmoxCluster is an address that a machine can be given. Two hosts then \
            answer for it. The provider refuses that too, but not in a zone, and with a ClusterClass only where nobody \
            sees it. An externally managed control plane passes.",
    source: "https://github.com/ionos-cloud/cluster-api-provider-proxmox/blob/38e3ded/internal/webhook/proxmoxcluster_webhook.go",
    check: endpoint_in_pool,
};

fn endpoint_in_pool(pool: &Pool<'_>, findings: &mut Findings) {
    let host = Endpoint::read(&pool.cluster).host;
    let Some(endpoint) = address(&host).filter(|_| !pool.cluster.flag("externalManagedControlPlane").is_true()) else {
        return;
    };
    if let Some((_, item)) = pool.spans().find(|(span, _)| span.holds(endpoint)) {
        let message =
            format!("a machine can be given {endpoint}, the control plane endpoint; leave it out of the pool");
        findings.add(&item.path, message).also_at(&host.path);
    }
}
