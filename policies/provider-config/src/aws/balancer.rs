//! The load balancer in front of a control plane's machines.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::{Component, Settings};
use capi_model::{Release, control_plane_version};

use super::CLUSTER;
use super::vpc::{Subnet, Vpc};
use crate::neighbours::ControlPlane;
use crate::ports::{API_PORT, Opening, Traffic, cluster_port};

/// The first release built with a Go that leaves out the only ciphers that a classic balancer offers.
const WITHOUT_RSA_CIPHERS: Release = Release::v1(30);
/// The distributions that offer none of those ciphers in any release.
const HARDENED: [&str; 3] = ["rke2", "k3s", "talos"];

pub(super) const RULES: [Rule<ControlPlane>; 3] = [FAILING_HEALTH_CHECK, BALANCER_TYPE, UNREACHABLE_BALANCER];

const FAILING_HEALTH_CHECK: Rule<ControlPlane> = Rule {
    name: "aws-failing-health-check",
    actions: Actions::WARN,
    about: "The API server can never pass the health check of its AWS load balancer. It does not answer plain HTTP. A \
            classic balancer speaks TLS only with RSA ciphers, which Kubernetes 1.30, RKE2, k3s and Talos leave out. \
            An HTTPS check also needs anonymous access. A control plane that lists an RSA cipher passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/5139",
    check: failing_health_check,
};

fn failing_health_check(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let Some(cluster) = control_plane.infrastructure(&[CLUSTER]) else { return };
    let balancer = cluster.fields().child("controlPlaneLoadBalancer");
    let protocol = balancer.text("healthCheckProtocol");
    if !matches!(protocol.text(), "HTTP" | "HTTPS" | "SSL") {
        return;
    }
    let object = control_plane.context.object;
    let setup = Settings::of(object).and_then(|settings| settings.cluster);
    let flag = |name| Some(setup.as_ref()?.component(Component::ApiServer)?.arg(name)?.value);
    let is_hardened = HARDENED.contains(&object.kind.provider());
    let is_recent = control_plane_version(object).is_some_and(|(version, _)| version.release >= WITHOUT_RSA_CIPHERS);
    let lacks_rsa = (is_hardened || is_recent || flag("tls-cipher-suites").is_some())
        && !control_plane.mentions(&["TLS_RSA_", "tlsrsakex"]);
    // k3s's provider turns anonymous access on by itself.
    let is_anonymous_refused = flag("anonymous-auth") == Some("false")
        || (object.kind.provider() == "rke2" && !control_plane.mentions(&["anonymous-auth"]));
    let reason = match (protocol.text(), balancer.text("loadBalancerType").text()) {
        ("HTTP", _) => "answers only HTTPS",
        ("SSL" | "HTTPS", "" | "classic") if lacks_rsa => "shares no cipher with a classic balancer",
        ("HTTPS", _) if is_anonymous_refused => "refuses anonymous requests",
        _ => return,
    };
    control_plane.report(
        findings,
        &protocol.path,
        format!("the API server {reason}, so the balancer never sends it traffic; write TCP"),
    );
}

const BALANCER_TYPE: Rule<ControlPlane> = Rule {
    name: "aws-balancer-type",
    actions: Actions::WARN,
    about: "A control plane that runs on AWS machines has a disabled or an application load balancer. The provider \
            starts no instance until a balancer of its own has a name, and asks for a TCP listener, which an \
            application balancer cannot have. Hosted control planes and externally managed clusters pass. A later \
            release of the provider may lift either limit, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/6017",
    check: balancer_type,
};

fn balancer_type(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let Some(cluster) = control_plane.infrastructure(&[CLUSTER]) else { return };
    let kind = cluster.fields().child("controlPlaneLoadBalancer").text("loadBalancerType");
    let message = match kind.text() {
        "disabled" => {
            "the provider starts no control plane instance without a balancer of its own; write nlb, and name an \
             existing balancer if you have one"
        }
        "alb" => "an application balancer cannot pass the API server's TCP traffic, so it gets no listener; write nlb",
        _ => return,
    };
    control_plane.report(findings, &kind.path, message);
}

const UNREACHABLE_BALANCER: Rule<ControlPlane> = Rule {
    name: "aws-unreachable-balancer",
    actions: Actions::WARN,
    about: "An AWS control plane's load balancer cannot be created or reached. One that faces the internet needs a \
            public subnet. An internal network balancer that keeps the client's address drops a node's requests to \
            itself. Your own `ingressRules` replace the one that lets the management cluster in. Subnets that do not \
            say whether they are public pass, as do a node that maps the endpoint in `/etc/hosts` and a balancer with \
            further groups.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/elb/loadbalancer.go",
    check: unreachable_balancer,
};

fn unreachable_balancer(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let Some(vpc) = control_plane.infrastructure(&[CLUSTER]).and_then(Vpc::of) else { return };
    let balancer = vpc.spec.child("controlPlaneLoadBalancer");
    let (scheme, kind) = (balancer.text("scheme"), balancer.text("loadBalancerType").text());
    if kind == "disabled" {
        return;
    }
    let is_private = |subnet: &Subnet<'_>| subnet.fields.flag("isPublic").value == Some(false);
    if matches!(scheme.text(), "" | "internet-facing")
        && !vpc.is_new()
        && !vpc.subnets.is_empty()
        && vpc.subnets.iter().all(is_private)
        && balancer.texts("subnets").is_empty()
    {
        let message = "a balancer that faces the internet needs a public subnet, and the cluster lists none; add one, \
                       or write internal";
        control_plane.report(findings, &scheme.path, message).also_at(&vpc.subnets.path);
    }
    let keeps_address = balancer.flag("preserveClientIP");
    if keeps_address.is_true()
        && (scheme.text(), kind) == ("internal", "nlb")
        && !control_plane.mentions(&["/etc/hosts"])
    {
        let message = "with this a node cannot reach itself through an internal balancer, so the first one never \
                       starts; write false";
        control_plane.report(findings, &keeps_address.path, message);
    }
    let port = cluster_port(&control_plane.cluster);
    let number = port.value.unwrap_or(API_PORT);
    let rules = balancer.list("ingressRules", |rule| Opening::read(&rule, ["fromPort", "toPort"]));
    if !rules.is_empty()
        && !rules.iter().any(|rule| rule.admits(Traffic::Tcp(number)))
        && !port.path.is_mistyped()
        && balancer.texts("additionalSecurityGroups").is_empty()
        && !vpc.spec.child("secondaryControlPlaneLoadBalancer").exists()
        // The provider opens an internal balancer to the VPC, where the management cluster may be.
        && scheme.text() != "internal"
    {
        let message = format!(
            "these rules replace the default, and none lets the management cluster reach port {number}; add one for it"
        );
        control_plane.report(findings, &rules.path, message);
    }
}
