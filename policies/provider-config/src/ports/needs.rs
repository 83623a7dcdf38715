//! Which ports each distribution and its built-in CNI need.

use std::fmt;

use capi_model::{Kind, Node};

use crate::neighbours::ControlPlane;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Traffic {
    Tcp(i64),
    Udp(i64),
    /// An overlay whose port no manifest shows.
    AnyUdp,
    IpInIp,
}

use Traffic::{AnyUdp, IpInIp, Tcp, Udp};

impl fmt::Display for Traffic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Tcp(port) => write!(formatter, "TCP port {port}"),
            Udp(port) => write!(formatter, "UDP port {port}"),
            AnyUdp => formatter.write_str("a UDP port"),
            IpInIp => formatter.write_str("IP-in-IP (protocol 4)"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    EveryNode,
    ControlPlaneNodes,
    /// The control plane's nodes, by way of the cluster's endpoint.
    Endpoint,
}

use Target::{ControlPlaneNodes, Endpoint, EveryNode};

pub(super) struct Need {
    pub(super) traffic: Traffic,
    pub(super) target: Target,
    /// What uses the port.
    pub(super) user: &'static str,
}

const fn need(traffic: Traffic, target: Target, user: &'static str) -> Need {
    Need { traffic, target, user }
}

const RKE2_JOIN: Need = need(Tcp(9345), ControlPlaneNodes, "RKE2's join API");
const K0S_JOIN: Need = need(Tcp(9443), ControlPlaneNodes, "k0s's join API");
const KONNECTIVITY: Need = need(Tcp(8132), Endpoint, "konnectivity");
const TALOS_API: Need = need(Tcp(50000), ControlPlaneNodes, "the Talos API");
const TALOS_TRUST: Need = need(Tcp(50001), ControlPlaneNodes, "Talos's trustd");

const CANAL: Need = need(Udp(8472), EveryNode, "Canal's VXLAN");
const CILIUM: Need = need(Udp(8472), EveryNode, "Cilium's VXLAN");
const FLANNEL: Need = need(Udp(8472), EveryNode, "Flannel's VXLAN");
const TALOS_FLANNEL: Need = need(Udp(4789), EveryNode, "Flannel's VXLAN");
const CALICO_VXLAN: Need = need(Udp(4789), EveryNode, "Calico's VXLAN");
const CALICO_TYPHA: Need = need(Tcp(5473), EveryNode, "Calico's Typha");
const CALICO_BGP: Need = need(Tcp(179), EveryNode, "Calico's BGP");
const CALICO_TUNNEL: Need = need(IpInIp, EveryNode, "Calico's tunnel");
const KUBE_ROUTER: Need = need(Tcp(179), EveryNode, "kube-router's BGP");

/// The CNIs that need more than Calico's BGP and IP-in-IP, with the marks of a command that installs them.
const OVERLAYS: [(&str, &[&str], &str); 3] = [
    ("cilium", &["cilium install", "cilium/cilium"], "Cilium's overlay (8472 by default)"),
    ("flannel", &["kube-flannel"], "Flannel's overlay (8472 by default)"),
    ("antrea", &["antrea.yml"], "Antrea's overlay (6081 by default)"),
];

