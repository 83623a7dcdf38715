//! Security group rules that Neutron takes for the same, and the provider for different ones.

use std::collections::BTreeMap;

use capi_engine::{Actions, Findings, Rule};
use capi_model::Node;

use super::cluster::OpenStackCluster;
use crate::ports::API_PORT;
use crate::unknown::may_hold_items;

/// The lists that make up the control plane's group and the workers'. The shared list has a name in each API version.
const CONTROL_PLANE: [&str; 3] =
    ["controlPlaneNodesSecurityGroupRules", "allNodesSecurityGroupRules", "clusterNodesSecurityGroupRules"];
const WORKERS: [&str; 3] =
    ["workerNodesSecurityGroupRules", "allNodesSecurityGroupRules", "clusterNodesSecurityGroupRules"];

/// What a rule admits: its direction, address family and protocol, and its ports.
type Traffic<'a> = ([&'a str; 3], [i64; 2]);

pub(super) const RULES: [Rule<OpenStackCluster>; 1] = [REPEATED_GROUP_RULE];

const REPEATED_GROUP_RULE: Rule<OpenStackCluster> = Rule {
    name: "openstack-repeated-group-rule",
    actions: Actions::WARN,
    about: "A managed security group has one rule with the prefix `0.0.0.0/0` or `::/0`, and the same rule without a \
            prefix. Neutron refuses the second as a duplicate, and the provider tries it for ever. The provider's own \
            rules count: all egress, port 6443 and the balancer's additional ports. A rule that is repeated exactly \
            passes, since the provider finds it at its next try.",
    source: "https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/securitygroups_db.py",
    check: repeated_group_rule,
};

fn repeated_group_rule(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    let groups = cluster.managed_groups();
    if !groups.exists() {
        return;
    }
    let additional = cluster.balancer().integers("additionalPorts");
    let additional = additional.iter().filter_map(|port| port.value).filter(|_| cluster.has_balancer());
    let mut reported = BTreeMap::new();
    for (lists, ports) in [(CONTROL_PLANE, additional.chain([API_PORT]).collect()), (WORKERS, Vec::new())] {
        let rules = lists.map(|list| groups.list(list, |rule| rule));
        let rules = || rules.iter().flat_map(|list| list.iter()).filter(|rule| !names_group(rule));
        let egress = ["IPv4", "IPv6"].map(|family| (["egress", family, ""], [0, 0]));
        let ingress = ports.into_iter().map(|port| (["ingress", "IPv4", "tcp"], [port, port]));
        let mut open: BTreeMap<Traffic<'_>, _> = ingress.chain(egress).map(|it| (it, "the provider adds")).collect();
        let unprefixed = rules().filter(|rule| rule.text("remoteIPPrefix").filled().is_none());
        open.extend(unprefixed.filter_map(traffic).map(|it| (it, "this group has")));
        for rule in rules().filter(|rule| matches!(rule.text("remoteIPPrefix").text(), "0.0.0.0/0" | "::/0")) {
            if let Some((traffic, owner)) = traffic(rule).and_then(|it| open.get_key_value(&it)) {
                reported.entry(*traffic).or_insert((*owner, rule.text("remoteIPPrefix"), rule.text("name")));
            }
        }
    }
    for (owner, prefix, name) in reported.into_values() {
        let message = format!(
            "{owner} the same rule without a prefix, so Neutron refuses this one and reconciling stops; remove the rule"
        );
        findings.add(&prefix.path, message).subject(name.text());
    }
}

fn names_group(rule: &Node<'_>) -> bool {
    rule.has("remoteGroupID").is_true() || may_hold_items(&rule.texts("remoteManagedGroups"))
}

/// `None` if a port is not a number.
fn traffic<'a>(rule: &Node<'a>) -> Option<Traffic<'a>> {
    let port = |key| if rule.has(key).is_true() { rule.integer(key).value } else { Some(0) };
    let words = ["direction", "etherType", "protocol"].map(|key| rule.text(key).text());
    Some((words, [port("portRangeMin")?, port("portRangeMax")?]))
}
