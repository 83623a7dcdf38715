//! How many nodes get a share of the pod range, against how many there will be.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Cluster, Field, MAX_SIZE_ANNOTATION, MachineGroup};
use ipnet::IpNet;

use super::Machines;
use super::autoscaler::size;
use super::kubeadm_ranges::node_mask_flag;
use crate::control_plane::KubeadmControlPlane;
use crate::network::{MAX_RANGES, pod_ranges};

pub(crate) const RULES: [Rule<Demand>; 1] = [POD_RANGE_TOO_SMALL];

/// Workers that need a share each.
pub(crate) struct Demand<'a> {
    context: &'a Context<'a>,
    group: MachineGroup<'a>,
    /// How many there may be, and the field that says so.
    count: Field<i64>,
}

impl Subject for Demand<'static> {
    type View<'a> = Demand<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Demand<'a>> {
        let machines = MachineGroup::of(context.object).map(|group| Machines { context, group });
        machines.filter(|machines| machines.are_users_workers() && machines.group.parsed_version().is_some()).map(
            |Machines { group, .. }| {
                let (replicas, most) = (group.replicas(), group.metadata().annotation(MAX_SIZE_ANNOTATION));
                let count =
                    if size(&most) > replicas.value { Field { value: size(&most), path: most.path } } else { replicas };
                Demand { context, group, count }
            },
        )
    }
}

const POD_RANGE_TOO_SMALL: Rule<Demand> = Rule {
    name: "pod-range-too-small",
    actions: Actions::WARN,
    about: "A kubeadm cluster's pod range has fewer shares than its control plane and one group of workers have nodes. \
            Each node takes a /24 or a /64 unless a flag says otherwise, and the autoscaler's maximum counts. It passes \
            with `allocate-node-cidrs: \"false\"`, which is also the way to say that the network plugin hands out \
            addresses by itself.",
    source: "https://github.com/cloudnativelabs/kube-router/issues/320",
    check: pod_range_too_small,
};

fn pod_range_too_small(Demand { context, group, count }: &Demand<'_>, findings: &mut Findings) {
    let Some(workers) = count.value.filter(|count| *count > 0) else { return };
    let Some(object) = group.cluster_ref().and_then(|reference| context.follow(&reference)) else { return };
    let Some(control_plane) =
        Cluster::of(object).and_then(|cluster| KubeadmControlPlane::of_cluster(context, &cluster))
    else {
        return;
    };
    if control_plane.may_allocate_nothing() || control_plane.manager_arg("cluster-cidr").is_some() {
        return;
    }
    let nodes = workers.saturating_add(control_plane.replicas.value.unwrap_or(1));
    for range in pod_ranges(object).iter().take(MAX_RANGES) {
        let Ok(net) = range.text().parse::<IpNet>() else { continue };
        let (flag, default) = node_mask_flag(&net);
        let given = control_plane.manager_arg("node-cidr-mask-size").or(control_plane.manager_arg(flag));
        let Some(mask) = given.map_or(Some(default), |arg| arg.value.parse().ok()) else { continue };
        let shares = mask.checked_sub(net.prefix_len()).filter(|bits| *bits < 32).map(|bits| 1_i64 << bits);
        if let Some(shares) = shares.filter(|shares| *shares < nodes) {
            let message = format!(
                "the pod range {net} has a /{mask} for {shares} of these {nodes} nodes, so the rest get no \
                 podCIDR; widen it, or raise {flag}"
            );
            findings.add(&count.path, message).also_at(&range.path).subject(flag);
        }
    }
}