type Needs = fn(&ControlPlane<'_>) -> Vec<Need>;

/// Each control plane that runs on machines, and what it needs beside the API server, etcd and the kubelet.
const DISTRIBUTIONS: [(&str, Needs); 5] = [
    ("KubeadmControlPlane", kubeadm),
    ("RKE2ControlPlane", rke2),
    ("KThreesControlPlane", k3s),
    ("K0sControlPlane", k0s),
    ("TalosControlPlane", talos),
];

pub(super) fn fits(kind: Kind) -> bool {
    DISTRIBUTIONS.iter().any(|(name, _)| *name == kind.name)
}

pub(super) fn of(control_plane: &ControlPlane<'_>) -> Vec<Need> {
    let distribution = DISTRIBUTIONS.iter().find(|(name, _)| *name == control_plane.context.object.kind.name);
    distribution.map(|(_, needs)| needs(control_plane)).unwrap_or_default()
}

/// kubeadm installs no CNI, but a Cluster's label or a command often says which one follows.
fn kubeadm(control_plane: &ControlPlane<'_>) -> Vec<Need> {
    let label = control_plane.cluster.object.metadata().label("cni");
    let overlay = OVERLAYS.iter().find(|(name, marks, _)| label.text() == *name || control_plane.mentions(marks));
    overlay.map(|(.., user)| need(AnyUdp, EveryNode, user)).into_iter().collect()
}

fn rke2(control_plane: &ControlPlane<'_>) -> Vec<Need> {
    let ControlPlane { fields, .. } = control_plane;
    let is_through_endpoint = matches!(fields.text("registrationMethod").text(), "" | "control-plane-endpoint");
    let mut needs = vec![Need { target: if is_through_endpoint { Endpoint } else { ControlPlaneNodes }, ..RKE2_JOIN }];
    // A chart's values can choose another way to carry the traffic.
    let is_tuned = control_plane.mentions(&["rke2-canal", "rke2-calico", "rke2-cilium", "cni:"])
        || fields.is_filled("manifestsConfigMapReference").is_true();
    match fields.at("serverConfig.cni", Node::text).text() {
        _ if is_tuned => {}
        "" | "canal" => needs.push(CANAL),
        "calico" => needs.extend([CALICO_VXLAN, CALICO_TYPHA]),
        "cilium" => needs.push(CILIUM),
        _ => {}
    }
    needs
}

fn k3s(control_plane: &ControlPlane<'_>) -> Vec<Need> {
    if control_plane.mentions(&["flannel"]) { Vec::new() } else { vec![FLANNEL] }
}

fn k0s(control_plane: &ControlPlane<'_>) -> Vec<Need> {
    let config = control_plane.fields.child("k0sConfigSpec");
    let spec = config.descend("k0s.spec");
    let network = spec.child("network");
    let port =
        |field, need: Need| Need { traffic: spec.at(field, Node::integer).value.map_or(need.traffic, Tcp), ..need };
    let mut needs = Vec::new();
    if control_plane.fields.integer("replicas").value.is_some_and(|replicas| replicas > 1) {
        needs.push(port("api.k0sApiPort", K0S_JOIN));
    }
    let has_no_konnectivity = config
        .texts("args")
        .iter()
        .any(|flag| flag.text().contains("konnectivity-server") || flag.text() == "--single");
    if !has_no_konnectivity && !network.at("nodeLocalLoadBalancing.enabled", Node::flag).is_true() {
        needs.push(port("konnectivity.agentPort", KONNECTIVITY));
    }
    let calico = network.child("calico");
    match (network.text("provider").text(), calico.text("mode").text()) {
        _ if control_plane.mentions(&["k0s.yaml"]) => return Vec::new(),
        ("" | "kuberouter", _) => needs.push(KUBE_ROUTER),
        ("calico", "" | "vxlan") if calico.integer("vxlanPort").value.is_none() => needs.push(CALICO_VXLAN),
        ("calico", "ipip") => needs.extend([CALICO_BGP, CALICO_TUNNEL]),
        ("calico", "bird") => needs.push(CALICO_BGP),
        _ => {}
    }
    needs
}

fn talos(control_plane: &ControlPlane<'_>) -> Vec<Need> {
    let has_patches = ["controlPlaneConfig.controlplane", "controlPlaneConfig.init"]
        .iter()
        .any(|config| control_plane.fields.descend(config).has("configPatches").is_true());
    let is_tuned = has_patches || control_plane.mentions(&["cni", "kubespan", "KubeSpan"]);
    [TALOS_API, TALOS_TRUST].into_iter().chain((!is_tuned).then_some(TALOS_FLANNEL)).collect()
}
