//! kubeadm's limits on address ranges. A test compares them with `kubeadm config validate`.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::{Component, ComponentSetup, Settings};
use capi_model::{Cluster, Path};
use ipnet::IpNet;

use crate::network::{Network, Range};

/// kubeadm wants 10 service addresses and 14 pod addresses.
const MIN_HOST_BITS: u8 = 4;
const MAX_SERVICE_HOST_BITS: u8 = 20;
const MAX_NODE_BITS: u8 = 16;

pub(super) const KUBEADM_RANGE: Rule<Network> = Rule {
    name: "kubeadm-range",
    actions: Actions::DENY,
    about: "A kubeadm cluster has address ranges that kubeadm refuses. It takes one range of each family. A \
            service range has 4 to 20 host bits, and a pod range is 0 to 16 bits wider than a node's. The last \
            only warns until the control plane, which may set the node mask, can be read.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go",
    check: kubeadm_range,
};

fn kubeadm_range(network: &Network<'_>, findings: &mut Findings) {
    let Network { context, cluster, pods, services } = network;
    let Some(control_plane) = cluster.control_plane_ref.as_ref().filter(|reference| reference.is_kubeadm()) else {
        return;
    };
    // The topology controller adds the reference later, and nobody would see that write denied.
    let is_controllers_write = context.old.and_then(Cluster::of).is_some_and(|old| old.control_plane_ref.is_none());
    let mut refuse = |path: &Path, range: &Range, is_in_doubt: bool, message: String| {
        findings.add(path, message).subject(range.net.to_string()).only_warn_if(is_in_doubt || is_controllers_write);
    };

    for ranges in [pods, services] {
        let is_repeat = |(index, range): &(usize, &Range)| {
            ranges.iter().take(*index).any(|earlier| earlier.net.max_prefix_len() == range.net.max_prefix_len())
        };
        if let Some((_, range)) = ranges.iter().enumerate().find(is_repeat) {
            refuse(&range.path, range, false, "kubeadm takes one range of each address family; remove this one".into());
        }
        for range in ranges.iter().filter(|range| host_bits(&range.net) < MIN_HOST_BITS) {
            let longest = range.net.max_prefix_len() - MIN_HOST_BITS;
            refuse(
                &range.path,
                range,
                false,
                format!("{} is too small for kubeadm; use /{longest} or wider", range.net),
            );
        }
    }
    for range in services.iter().filter(|range| host_bits(&range.net) > MAX_SERVICE_HOST_BITS) {
        let shortest = range.net.max_prefix_len() - MAX_SERVICE_HOST_BITS;
        refuse(
            &range.path,
            range,
            false,
            format!("{} is too large for kubeadm; use /{shortest} or narrower", range.net),
        );
    }

    let settings = (!pods.is_empty()).then(|| context.follow(control_plane)).flatten().and_then(Settings::of);
    let manager =
        settings.as_ref().and_then(|settings| settings.cluster.as_ref()?.component(Component::ControllerManager));
    for range in pods.iter().filter(|range| host_bits(&range.net) >= MIN_HOST_BITS) {
        let Some(mask) = node_mask(manager, &range.net) else { continue };
        let widest = mask.saturating_sub(MAX_NODE_BITS);
        if !(widest..=mask).contains(&range.net.prefix_len()) {
            let message = format!(
                "with a node mask of /{mask}, kubeadm needs a range from /{widest} to /{mask}, not {}; change it, or \
                 set {}",
                range.net,
                node_mask_flag(&range.net).0
            );
            refuse(&range.path, range, manager.is_none(), message);
        }
    }
}

fn host_bits(net: &IpNet) -> u8 {
    net.max_prefix_len() - net.prefix_len()
}

/// The size of each node's share, unless nodes get none or the size cannot be read.
fn node_mask(manager: Option<&ComponentSetup<'_>>, net: &IpNet) -> Option<u8> {
    let value = |name| manager.and_then(|manager| manager.arg(name)).map(|arg| arg.value);
    if value("allocate-node-cidrs") == Some("false") {
        return None;
    }
    let (flag, default) = node_mask_flag(net);
    value(flag).map_or(Some(default), |size| size.parse().ok())
}

/// The flag and its default. kubeadm does not read `node-cidr-mask-size`, which has no family in its name.
fn node_mask_flag(net: &IpNet) -> (&'static str, u8) {
    if matches!(net, IpNet::V4(_)) { ("node-cidr-mask-size-ipv4", 24) } else { ("node-cidr-mask-size-ipv6", 64) }
}
