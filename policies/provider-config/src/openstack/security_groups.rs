//! The security groups that the provider manages.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Node;

use super::cluster::OpenStackCluster;
use crate::addresses::Span;

const RULE_LISTS: [&str; 4] = [
    "allNodesSecurityGroupRules",
    "clusterNodesSecurityGroupRules",
    "controlPlaneNodesSecurityGroupRules",
    "workerNodesSecurityGroupRules",
];

pub(super) const RULES: [Rule<OpenStackCluster>; 2] = [GROUPS_WITHOUT_PORT_SECURITY, INVALID_GROUP_RULE];

const GROUPS_WITHOUT_PORT_SECURITY: Rule<OpenStackCluster> = Rule {
    name: "openstack-groups-without-port-security",
    actions: Actions::WARN,
    about: "An OpenStackCluster has managed security groups, and a managed network without port security. The \
            provider puts its groups on each port, and Neutron refuses that. Every port of every machine may set its \
            own port security, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackmachine_controller.go",
    check: groups_without_port_security,
};

fn groups_without_port_security(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    let (switch, groups) = (cluster.no_port_security(), cluster.managed_groups());
    if switch.is_true() && groups.exists() && !cluster.managed_subnets().is_empty() {
        let message = "Neutron refuses security groups on a network without port security, so no machine gets a port; \
                       remove this or managedSecurityGroups";
        findings.add(&switch.path, message).also_at(&groups.path());
    }
}

const INVALID_GROUP_RULE: Rule<OpenStackCluster> = Rule {
    name: "openstack-invalid-group-rule",
    actions: Actions::DENY,
    about: "A rule of the managed security groups cannot be created, so the cluster never becomes ready. It has ports \
            without a protocol, half a port range or one that runs backwards, a prefix of the other address family, or \
            the group of a bastion that is not enabled. A missing `etherType`, which the provider's client demands, \
            only warns.",
    source: "https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/securitygroups_db.py",
    check: invalid_group_rule,
};

fn invalid_group_rule(cluster: &OpenStackCluster<'_>, findings: &mut Findings) {
    let bastion = cluster.fields.child("bastion");
    let has_bastion = bastion.exists() && bastion.flag("enabled").value != Some(false);
    for list in RULE_LISTS {
        for rule in cluster.managed_groups().list(list, |rule| rule).iter() {
            let names_bastion = rule.texts("remoteManagedGroups").iter().any(|group| group.text() == "bastion");
            let no_bastion = (names_bastion && !has_bastion)
                .then_some(("remoteManagedGroups", "enable the bastion, or do not name its group"));
            let no_family =
                (!rule.has("etherType").is_true()).then_some(("etherType", "set etherType to IPv4 or IPv6"));
            for (key, advice) in [port_fault(rule), family_fault(rule), no_bastion, no_family].into_iter().flatten() {
                let message = format!("this rule cannot be created, so the cluster never becomes ready; {advice}");
                findings
                    .add(&rule.has(key).path, message)
                    .subject(rule.text("name").text())
                    .only_warn_if(key == "etherType");
            }
        }
    }
}

/// The field at fault, and what to do.
type Fault = Option<(&'static str, &'static str)>;

fn port_fault(rule: &Node<'_>) -> Fault {
    let ports = ["portRangeMin", "portRangeMax"].map(|key| (rule.has(key).is_true(), rule.integer(key).value));
    if ports.iter().any(|(is_set, number)| *is_set && number.is_none()) {
        return None;
    }
    // The provider leaves out a port that is 0.
    let [min, max] = ports.map(|(_, number)| number.filter(|port| *port != 0));
    let has_ports = matches!(rule.text("protocol").text().to_ascii_lowercase().as_str(), "tcp" | "udp" | "sctp");
    match (min, max) {
        (None, None) => None,
        _ if !rule.has("protocol").is_true() => Some(("protocol", "ports need a protocol, such as tcp")),
        (Some(_), None) if has_ports => Some(("portRangeMax", "set portRangeMax too")),
        (None, Some(_)) if has_ports => Some(("portRangeMin", "set portRangeMin to 1 or more")),
        _ if has_ports && min > max => Some(("portRangeMin", "put the lower port in portRangeMin")),
        _ => None,
    }
}

fn family_fault(rule: &Node<'_>) -> Fault {
    let is_ipv4 = Span::parse(rule.text("remoteIPPrefix").known()?)?.first.is_ipv4();
    (rule.text("etherType").text() == if is_ipv4 { "IPv6" } else { "IPv4" })
        .then_some(("remoteIPPrefix", "give it the etherType of this prefix"))
}
