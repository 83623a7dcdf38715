//! Whether what a distribution needs gets through.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Node;

use super::firewall::{self, Firewall};
use super::infrastructure::{self, AZURE, OPENSTACK};
use super::needs::{self, Need, Target, Traffic};
use crate::neighbours::{ControlPlane, Fields, follow};
use crate::unknown::may_hold_items;

/// Where a machine template names security groups of its own, whose rules no manifest shows.
pub(super) const FIELDS: &Fields = &[
    ("AWSMachineTemplate", &["additionalSecurityGroups", "securityGroupOverrides", "networkInterfaces"]),
    ("OpenStackMachineTemplate", &["securityGroups", "ports"]),
];

pub(super) const RULES: [Rule<ControlPlane>; 2] = [CLOSED_PORT, UNBALANCED_PORT];

const CLOSED_PORT: Rule<ControlPlane> = Rule {
    name: "closed-port",
    actions: Actions::WARN,
    about: "The security groups that AWS's or OpenStack's provider manages shut out a port that the cluster needs. \
            That is RKE2's 9345, k0s's 9443 and 8132, Talos's 50000 and 50001, or a port of the CNI that RKE2, k3s, \
            k0s or Talos installs. With kubeadm, the Cluster's label `cni` or a command may name Cilium, Flannel or \
            Antrea. By default AWS opens only Calico's BGP and IP-in-IP, and OpenStack nothing for any CNI. Azure \
            never carries IP-in-IP. Groups of your own, a control plane that configures its CNI's transport and \
            `allowAllInClusterTraffic` pass. Who may send is not checked. A port that the load balancer must forward \
            is left to `unbalanced-port`.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/securitygroup/securitygroups.go",
    check: closed_port,
};

fn closed_port(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let Some(object) = infrastructure::of(control_plane) else { return };
    let mut needs = needs::of(control_plane);
    if object.kind.name == AZURE && needs.iter().any(|need| need.traffic == Traffic::IpInIp) {
        let mode = control_plane.fields.at("k0sConfigSpec.k0s.spec.network.calico.mode", Node::text);
        findings.add(&mode.path, "Azure drops IP-in-IP, so pods cannot reach other nodes; write vxlan");
    }
    let balancer = infrastructure::balancer(&control_plane.cluster, object);
    let Some(Firewall { every_node, control_plane: servers }) = firewall::of(object, balancer.as_ref()) else {
        return;
    };
    // A provider opens the ports that its balancer forwards, and `unbalanced-port` reports the others.
    if balancer.as_ref().is_some_and(|balancer| balancer.further.is_some()) {
        needs.retain(|need| need.target != Target::Endpoint);
    }
    if let Some(port) = balancer.and_then(|balancer| balancer.api_port.value) {
        needs.push(Need { traffic: Traffic::Tcp(port), target: Target::ControlPlaneNodes, user: "the API server" });
    }
    let has_unknown_cni = !needs.iter().any(|need| need.target == Target::EveryNode);
    let shuts_out_any_cni = has_unknown_cni && every_node.rules.is_empty() && object.kind.name == OPENSTACK;
    needs.retain(|need| {
        let mut rules =
            every_node.rules.iter().chain(servers.rules.iter().filter(|_| need.target != Target::EveryNode));
        !rules.any(|rule| rule.admits(need.traffic))
    });
    if (needs.is_empty() && !shuts_out_any_cni) || may_have_own_groups(control_plane) {
        return;
    }
    for Need { traffic, target, user } in needs {
        let (path, effect) = match target {
            Target::EveryNode => (&every_node.path, "pods cannot reach other nodes"),
            _ => (&servers.path, "it cannot be reached"),
        };
        let message = format!("no rule opens {traffic} for {user}, so {effect}; add one here");
        control_plane.report(findings, path, message).subject(traffic.to_string());
    }
    if shuts_out_any_cni {
        let message = "no rule lets a CNI's traffic pass between nodes; add rules for yours, or set \
                       allowAllInClusterTraffic: true";
        control_plane.report(findings, &every_node.path, message);
    }
}

/// Whether the control plane's machine template names further groups, or cannot be read.
fn may_have_own_groups(ControlPlane { context, fields, .. }: &ControlPlane<'_>) -> bool {
    let places = [
        "machineTemplate.spec.infrastructureRef",
        "machineTemplate.infrastructureRef",
        "infrastructureTemplate",
        "infrastructureRef",
    ];
    let reference = places.iter().find_map(|place| fields.at(place, Node::reference));
    let kinds: Vec<_> = FIELDS.iter().map(|(kind, _)| *kind).collect();
    let Some(template) = follow(context, reference.as_ref(), &kinds) else { return true };
    let fields = template.fields();
    if template.kind.provider() == "aws" {
        return may_hold_items(&fields.list("additionalSecurityGroups", |_| ()))
            || fields.is_filled("securityGroupOverrides").is_true()
            || !fields.texts("networkInterfaces").is_empty();
    }
    let names_groups = |node: &Node<'_>| may_hold_items(&node.list("securityGroups", |_| ()));
    let is_unfiltered = |port: &Node<'_>| {
        port.flag("disablePortSecurity").is_true() || port.flag("enablePortSecurity").value == Some(false)
    };
    names_groups(&fields) || fields.list("ports", |port| names_groups(&port) || is_unfiltered(&port)).contains(&true)
}

const UNBALANCED_PORT: Rule<ControlPlane> = Rule {
    name: "unbalanced-port",
    actions: Actions::WARN,
    about: "Nodes reach a port of the control plane through a load balancer that does not forward it. RKE2 nodes join \
            on 9345 of the endpoint unless `registrationMethod` says otherwise, and k0s's konnectivity agents dial \
            8132 there. The balancers of AWS, Azure, Hetzner and OpenStack are judged; a classic one on AWS forwards \
            nothing but the API. k0s without konnectivity, or with node-local balancing, passes.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/issues/65",
    check: unbalanced_port,
};

fn unbalanced_port(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    for Need { traffic, user, .. } in
        needs::of(control_plane).into_iter().filter(|need| need.target == Target::Endpoint)
    {
        if let Some(object) = infrastructure::of(control_plane)
            && let Some((ports, path)) =
                infrastructure::balancer(&control_plane.cluster, object).and_then(|balancer| balancer.further)
            && !ports.iter().any(|port| Traffic::Tcp(*port) == traffic)
        {
            let remedy = match object.kind.provider() {
                "aws" => "use loadBalancerType: nlb, with the port in additionalListeners",
                _ => "add the port here",
            };
            let message = format!("the load balancer does not forward {traffic}, so no node reaches {user}; {remedy}");
            control_plane.report(findings, &path, message).subject(traffic.to_string());
        }
    }
}
