//! The names in the API server's certificate, against the one at which Cluster API reaches it.

use std::net::IpAddr;

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use crate::kinds::CONTROL_PLANE;
use crate::set::Manifest;

pub(super) const RULES: [Rule<Manifest>; 1] = [UNCERTIFIED_ENDPOINT];

const UNCERTIFIED_ENDPOINT: Rule<Manifest> = Rule {
    name: "uncertified-endpoint",
    actions: Actions::WARN,
    about: "A kubeadm control plane has a `controlPlaneEndpoint` of its own, so its certificate lacks the Cluster's \
            endpoint and Cluster API cannot connect. It passes if `certSANs` may cover that host, and if the host is \
            an address that may be the only machine's own.",
    source: in_cluster_api!("bootstrap/kubeadm/reconcilers/kubeadmconfig/kubeadmconfig_controller.go"),
    check: uncertified_endpoint,
};

fn uncertified_endpoint(plane: &Manifest<'_>, findings: &mut Findings) {
    if !plane.is(CONTROL_PLANE, "KubeadmControlPlane") || plane.may_be_patched {
        return;
    }
    let config = plane.at("spec.kubeadmConfigSpec.clusterConfiguration");
    let own = config.at("controlPlaneEndpoint");
    // Capitals mark a stub that a command replaces.
    let Some(written) = own.known().filter(|text| !text.contains(char::is_uppercase)) else { return };
    let endpoint = plane.cluster().and_then(Manifest::endpoint).filter(|(holder, _)| !holder.may_be_patched);
    let Some((holder, field)) = endpoint.map(|(holder, endpoint)| (holder, endpoint.at("host"))) else { return };
    let Some(host) = field.known() else { return };
    let may_be_own = host.parse::<IpAddr>().is_ok() && plane.at("spec.replicas").count().is_none_or(|count| count < 2);
    let may_cover = |name: &str| name.contains('*') || name.eq_ignore_ascii_case(host);
    let is_listed = config.at("apiServer.certSANs").items().iter().any(|name| name.known().is_none_or(may_cover));
    let own_host = if written.parse::<IpAddr>().is_ok() {
        written
    } else {
        written.rsplit_once(':').map_or(written, |parts| parts.0)
    };
    if !may_cover(own_host.trim_matches(['[', ']'])) && !is_listed && !may_be_own {
        let message = format!(
            "the API server's certificate will lack {}, the endpoint of {holder}, so Cluster API will not connect; \
             remove this field, or add that host to apiServer.certSANs",
            quote(host)
        );
        findings.add(&own.path(), message).also_in(holder.position, &field.path());
    }
}
