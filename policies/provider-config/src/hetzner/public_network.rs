//! A cloud server without a public address.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Kind;

use super::{CLOUD_TEMPLATE, CLUSTER};
use crate::neighbours::{Fields, Machines, mentions};

const FIELDS: &Fields = &[(CLOUD_TEMPLATE, &["publicNetwork"]), (CLUSTER, &["hcloudNetwork"])];

pub(super) fn masks(kind: Kind) -> Vec<String> {
    Machines::masks(kind, FIELDS)
}

pub(super) const RULES: [Rule<Machines>; 1] = [NO_PUBLIC_ADDRESS];

const NO_PUBLIC_ADDRESS: Rule<Machines> = Rule {
    name: "hetzner-no-public-address",
    actions: Actions::WARN,
    about: "Hetzner servers have no public IPv4 address, and their bootstrap config sets up no route. The endpoint is \
            the load balancer's public IPv4 address, which they then cannot reach. Without a private network the \
            provider ignores the switch, so that passes. The image may have a route to a gateway of your own, so this \
            only warns.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/issues/632",
    check: no_public_address,
};

/// The judged object is the machines' bootstrap config, or their control plane.
fn no_public_address(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(template) = machines.infrastructure(&[CLOUD_TEMPLATE]) else { return };
    let (switch, config) = (template.fields().child("publicNetwork").flag("enableIPv4"), machines.context.object);
    if switch.value == Some(false)
        && !mentions(config, &["route add", "route replace", "routes:", "0.0.0.0/0", "gateway", "Gateway"])
        && (machines.cluster_part(&[CLUSTER]))
            .is_some_and(|cluster| cluster.fields().child("hcloudNetwork").flag("enabled").is_true())
    {
        let message = "without public IPv4 the servers cannot reach the endpoint; set true, or route them through NAT";
        findings.add(&switch.path, message).also_at(&config.spec_path());
    }
}
