//! The API server's port, against the load balancer's and the endpoint's.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::{Component, Settings};
use capi_model::{Field, Node};

use super::{API_PORT, infrastructure};
use crate::neighbours::{ControlPlane, Fields};

/// The infrastructure clusters that have no balancer, and so often get their endpoint from kube-vip.
pub(super) const FIELDS: &Fields = &[
    ("VSphereCluster", &["controlPlaneEndpoint.port"]),
    ("Metal3Cluster", &["controlPlaneEndpoint.port"]),
    ("NutanixCluster", &["controlPlaneEndpoint.port"]),
    ("ProxmoxCluster", &["controlPlaneEndpoint.port"]),
];

/// The marks of something on the node that forwards one port to another.
const FORWARDERS: [&str; 7] = ["haproxy", "nginx", "envoy", "socat", "--to-port", "DNAT", "lb_port"];

pub(super) const RULES: [Rule<ControlPlane>; 1] = [API_SERVER_PORT];

const API_SERVER_PORT: Rule<ControlPlane> = Rule {
    name: "api-server-port",
    actions: Actions::WARN,
    about: "The API server listens on another port than the one to which its load balancer or endpoint leads. Cluster \
            API copies neither port to the other. On Azure and Oracle Cloud the balancer sends to the Cluster's \
            `apiServerPort`, on AWS always to 6443, and on Google Cloud, Hetzner and OpenStack to a port of the \
            infrastructure cluster. With kube-vip the endpoint is the node itself. kubeadm and RKE2 are judged. A \
            control plane that mentions a proxy or sets `secure-port` passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/5517",
    check: api_server_port,
};

fn api_server_port(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let listeners = listeners(control_plane);
    let (target, sender) = match infrastructure::of(control_plane).filter(|_| !listeners.is_empty()) {
        Some(object) => {
            let Some(balancer) = infrastructure::balancer(&control_plane.cluster, object) else { return };
            let public = infrastructure::cluster_port(&control_plane.cluster);
            if let Some(port) =
                public.value.filter(|port| *port != API_PORT && infrastructure::has_fixed_listener(object))
            {
                if balancer.further.is_some_and(|(ports, _)| !ports.contains(&port)) {
                    let message = format!(
                        "the endpoint gets port {port}, but an AWS network balancer listens on {API_PORT}, so nothing \
                         reaches the API server; remove apiServerPort"
                    );
                    control_plane.report(findings, &public.path, message).also_at(&balancer.api_port.path);
                }
                return;
            }
            (balancer.api_port, "the load balancer sends to")
        }
        None => match virtual_address_port(control_plane) {
            Some(port) => (port, "kube-vip's endpoint has"),
            None => return,
        },
    };
    let wanted = target.value.filter(|port| *port != 0).unwrap_or(API_PORT);
    for listener in listeners {
        let actual = listener.value.filter(|port| *port != 0).unwrap_or(API_PORT);
        if actual != wanted && !control_plane.mentions(&FORWARDERS) {
            let message = format!(
                "the API server listens on {actual} and {sender} {wanted}, so nothing reaches it; use one port in both"
            );
            findings.add(&listener.path, message).also_at(&target.path);
        }
    }
}

/// The fields that say where the first and the later API servers listen. RKE2 has no such field.
fn listeners(ControlPlane { context, fields, .. }: &ControlPlane<'_>) -> Vec<Field<i64>> {
    if context.object.kind.provider() == "rke2" {
        return vec![Field { value: None, path: fields.child("serverConfig").path() }];
    }
    let Some(settings) = Settings::of(context.object) else { return Vec::new() };
    let api_server = settings.cluster.as_ref().and_then(|cluster| cluster.component(Component::ApiServer));
    if api_server.is_some_and(|setup| setup.arg("secure-port").is_some()) {
        return Vec::new();
    }
    let first = (!context.is_initialized_control_plane).then_some("initConfiguration");
    let blocks = first.into_iter().chain(["joinConfiguration.controlPlane"]);
    let config = fields.child("kubeadmConfigSpec");
    blocks.map(|block| config.descend(block).at("localAPIEndpoint.bindPort", Node::integer)).collect()
}

/// The endpoint's port, if kube-vip puts its address on the control plane's own nodes.
fn virtual_address_port(control_plane: &ControlPlane<'_>) -> Option<Field<i64>> {
    if !control_plane.mentions(&["cp_enable"]) {
        return None;
    }
    let of_infrastructure = || {
        let kinds: Vec<_> = FIELDS.iter().map(|(kind, _)| *kind).collect();
        Some(control_plane.infrastructure(&kinds)?.fields().at("controlPlaneEndpoint.port", Node::integer))
    };
    Some(control_plane.cluster.endpoint_port.clone())
        .filter(|port| port.value.is_some_and(|port| port != 0))
        .or_else(of_infrastructure)
        .filter(|port| port.value.is_some())
}
