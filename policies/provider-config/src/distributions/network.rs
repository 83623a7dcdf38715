//! The Cluster's address ranges and domain, against what each distribution makes of them.

use std::net::IpAddr;

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Role, Text, has_placeholder, quote};
use ipnet::IpNet;

use super::{config, is_k3s_or_rke2};
use crate::neighbours::{ControlPlane, Fields};

pub(super) const RULES: [Rule<ControlPlane>; 3] =
    [K3S_IGNORED_RANGE, IGNORED_SERVICE_DOMAIN, DNS_OUTSIDE_SERVICE_RANGE];
pub(super) const FIELDS: &Fields = &[("Cluster", &["clusterNetwork"])];

const K3S_PODS: &str = "10.42.0.0/16";
/// RKE2's default too.
const K3S_SERVICES: &str = "10.43.0.0/16";
const KAMAJI_SERVICES: &str = "10.96.0.0/16";
/// Ranges that come with published templates, so that nobody need have chosen them.
const STOCK_RANGES: [&str; 7] = [
    "10.244.0.0/16",
    "192.168.0.0/16",
    "10.45.0.0/16",
    "10.46.0.0/16",
    "10.96.0.0/12",
    "10.96.0.0/16",
    "10.128.0.0/12",
];

pub(super) fn judges(kind: Kind) -> bool {
    kind.role == Role::ControlPlane && (is_k3s_or_rke2(kind) || kind.provider() == "kamaji")
}

const K3S_IGNORED_RANGE: Rule<ControlPlane> = Rule {
    name: "k3s-ignored-range",
    actions: Actions::WARN,
    about: "A k3s cluster will not use the pod or service range of its Cluster, which k3s's provider never reads. It uses \
            `serverConfig.clusterCidr` and `serviceCidr`, or its own defaults. Where those are unset, a range that \
            published templates have, such as `192.168.0.0/16`, passes, since nothing is likely to depend on it.",
    source: "https://github.com/k3s-io/cluster-api-k3s/blob/7ed944f/pkg/k3s/config.go",
    check: k3s_ignored_range,
};

fn k3s_ignored_range(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let ControlPlane { context, cluster, .. } = control_plane;
    if context.object.kind.provider() != "k3s" || control_plane.mentions(&["cluster-cidr", "service-cidr"]) {
        return;
    }
    let server = config(context.object).child("serverConfig");
    for (asked, key, default) in
        [(&cluster.pod_ranges, "clusterCidr", K3S_PODS), (&cluster.service_ranges, "serviceCidr", K3S_SERVICES)]
    {
        let own = server.text(key);
        let used: Vec<_> = own.filled().unwrap_or(default).split(',').take(2).map(str::trim).collect();
        let is_lost = |range: &&Text<'_>| {
            range.text().parse::<IpNet>().is_ok()
                && !used.contains(&range.text())
                && (own.filled().is_some() || !STOCK_RANGES.contains(&range.text()))
        };
        if let Some(range) = asked.iter().find(is_lost).filter(|_| !has_placeholder(own.text())) {
            let message = format!(
                "k3s will use {}, and not the Cluster's {}; give serverConfig.{key} and the Cluster the same ranges",
                quote(&used.join(",")),
                quote(range.text())
            );
            findings.add(&own.path, message).also_at(&range.path);
        }
    }
}

const IGNORED_SERVICE_DOMAIN: Rule<ControlPlane> = Rule {
    name: "ignored-service-domain",
    actions: Actions::WARN,
    about: "A k3s or RKE2 cluster will not use the `serviceDomain` of its Cluster, which their providers never read. It \
            uses `serverConfig.clusterDomain`, or `cluster.local`. It is silent if a file or flag sets `cluster-domain`.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/blob/c8a3286/pkg/rke2/config.go",
    check: ignored_service_domain,
};

fn ignored_service_domain(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let ControlPlane { context, cluster, .. } = control_plane;
    let (asked, own) = (&cluster.service_domain, config(context.object).child("serverConfig").text("clusterDomain"));
    if is_k3s_or_rke2(context.object.kind)
        && own.filled().is_none()
        && !matches!(asked.text(), "" | "cluster.local")
        && !has_placeholder(asked.text())
        && !control_plane.mentions(&["cluster-domain"])
    {
        let message = format!(
            "services will be named under cluster.local, and not under the Cluster's {}; set serverConfig.clusterDomain too",
            quote(asked.text())
        );
        findings.add(&own.path, message).also_at(&asked.path);
    }
}

const DNS_OUTSIDE_SERVICE_RANGE: Rule<ControlPlane> = Rule {
    name: "dns-outside-service-range",
    actions: Actions::WARN,
    about: "The address of the cluster's DNS service lies outside the service range, so that Service cannot be made. \
            Kamaji then makes no control plane at all. Under k3s and RKE2 it is silent if CoreDNS is turned off, since the \
            address may be that of your own resolver.",
    source: "https://github.com/clastix/kamaji/tree/ddbabd8/internal/webhook/handlers",
    check: dns_outside_service_range,
};

fn dns_outside_service_range(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let ControlPlane { context, cluster, fields } = control_plane;
    let server = config(context.object).child("serverConfig");
    let of_cluster = || cluster.service_ranges.iter().map(Text::text).collect::<Vec<_>>();
    let (addresses, ranges, default) = match context.object.kind.provider() {
        "kamaji" => {
            let add_on = fields.descend("addons.coreDNS");
            let holder = if add_on.exists() { add_on } else { fields.child("network") };
            (holder.texts("dnsServiceIPs").to_vec(), of_cluster(), KAMAJI_SERVICES)
        }
        _ if control_plane.mentions(&["coredns", "service-cidr"]) => return,
        "k3s" => {
            let ranges = server.text("serviceCidr").text().split_terminator(',').collect();
            (vec![server.text("clusterDNS")], ranges, K3S_SERVICES)
        }
        _ => (vec![server.text("clusterDNS")], of_cluster(), K3S_SERVICES),
    };
    let ranges = if ranges.is_empty() { vec![default] } else { ranges };
    let parsed: Option<Vec<IpNet>> = ranges.iter().take(2).map(|range| range.trim().parse().ok()).collect();
    let Some(parsed) = parsed else { return };
    for field in addresses {
        if field.text().parse::<IpAddr>().is_ok_and(|address| !parsed.iter().any(|range| range.contains(&address))) {
            let message = format!(
                "{} is outside the service range {}, so the cluster gets no DNS; choose an address in that range",
                quote(field.text()),
                quote(&ranges.join(","))
            );
            findings.add(&field.path, message).subject(field.text());
        }
    }
}
