//! An endpoint that is missing, or is no address.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Cluster, Kind, quote};

use super::{Endpoint, has_no_balancer};
use crate::addresses::address;
use crate::neighbours::{Machines, is_externally_managed};
use crate::resource::Resource;

pub(super) const CLUSTER_RULES: [Rule<Resource>; 1] = [MISSING_ENDPOINT];
pub(super) const RULES: [Rule<Resource>; 1] = [MALFORMED_ENDPOINT];

const MISSING_ENDPOINT: Rule<Resource> = Rule {
    name: "missing-endpoint",
    actions: Actions::WARN,
    about: "On vSphere, Nutanix or Proxmox, neither the Cluster nor its infrastructure has a host and a port in \
            `controlPlaneEndpoint`. These providers make no load balancer, and the control plane waits for an \
            endpoint before it creates a machine. A hosted control plane brings its own, and passes. A controller of \
            your own may fill it in, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/controlplane/kubeadm/reconcilers/kubeadmcontrolplane/kubeadmcontrolplane_controller.go",
    check: missing_endpoint,
};

fn missing_endpoint(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let Some(cluster) = Cluster::of(context.object) else { return };
    let has_machines = cluster.control_plane_ref.as_ref().and_then(|to| to.known_kind()).is_some_and(Machines::fits);
    // Metal3's webhook demands the host, and supplies the port.
    let is_unchecked = |kind: Kind| has_no_balancer(kind) && kind.provider() != "metal3";
    let own = Endpoint::read(fields);
    let reference = cluster.infrastructure_ref.as_ref().filter(|to| to.known_kind().is_some_and(is_unchecked));
    let Some(infrastructure) =
        reference.filter(|_| has_machines && !own.is_complete()).and_then(|to| context.follow(to))
    else {
        return;
    };
    let endpoint = Endpoint::of(infrastructure);
    if endpoint.is_complete() || is_externally_managed(infrastructure) || infrastructure.api_version.is_none() {
        return;
    }
    let message = "the control plane endpoint lacks a host or a port, so no machine is created; set both";
    let path = if endpoint.host.filled().is_some() { &endpoint.port.path } else { &endpoint.host.path };
    let finding = findings.add(path, message);
    // A port of another type is a variable, of which nothing is known.
    if own.host.filled().is_some() {
        finding.also_at(&own.port.path);
    }
}

const MALFORMED_ENDPOINT: Rule<Resource> = Rule {
    name: "malformed-endpoint",
    actions: Actions::WARN,
    about: "On vSphere, Nutanix, Proxmox or Metal3, the host of `controlPlaneEndpoint` has a scheme, a port or a \
            prefix length in it. Cluster API joins it with the port as it is, which gives an address that nobody can \
            dial. The Cluster may have an endpoint of its own, which then counts, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/core/reconcilers/cluster/cluster_controller_phases.go",
    check: malformed_endpoint,
};

fn malformed_endpoint(cluster: &Resource<'_>, findings: &mut Findings) {
    let host = Endpoint::read(&cluster.fields).host;
    if let Some(text) = host.known().filter(|text| text.contains(['/', ':', ' ']) && address(&host).is_none()) {
        let message = format!(
            "{} is neither an address nor a host name, so no node reaches it; write the host alone",
            quote(text)
        );
        findings.add(&host.path, message);
    }
}
