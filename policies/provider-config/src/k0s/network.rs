//! The network in a control plane's own k0s configuration, which no schema checks before k0s does.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Text, has_placeholder, quote};
use ipnet::IpNet;

use super::{cluster_config, is_hosted};
use crate::neighbours::{ControlPlane, Fields};
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [INVALID_NETWORK];
pub(super) const CLUSTER_RULES: [Rule<ControlPlane>; 1] = [CLUSTER_RANGES];
pub(super) const FIELDS: &Fields = &[("Cluster", &["clusterNetwork"])];

const INVALID_NETWORK: Rule<Resource> = Rule {
    name: "k0s-invalid-network",
    actions: Actions::DENY,
    about: "k0s refuses the `network` of its configuration, and does not start. The `provider` is not `kuberouter`, \
            `calico` or `custom`, or a dual-stack network has Calico in another mode than `bird`. The second only warns, \
            since a later k0s may allow it.",
    source: "https://github.com/k0sproject/k0s/blob/dff90cee9a/pkg/apis/k0s/v1beta1/network.go",
    check: invalid_network,
};

fn invalid_network(control_plane: &Resource<'_>, findings: &mut Findings) {
    let network = cluster_config(control_plane.context.object).child("network");
    let (provider, mode) = (network.text("provider"), network.child("calico").text("mode"));
    match provider.text() {
        "calico"
            if network.child("dualStack").flag("enabled").is_true() && matches!(mode.text(), "" | "vxlan" | "ipip") =>
        {
            let message = "k0s runs a dual-stack Calico in no other mode, and will not start; set calico.mode: bird";
            findings.add(&mode.path, message).only_warn_if(true);
        }
        "" | "kuberouter" | "calico" | "custom" => {}
        other if has_placeholder(other) => {}
        other => {
            let message = format!(
                "k0s has no network provider {}, and will not start; write kuberouter or calico, or custom to install your own",
                quote(other)
            );
            findings.add(&provider.path, message);
        }
    }
}

const CLUSTER_RANGES: Rule<ControlPlane> = Rule {
    name: "k0s-cluster-ranges",
    actions: Actions::WARN,
    about: "k0s will not use the Cluster's pod or service ranges. k0smotron joins several ranges with a comma, which k0s \
            refuses, and it lets a `podCIDR` or `serviceCIDR` of the k0s configuration win over the Cluster's. A dual-stack \
            Cluster passes if that configuration has its IPv4 ranges.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/internal/controller/controlplane/util.go",
    check: cluster_ranges,
};

fn cluster_ranges(ControlPlane { context, cluster, .. }: &ControlPlane<'_>, findings: &mut Findings) {
    let config = cluster_config(context.object);
    // The ranges are only added to a configuration that is there, except for a hosted control plane.
    if !config.exists() && !is_hosted(context.object.kind) {
        return;
    }
    for (asked, key) in [(&cluster.pod_ranges, "podCIDR"), (&cluster.service_ranges, "serviceCIDR")] {
        let own = config.child("network").text(key);
        let is_other = |range: &Text<'_>| range.text() != own.text() && range.text().parse::<IpNet>().is_ok();
        let message = match own.filled() {
            None if asked.len() > 1 => format!(
                "k0s refuses the Cluster's list of ranges as its {key}, and will not start; set {key} to the IPv4 range, and \
                 put the other under dualStack"
            ),
            Some(text) if !has_placeholder(text) && !asked.is_empty() && asked.iter().all(is_other) => {
                format!("k0s will use {}, and not the Cluster's range; give both the same, or remove this", quote(text))
            }
            _ => continue,
        };
        findings.add(&own.path, message).also_at(&asked.path);
    }
}
