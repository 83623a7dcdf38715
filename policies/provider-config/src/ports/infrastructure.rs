//! The infrastructure providers whose ports are known, and what the load balancer of each forwards.

use capi_model::{Cluster, Field, Node, Object, Path};

use super::API_PORT;
use crate::neighbours::{ControlPlane, Fields};

pub(super) const AWS: &str = "AWSCluster";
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
    // No field is read here, but a kind is looked up only if it has a mask.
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

/// The port on which an AWS network balancer listens is fixed, although the cluster's endpoint follows `apiServerPort`.
pub(super) fn has_fixed_listener(infrastructure: &Object<'_>) -> bool {
    infrastructure.kind.name == AWS
        && infrastructure.fields().at("controlPlaneLoadBalancer.loadBalancerType", Node::text).text() == "nlb"
}
