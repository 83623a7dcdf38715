//! How the API server is reached where there is no load balancer.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Cluster;

use super::cluster::OpenStackCluster;
use super::machine::Port;
use super::{CLUSTER, TEMPLATE};
use crate::addresses::{Span, address, is_no_address};
use crate::endpoint::{Endpoint, KubeVip};
use crate::neighbours::{Machines, follow};
use crate::resource::Resource;

pub(super) const CLUSTER_RULES: [Rule<Resource>; 2] = [NO_ENDPOINT, ENDPOINT_NOT_FLOATING];
pub(super) const RULES: [Rule<Machines>; 1] = [BLOCKED_VIRTUAL_ADDRESS];

/// The Cluster's infrastructure, if it has no load balancer and the control plane runs on machines. A hosted control
/// plane writes its own endpoint there.
fn without_balancer<'a>(cluster: &Resource<'a>) -> Option<OpenStackCluster<'a>> {
    let parts = Cluster::of(cluster.context.object)?;
    parts.control_plane_ref.as_ref()?.known_kind().filter(|kind| Machines::fits(*kind))?;
    OpenStackCluster::of(follow(cluster.context, parts.infrastructure_ref.as_ref(), &[CLUSTER])?)
        .filter(|infrastructure| !infrastructure.has_balancer())
}

const NO_ENDPOINT: Rule<Resource> = Rule {
    name: "openstack-no-endpoint",
    actions: Actions::WARN,
    about: "An OpenStackCluster has no load balancer, no floating address, no fixed address and no endpoint, so it \
            never becomes ready. A hosted control plane brings its own endpoint, and passes. A controller of your own \
            may fill it in, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackcluster_controller.go",
    check: no_endpoint,
};

fn no_endpoint(cluster: &Resource<'_>, findings: &mut Findings) {
    let Some(infrastructure) = without_balancer(cluster) else { return };
    let switch = infrastructure.no_floating_address();
    if switch.is_true()
        && infrastructure.fixed_address().filled().is_none()
        && !Endpoint::read(&infrastructure.fields).is_complete()
    {
        let message = "without a floating address the API server has no endpoint, and never comes up; enable the load \
                       balancer, or set a fixed address";
        findings.add(&switch.path, message);
    }
}

const ENDPOINT_NOT_FLOATING: Rule<Resource> = Rule {
    name: "openstack-endpoint-not-floating",
    actions: Actions::WARN,
    about: "An OpenStackCluster without a load balancer has an endpoint that is no floating address, yet does not turn \
            the floating address off. The provider tries to attach the endpoint to each control plane machine, which \
            fails for a host name or an address of the managed subnet. A fixed address is ignored in favour of a new \
            floating one, which may be what you want, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackmachine_controller.go",
    check: endpoint_not_floating,
};

fn endpoint_not_floating(cluster: &Resource<'_>, findings: &mut Findings) {
    let Some(infrastructure) = without_balancer(cluster) else { return };
    let (switch, fixed) = (infrastructure.no_floating_address(), infrastructure.fixed_address());
    let endpoint = Endpoint::read(&infrastructure.fields);
    let is_inside = |range| address(&endpoint.host).is_some_and(|host| Span::from(range).holds(host));
    let (path, fault) = match endpoint.is_complete() {
        _ if switch.is_true() => return,
        true if is_no_address(&endpoint.host) || infrastructure.managed_range().is_some_and(is_inside) => {
            (&endpoint.host.path, "takes this for a floating address, and fails to attach it")
        }
        false if fixed.filled().is_some() => (&fixed.path, "ignores this, and makes a floating address the endpoint"),
        _ => return,
    };
    findings.add(path, format!("the provider {fault}; turn the API server's floating IP off")).also_at(&switch.path);
}

const BLOCKED_VIRTUAL_ADDRESS: Rule<Machines> = Rule {
    name: "openstack-blocked-virtual-address",
    actions: Actions::WARN,
    about: "kube-vip serves an address on OpenStack that no port of the control plane allows. Port security drops its \
            traffic, so only the machine that holds it can reach it. Ports without port security pass, and so do \
            machines without security groups, whose network may have none.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/issues/1755",
    check: blocked_virtual_address,
};

fn blocked_virtual_address(machines: &Machines<'_>, findings: &mut Findings) {
    if machines.infrastructure_kind() != TEMPLATE {
        return;
    }
    for pod in KubeVip::all_in(machines.context.object) {
        let Some(address) = pod.address().filter(|_| pod.may_be_on("cp_enable")) else { continue };
        let Some(template) = machines.infrastructure(&[TEMPLATE]) else { return };
        let ports = Port::all_in(template);
        let may_allow = |port: &Port<'_>| {
            let pairs = port.fields.list("allowedAddressPairs", |pair| Span::parse(pair.text("ipAddress").text()));
            port.no_security.is_true() || pairs.iter().any(|span| span.is_none_or(|span| span.holds(address)))
        };
        let has_groups = || {
            !template.fields().list("securityGroups", drop).is_empty()
                || OpenStackCluster::of_machines(machines).is_some_and(|cluster| cluster.managed_groups().exists())
        };
        if !ports.iter().any(may_allow) && has_groups() {
            let message = "port security drops the traffic of kube-vip's address; add it to allowedAddressPairs of the \
                           machines' port";
            findings.add(&pod.manifest.path, message).also_at(&ports.path);
        }
    }
}
