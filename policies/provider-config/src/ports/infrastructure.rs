//! What each infrastructure provider's security groups let in, and what its load balancer forwards.

use capi_model::{Cluster, Field, Node, Object, Path};

use super::API_PORT;
use super::needs::Traffic;
use crate::neighbours::{ControlPlane, Fields};

const AWS: &str = "AWSCluster";
pub(super) const AZURE: &str = "AzureCluster";
const GCP: &str = "GCPCluster";
const HETZNER: &str = "HetznerCluster";
const OCI: &str = "OCICluster";
pub(super) const OPENSTACK: &str = "OpenStackCluster";

#[rustfmt::skip]
pub(super) const FIELDS: &Fields = &[
    (AWS, &[
        "controlPlaneLoadBalancer", "network.cni", "network.additionalControlPlaneIngressRules",
        "network.additionalNodeIngressRules", "network.securityGroupOverrides",
    ]),
    (AZURE, &["controlPlaneEnabled", "networkSpec.additionalAPIServerLBPorts"]),
    (GCP, &["network.loadBalancerBackendPort"]),
    (HETZNER, &["controlPlaneLoadBalancer"]),
    (OCI, &["networkSpec.skipNetworkManagement"]),
    (OPENSTACK, &[
        "apiServer", "apiServerLoadBalancer", "apiServerPort", "controlPlaneEndpoint", "managedSecurityGroups",
        "disablePortSecurity", "managedNetwork.enablePortSecurity",
    ]),
];

/// The load balancer that the provider puts in front of the API server.
pub(super) struct Balancer {
    /// The port of the machines to which it sends API requests, and the field that decides that.
    pub(super) api_port: Field<i64>,
    /// The further ports that it forwards, and the list for them. Some providers have none.
    pub(super) further: Option<(Vec<i64>, Path)>,
}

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

/// A protocol's number, and a range of ports. `None` stands for all of them, and for a value that cannot be read.
#[derive(Clone, Copy)]
pub(crate) struct Opening(Option<u8>, Option<i64>, Option<i64>);

const TCP: u8 = 6;
const UDP: u8 = 17;
const IP_IN_IP: u8 = 4;
const ICMP: u8 = 1;

impl Opening {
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
        Self(protocol, port(from), port(to))
    }

    fn tcp(port: i64) -> Self {
        Self(Some(TCP), Some(port), Some(port))
    }

    pub(crate) fn admits(&self, traffic: Traffic) -> bool {
        let Self(protocol, from, to) = *self;
        let has = |port| from.is_none_or(|from| from <= port) && to.is_none_or(|to| port <= to);
        match (protocol, traffic) {
            (None, _) | (Some(UDP), Traffic::AnyUdp) | (Some(IP_IN_IP), Traffic::IpInIp) => true,
            (Some(TCP), Traffic::Tcp(port)) | (Some(UDP), Traffic::Udp(port)) => has(port),
            _ => false,
        }
    }
}

/// The Cluster's infrastructure, if it is of a kind that this table knows.
pub(super) fn of<'a>(control_plane: &ControlPlane<'a>) -> Option<&'a Object<'a>> {
    control_plane.infrastructure(&[AWS, AZURE, GCP, HETZNER, OCI, OPENSTACK])
}

pub(crate) fn cluster_port(cluster: &Cluster<'_>) -> Field<i64> {
    cluster.object.fields().at("clusterNetwork.apiServerPort", Node::integer)
}

/// The balancer, unless the provider makes none.
pub(super) fn balancer(cluster: &Cluster<'_>, infrastructure: &Object<'_>) -> Option<Balancer> {
    let fields = infrastructure.fields();
    let ports = |node: &Node<'_>, list, key| {
        let ports = node.list(list, |item| item.integer(key).value);
        Some((ports.iter().copied().collect::<Option<_>>()?, ports.path))
    };
    let (api_port, further) = match infrastructure.kind.name {
        AWS => {
            let balancer = fields.child("controlPlaneLoadBalancer");
            let kind = balancer.text("loadBalancerType");
            let further = match kind.text() {
                "disabled" => return None,
                // A classic balancer ignores further listeners.
                "" | "classic" => Some((Vec::new(), kind.path.clone())),
                _ => ports(&balancer, "additionalListeners", "port"),
            };
            (Field { value: Some(API_PORT), path: kind.path }, further)
        }
        AZURE if fields.flag("controlPlaneEnabled").value != Some(false) => {
            (cluster_port(cluster), ports(&fields.child("networkSpec"), "additionalAPIServerLBPorts", "port"))
        }
        GCP => (fields.at("network.loadBalancerBackendPort", Node::integer), None),
        HETZNER => {
            let balancer = fields.child("controlPlaneLoadBalancer");
            if balancer.flag("enabled").value == Some(false) {
                return None;
            }
            (balancer.integer("port"), ports(&balancer, "extraServices", "listenPort"))
        }
        OCI => (cluster_port(cluster), None),
        OPENSTACK => {
            let (balancer, port) = match infrastructure.api_version {
                Some("v1beta1") => (fields.child("apiServerLoadBalancer"), fields.integer("apiServerPort")),
                _ => (fields.descend("apiServer.managedLoadBalancer"), fields.at("apiServer.port", Node::integer)),
            };
            if !balancer.flag("enabled").is_true() {
                return None;
            }
            let endpoint = fields.child("controlPlaneEndpoint");
            let further = balancer.integers("additionalPorts");
            let ports = further.iter().map(|port| port.value).collect::<Option<_>>();
            let port = if endpoint.text("host").filled().is_some() { endpoint.integer("port") } else { port };
            (port, ports.map(|ports| (ports, further.path)))
        }
        _ => return None,
    };
    Some(Balancer { api_port, further })
}

/// The security groups, unless the provider manages none or lets all traffic pass between nodes.
pub(super) fn firewall(infrastructure: &Object<'_>, balancer: Option<&Balancer>) -> Option<Firewall> {
    let fields = infrastructure.fields();
    let openings = |node: &Node<'_>, list, ports| {
        let rules =
            node.list(list, |rule| (rule.text("direction").text() != "egress").then(|| Opening::read(&rule, ports)));
        let unknown = rules.path.is_mistyped().then_some(Opening(None, None, None));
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
                every_node.rules.extend([Opening::tcp(179), Opening(Some(IP_IN_IP), None, None)]);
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

/// The port on which an AWS network balancer listens is fixed, although the cluster's endpoint follows `apiServerPort`.
pub(super) fn has_fixed_listener(infrastructure: &Object<'_>) -> bool {
    infrastructure.kind.name == AWS
        && infrastructure.fields().at("controlPlaneLoadBalancer.loadBalancerType", Node::text).text() == "nlb"
}
