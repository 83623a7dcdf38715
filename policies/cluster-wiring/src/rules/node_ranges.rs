//! A Cluster's ranges against each other, and against what its kubeadm control plane says of them.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Reference, quote};
use ipnet::IpNet;

use crate::control_plane::KubeadmControlPlane;
use crate::network::{Network, Range};

const MASK: &str = "node-cidr-mask-size";

pub(crate) const RULES: [Rule<Network>; 3] = [MISMATCHED_FAMILIES, NODE_RANGE_FLAG, IGNORED_SUBNET];

fn is_ipv6(range: &Range) -> bool {
    matches!(range.net, IpNet::V6(_))
}

const MISMATCHED_FAMILIES: Rule<Network> = Rule {
    name: "mismatched-families",
    actions: Actions::WARN,
    about: "Under kubeadm, services get an address family that pods do not have, so those services reach no pod. \
            Without a service range, kubeadm's is IPv4. Pods with both families pass, and so does a Cluster without a \
            pod range, whose network plugin has its own.",
    source: "https://github.com/kubernetes-sigs/kind/issues/2468",
    check: mismatched_families,
};

fn mismatched_families(network: &Network<'_>, findings: &mut Findings) {
    let Network { context, cluster, pods, services } = network;
    let [only] = pods.as_slice() else { return };
    if cluster.pod_ranges.len() > 1 || !cluster.control_plane_ref.iter().any(Reference::is_kubeadm) {
        return;
    }
    let family = if is_ipv6(only) { "IPv4" } else { "IPv6" };
    if let Some(range) = services.iter().find(|range| is_ipv6(range) != is_ipv6(only)) {
        let message = format!("pods have no {family} range, so {family} services will reach no pod; give pods one too");
        findings.add(&range.path, message).also_at(&only.path);
    } else if is_ipv6(only)
        && cluster.service_ranges.is_empty()
        && KubeadmControlPlane::of_cluster(context, cluster).is_some_and(|control_plane| {
            control_plane.replicas.value.is_some() && control_plane.network.service_subnet.filled().is_none()
        })
    {
        let message = "services default to IPv4, and will reach no IPv6 pod; add an IPv6 service range";
        findings.add(&only.path, message).also_at(&cluster.service_ranges.path);
    }
}

const NODE_RANGE_FLAG: Rule<Network> = Rule {
    name: "node-range-flag",
    actions: Actions::WARN,
    about: "A flag of kubeadm's controller manager does not fit the Cluster's pod ranges, so it exits. \
            `node-cidr-mask-size` is refused with two ranges or beside a family's own flag, and a family's flag is \
            refused without a range of that family. `allocate-node-cidrs` needs a range. It passes if nodes get no \
            share of the range, or if the control plane names a range of its own.",
    source: "https://github.com/kubernetes/kubernetes/blob/00115d34/cmd/kube-controller-manager/app/core.go",
    check: node_range_flag,
};

fn node_range_flag(network: &Network<'_>, findings: &mut Findings) {
    let Network { context, cluster, pods, .. } = network;
    let Some(control_plane) = KubeadmControlPlane::of_cluster(context, cluster) else { return };
    let has_own_range =
        control_plane.manager_arg("cluster-cidr").is_some() || control_plane.network.pod_subnet.filled().is_some();
    if has_own_range || control_plane.may_allocate_nothing() || pods.len() != cluster.pod_ranges.len() {
        return;
    }
    let [ipv4, ipv6] =
        ["node-cidr-mask-size-ipv4", "node-cidr-mask-size-ipv6"].map(|name| control_plane.manager_arg(name));
    let (flag, remedy) = match pods.as_slice() {
        [] => (control_plane.manager_arg("allocate-node-cidrs"), "give the Cluster a pod range"),
        [_] if control_plane.manager_arg(MASK).is_some() => (ipv4.or(ipv6), "set only one of the mask flags"),
        [only] => (if is_ipv6(only) { ipv4 } else { ipv6 }, "remove it, since pods have no range of that family"),
        _ => (control_plane.manager_arg(MASK), "with two pod ranges, add -ipv4 or -ipv6 to its name"),
    };
    if let Some(flag) = flag {
        let message = format!("the controller manager will exit on --{}; {remedy}", flag.name);
        findings.add(&flag.path, message).also_at(&cluster.pod_ranges.path).subject(flag.name);
    }
}

const IGNORED_SUBNET: Rule<Network> = Rule {
    name: "ignored-subnet",
    actions: Actions::WARN,
    about: "A v1beta1 control plane has a `podSubnet` or `serviceSubnet` that its Cluster does not. Up to Cluster API \
            v1.10 the control plane's range wins, and from v1.11 it is dropped, so the same manifests build another \
            network. A range that both have passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/bootstrap/kubeadm/reconcilers/kubeadmconfig/kubeadmconfig_controller.go",
    check: ignored_subnet,
};

fn ignored_subnet(network: &Network<'_>, findings: &mut Findings) {
    let Network { context, cluster, .. } = network;
    let Some(control_plane) = KubeadmControlPlane::of_cluster(context, cluster) else { return };
    for (subnet, ranges, default) in [
        (&control_plane.network.pod_subnet, &cluster.pod_ranges, ""),
        (&control_plane.network.service_subnet, &cluster.service_ranges, super::cluster_dns::DEFAULT_SERVICE_RANGE),
    ] {
        let listed = ranges.iter().map(|range| range.text()).collect::<Vec<_>>().join(",");
        let effective = if listed.is_empty() { default } else { &listed };
        let is_readable = |list: &str| list.split_terminator(',').all(|range| range.parse::<IpNet>().is_ok());
        if let Some(written) =
            subnet.filled().filter(|list| *list != effective && is_readable(list) && is_readable(effective))
        {
            let message = format!(
                "Cluster API v1.11 and later ignore {}; write it in the Cluster's clusterNetwork",
                quote(written)
            );
            findings.add(&subnet.path, message).also_at(&ranges.path).subject(written);
        }
    }
}
