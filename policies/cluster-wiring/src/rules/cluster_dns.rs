//! The DNS of a kubeadm cluster.

use std::net::IpAddr;

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Reference, has_placeholder, quote};
use ipnet::IpNet;

use super::live_cluster::DEFAULT_SERVICE_DOMAIN;
use crate::control_plane::KubeadmControlPlane;
use crate::network::Network;

pub(super) const DEFAULT_SERVICE_RANGE: &str = "10.96.0.0/12";

pub(crate) const RULES: [Rule<Network>; 2] = [INVALID_SERVICE_DOMAIN, KUBELET_DNS_MISMATCH];

const INVALID_SERVICE_DOMAIN: Rule<Network> = Rule {
    name: "invalid-service-domain",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A kubeadm cluster's `serviceDomain` is no DNS name in lower case, so `kubeadm init` stops. A final dot is \
            refused too. It only warns on a running Cluster, and in v1beta1, where the control plane may have a domain \
            of its own.",
    source: "https://github.com/kubernetes/kubernetes/blob/00d24de6/cmd/kubeadm/app/apis/kubeadm/validation/validation.go",
    check: invalid_service_domain,
};

fn invalid_service_domain(Network { context, cluster, .. }: &Network<'_>, findings: &mut Findings) {
    let is_label = |label: &str| {
        let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        !label.is_empty() && label.bytes().all(is_allowed) && label.trim_matches('-') == label
    };
    let field = &cluster.service_domain;
    let Some(domain) = field.known() else {
        return;
    };
    if cluster.control_plane_ref.iter().any(Reference::is_kubeadm) && !domain.split('.').all(is_label) {
        let message =
            format!("kubeadm refuses {}, and stops; write a DNS name in lower case, with no final dot", quote(domain));
        // The topology controller adds the reference in an update, and nobody would see that write denied.
        let may_be_harmless = context.is_update()
            || cluster.is_initialized() == Some(true)
            || cluster.object.api_version == Some("v1beta1");
        findings.add(&field.path, message).only_warn_if(may_be_harmless);
    }
}

const KUBELET_DNS_MISMATCH: Rule<Network> = Rule {
    name: "kubelet-dns-mismatch",
    actions: Actions::WARN,
    about: "A kubeadm control plane's kubelet has a `cluster-domain` or `cluster-dns` that does not fit its Cluster, so \
            pods cannot resolve services. An address counts only if it is the tenth of some other range, as CoreDNS's \
            is, so a cache on the node or a resolver of your own passes.",
    source: "https://github.com/kubernetes/kubernetes/issues/33881",
    check: kubelet_dns_mismatch,
};

fn kubelet_dns_mismatch(Network { context, cluster, services, .. }: &Network<'_>, findings: &mut Findings) {
    let Some(control_plane) = KubeadmControlPlane::of_cluster(context, cluster) else { return };
    let domain = cluster.service_domain.filled().unwrap_or(DEFAULT_SERVICE_DOMAIN);
    let mut ranges: Vec<IpNet> = services.iter().map(|range| range.net).collect();
    ranges.extend(DEFAULT_SERVICE_RANGE.parse::<IpNet>().ok().filter(|_| cluster.service_ranges.is_empty()));
    let knows_ranges =
        services.len() == cluster.service_ranges.len() && control_plane.network.service_subnet.filled().is_none();
    let is_stray = |address: IpAddr| {
        let is_tenth = matches!(address, IpAddr::V4(v4) if v4.octets().ends_with(&[0, 10]) && !v4.is_link_local());
        is_tenth && !ranges.iter().any(|range| range.contains(&address))
    };
    for flag in control_plane.kubelet_flags.iter().filter(|flag| !has_placeholder(flag.value)) {
        let (what, other) = match flag.name {
            "cluster-domain" if flag.value.trim_end_matches('.') != domain && !has_placeholder(domain) => {
                ("is not the Cluster's serviceDomain", &cluster.service_domain.path)
            }
            "cluster-dns" if knows_ranges && flag.value.parse().is_ok_and(is_stray) => {
                ("lies outside the Cluster's service range", &cluster.service_ranges.path)
            }
            _ => continue,
        };
        let message =
            format!("--{} {what}, so pods will not resolve services; remove it, and kubeadm sets it", flag.name);
        findings.add(&flag.path, message).also_at(other).subject(flag.name);
    }
}
