//! kubeadm's limits on address ranges. A test compares them with `kubeadm config validate`.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Cluster;
use capi_model::kubeadm::{self, Arg};
use ipnet::IpNet;

use crate::network::{Network, Range};

/// kubeadm wants 10 service addresses and 14 pod addresses.
const MIN_HOST_BITS: u8 = 4;
const MAX_SERVICE_HOST_BITS: u8 = 20;
const MAX_NODE_BITS: u8 = 16;

pub(super) const KUBEADM_RANGE: Rule<Network> = Rule {
    name: "kubeadm-range",
    actions: Actions::DENY,
    about: "A kubeadm cluster has address ranges that kubeadm refuses. It takes one range of each family. A service \
            range has 4 to 20 host bits, and a pod range is 0 to 16 bits wider than a node's. The last only warns \
            until the control plane, which may set the node mask, can be read. All of it only warns on a running \
            Cluster, and in v1beta1 where the control plane may have ranges of its own.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go",
    check: kubeadm_range,
};

fn kubeadm_range(network: &Network<'_>, findings: &mut Findings) {
    let Network { context, cluster, pods, services } = network;
    let Some(control_plane) = cluster.control_plane_ref.as_ref().filter(|reference| reference.is_kubeadm()) else {
        return;
    };
    let faults = shape_faults(pods, services);
    if faults.is_empty() && pods.is_empty() {
        return;
    }
    let own = context.follow(control_plane).and_then(kubeadm::Network::of);
    let old = context.old.and_then(Cluster::of);
    // Only `kubeadm init` checks the ranges.
    let is_running = old.iter().chain([cluster]).any(|cluster| cluster.is_initialized() == Some(true));
    // The topology controller adds the reference later, and nobody would see that write denied.
    let is_controllers_write = cluster.has_topology() && old.is_some_and(|old| old.control_plane_ref.is_none());
    // Up to Cluster API v1.10, whose API is v1beta1, the control plane's own ranges win.
    let may_be_overridden = |purpose| match (&own, purpose) {
        (Some(own), Purpose::Pods) => own.pod_subnet.filled().is_some(),
        (Some(own), Purpose::Services) => own.service_subnet.filled().is_some(),
        (None, _) => cluster.object.api_version == Some("v1beta1"),
    };
    let args = own.as_ref().map_or(&[][..], |own| &own.controller_manager_args);
    let faults = faults.into_iter().map(|fault| (fault, false));
    let mask_faults = pods.iter().filter_map(|range| node_mask_fault(range, args)).map(|fault| (fault, own.is_none()));
    for (Fault { range, purpose, message }, is_in_doubt) in faults.chain(mask_faults) {
        findings
            .add(&range.path, message)
            .subject(range.net.to_string())
            .only_warn_if(is_in_doubt || is_running || is_controllers_write || may_be_overridden(purpose));
    }
}

#[derive(Clone, Copy)]
enum Purpose {
    Pods,
    Services,
}

struct Fault<'r> {
    range: &'r Range,
    purpose: Purpose,
    message: String,
}

/// What kubeadm refuses, whatever else is set.
fn shape_faults<'r>(pods: &'r [Range], services: &'r [Range]) -> Vec<Fault<'r>> {
    let mut faults = Vec::new();
    for (purpose, ranges) in [(Purpose::Pods, pods), (Purpose::Services, services)] {
        let is_repeat = |(index, range): &(usize, &Range)| {
            ranges.iter().take(*index).any(|earlier| earlier.net.max_prefix_len() == range.net.max_prefix_len())
        };
        if let Some((_, range)) = ranges.iter().enumerate().find(is_repeat) {
            let message =
                "kubeadm takes one range of each address family, and stops on a second; remove this one".into();
            faults.push(Fault { range, purpose, message });
        }
        for range in ranges.iter().filter(|range| host_bits(&range.net) < MIN_HOST_BITS) {
            let longest = range.net.max_prefix_len() - MIN_HOST_BITS;
            let message =
                format!("the range {} is too small for kubeadm, which stops; use /{longest} or wider", range.net);
            faults.push(Fault { range, purpose, message });
        }
    }
    for range in services.iter().filter(|range| host_bits(&range.net) > MAX_SERVICE_HOST_BITS) {
        let shortest = range.net.max_prefix_len() - MAX_SERVICE_HOST_BITS;
        let message =
            format!("the range {} is too large for kubeadm, which stops; use /{shortest} or narrower", range.net);
        faults.push(Fault { range, purpose: Purpose::Services, message });
    }
    faults
}

/// A pod range that cannot be shared out among nodes, given the controller manager's arguments.
fn node_mask_fault<'r>(range: &'r Range, args: &[Arg<'_>]) -> Option<Fault<'r>> {
    let mask = node_mask(args, &range.net).filter(|_| host_bits(&range.net) >= MIN_HOST_BITS)?;
    let widest = mask.saturating_sub(MAX_NODE_BITS);
    let message = format!(
        "with a node mask of /{mask}, kubeadm needs a range from /{widest} to /{mask}, not {}; change it, or set {}",
        range.net,
        node_mask_flag(&range.net).0
    );
    (!(widest..=mask).contains(&range.net.prefix_len())).then_some(Fault { range, purpose: Purpose::Pods, message })
}

fn host_bits(net: &IpNet) -> u8 {
    net.max_prefix_len() - net.prefix_len()
}

/// The size of each node's share, unless nodes get none or the size cannot be read.
fn node_mask(args: &[Arg<'_>], net: &IpNet) -> Option<u8> {
    let value = |name| args.iter().rfind(|arg| arg.name == name).map(|arg| arg.value);
    if value("allocate-node-cidrs") == Some("false") {
        return None;
    }
    let (flag, default) = node_mask_flag(net);
    value(flag).map_or(Some(default), |size| size.parse().ok())
}

/// The flag and its default. kubeadm does not read `node-cidr-mask-size`, which has no family in its name.
pub(super) fn node_mask_flag(net: &IpNet) -> (&'static str, u8) {
    if matches!(net, IpNet::V4(_)) { ("node-cidr-mask-size-ipv4", 24) } else { ("node-cidr-mask-size-ipv6", 64) }
}
