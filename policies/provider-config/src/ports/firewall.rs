//! What each infrastructure provider's security groups let in.

use capi_model::{Node, Object, Path};

use super::API_PORT;
use super::infrastructure::{AWS, Balancer, OPENSTACK};
use super::needs::Traffic;

/// The security groups that the provider manages, less what it always opens for the API server, etcd and the kubelet.
pub(super) struct Firewall {
    pub(super) every_node: Openings,
    pub(super) control_plane: Openings,
}

pub(super) struct Openings {
    /// The list to which a rule would be added.
    pub(super) path: Path,
    pub(super) rules: Vec<Opening>,
}

/// What one rule of a security group lets in. In each field, `None` sets no limit, as does a value that cannot be read.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    /// The number of an IP protocol.
    protocol: Option<u8>,
    from: Option<i64>,
    to: Option<i64>,
}

const TCP: u8 = 6;
const UDP: u8 = 17;
const IP_IN_IP: u8 = 4;
const ICMP: u8 = 1;

impl Opening {
    const EVERYTHING: Self = Self { protocol: None, from: None, to: None };

    /// Reads a rule whose range of ports has these two keys.
    pub(crate) fn read(rule: &Node<'_>, [from, to]: [&'static str; 2]) -> Self {
        let protocol = match rule.text_or_integer("protocol").value.unwrap_or_default().to_ascii_lowercase().as_str() {
            "tcp" => Some(TCP),
            "udp" => Some(UDP),
            "ipip" => Some(IP_IN_IP),
            "icmp" => Some(ICMP),
            other => other.parse().ok().filter(|number| *number != 0),
        };
        let port = |key| rule.integer(key).value.filter(|port| *port > 0);
        Self { protocol, from: port(from), to: port(to) }
    }

    fn tcp(port: i64) -> Self {
        Self { protocol: Some(TCP), from: Some(port), to: Some(port) }
    }

    pub(crate) fn admits(&self, traffic: Traffic) -> bool {
        let Self { protocol, from, to } = *self;
        let has = |port| from.is_none_or(|from| from <= port) && to.is_none_or(|to| port <= to);
        match (protocol, traffic) {
            (None, _) | (Some(UDP), Traffic::AnyUdp) | (Some(IP_IN_IP), Traffic::IpInIp) => true,
            (Some(TCP), Traffic::Tcp(port)) | (Some(UDP), Traffic::Udp(port)) => has(port),
            _ => false,
        }
    }
}

/// The security groups, unless the provider manages none or lets all traffic pass between nodes.
pub(super) fn of(infrastructure: &Object<'_>, balancer: Option<&Balancer>) -> Option<Firewall> {
    let fields = infrastructure.fields();
    let openings = |node: &Node<'_>, list, ports| {
        let rules =
            node.list(list, |rule| (rule.text("direction").text() != "egress").then(|| Opening::read(&rule, ports)));
        let unknown = rules.path.is_mistyped().then_some(Opening::EVERYTHING);
        Openings { rules: rules.iter().flatten().copied().chain(unknown).collect(), path: rules.path }
    };
    let mut firewall = match infrastructure.kind.name {
        AWS => {
            const PORTS: [&str; 2] = ["fromPort", "toPort"];
            let network = fields.child("network");
            if network.is_filled("securityGroupOverrides").is_true() {
                return None;
            }
            let mut every_node = openings(&network.child("cni"), "cniIngressRules", PORTS);
            if !network.child("cni").exists() {
                // The provider's defaults are Calico's BGP and its tunnel.
                every_node
                    .rules
                    .extend([Opening::tcp(179), Opening { protocol: Some(IP_IN_IP), ..Opening::EVERYTHING }]);
            }
            // A control plane's machines are in the nodes' group too.
            every_node.rules.extend(openings(&network, "additionalNodeIngressRules", PORTS).rules);
            Firewall { every_node, control_plane: openings(&network, "additionalControlPlaneIngressRules", PORTS) }
        }
        OPENSTACK => {
            const PORTS: [&str; 2] = ["portRangeMin", "portRangeMax"];
            let groups = fields.child("managedSecurityGroups");
            let allows_all = groups.flag("allowAllInClusterTraffic");
            let is_unfiltered = fields.flag("disablePortSecurity").is_true()
                || fields.at("managedNetwork.enablePortSecurity", Node::flag).value == Some(false);
            if !groups.exists() || is_unfiltered || allows_all.is_true() || allows_all.path.is_mistyped() {
                return None;
            }
            let is_v1beta1 = infrastructure.api_version == Some("v1beta1");
            let list = if is_v1beta1 { "allNodesSecurityGroupRules" } else { "clusterNodesSecurityGroupRules" };
            let mut every_node = openings(&groups, list, PORTS);
            every_node.rules.extend(openings(&groups, "workerNodesSecurityGroupRules", PORTS).rules);
            Firewall { every_node, control_plane: openings(&groups, "controlPlaneNodesSecurityGroupRules", PORTS) }
        }
        _ => return None,
    };
    // Both providers open the ports that their balancer forwards.
    let forwarded = balancer.and_then(|balancer| balancer.further.as_ref()).into_iter().flat_map(|(ports, _)| ports);
    firewall.control_plane.rules.extend(forwarded.chain(&[API_PORT]).copied().map(Opening::tcp));
    Some(firewall)
}
