//! A Cluster's pod and service ranges.

use capi_engine::{Actions, Context, Findings, Rule, Setting, Shape, Subject};
use capi_model::infrastructure::machine_networks;
use capi_model::{Cluster, List, Path, Text, quote};
use ipnet::IpNet;

use super::kubeadm_ranges::kubeadm_range;

/// The CRD's limit for each list. Comparing more would only cost time.
const MAX_RANGES: usize = 100;

pub(crate) const RESERVED_CIDRS: Setting = Setting {
    name: "reservedCidrs",
    about: "Address ranges that no pod or service range may overlap.",
    shape: Shape::List(&[]),
    expects: "a range such as 10.0.0.0/16",
    accepts: |text| text.parse::<IpNet>().is_ok(),
    // IPv4, then IPv6 in full, then IPv6 with `::` and at most four groups before it and three after.
    pattern: concat!(
        r"^((25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])",
        r"(\.(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])){3}/(3[0-2]|[12]?[0-9])",
        "|([0-9a-fA-F]{1,4}(:[0-9a-fA-F]{1,4}){7}",
        "|([0-9a-fA-F]{1,4}(:[0-9a-fA-F]{1,4}){0,6})?::",
        "|([0-9a-fA-F]{1,4}(:[0-9a-fA-F]{1,4}){0,3})?::[0-9a-fA-F]{1,4}(:[0-9a-fA-F]{1,4}){0,2})",
        "/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))$",
    ),
};

pub(crate) const RULES: [Rule<Network>; 4] = [
    Rule {
        name: "malformed-range",
        actions: Actions::DENY,
        about: "A pod or service range is not in CIDR notation.",
        source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/webhooks/admission/cluster.go",
        check: malformed_range,
    },
    Rule {
        name: "kubeadm-range",
        actions: Actions::DENY,
        about: "A kubeadm cluster has address ranges that kubeadm refuses. It takes one range of each family. A \
                service range has 4 to 20 host bits, and a pod range is 0 to 16 bits wider than a node's. The last \
                only warns until the control plane, which may set the node mask, can be read.",
        source: "https://github.com/kubernetes/kubernetes/blob/v1.34.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go",
        check: kubeadm_range,
    },
    Rule {
        name: "reserved-range",
        actions: Actions::DENY,
        about: "A pod or service range overlaps one of the site's `reservedCidrs`.",
        source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/issues/419",
        check: reserved_range,
    },
    Rule {
        name: "overlapping-range",
        actions: Actions::WARN,
        about: "A pod or service range overlaps the machine network, or the two overlap each other. Some network \
                plugins want that, so it only warns. The machine network is read on AWS, Azure, OpenStack and \
                Outscale.",
        source: "https://github.com/kubernetes-sigs/cluster-api/issues/3296",
        check: overlapping_range,
    },
];

/// A Cluster, with the ranges that can be parsed.
pub(crate) struct Network<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) cluster: Cluster<'a>,
    pub(super) pods: Vec<Range>,
    pub(super) services: Vec<Range>,
}

pub(super) struct Range {
    pub(super) net: IpNet,
    pub(super) path: Path,
}

impl Subject for Network<'static> {
    type View<'a> = Network<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Network<'a>> {
        let parse = |list: &List<Text<'_>>| {
            list.iter()
                .take(MAX_RANGES)
                .filter_map(|item| Some(Range { net: item.text().parse().ok()?, path: item.path.clone() }))
                .collect()
        };
        Cluster::of(context.object).map(|cluster| Network {
            context,
            pods: parse(&cluster.pod_ranges),
            services: parse(&cluster.service_ranges),
            cluster,
        })
    }
}

impl Network<'_> {
    fn ranges(&self) -> impl Iterator<Item = &Range> {
        self.pods.iter().chain(&self.services)
    }
}

impl Range {
    fn overlaps(&self, other: &IpNet) -> bool {
        self.net.contains(other) || other.contains(&self.net)
    }
}

fn malformed_range(Network { cluster, .. }: &Network<'_>, findings: &mut Findings) {
    for item in cluster
        .pod_ranges
        .iter()
        .chain(cluster.service_ranges.iter())
        .filter(|item| item.text().parse::<IpNet>().is_err())
    {
        findings
            .add(&item.path, format!("{} is no address range; write one such as 192.168.0.0/16", quote(item.text())))
            .subject(item.text());
    }
}

fn reserved_range(network: &Network<'_>, findings: &mut Findings) {
    let reserved: Vec<IpNet> =
        network.context.settings.get(&RESERVED_CIDRS).iter().filter_map(|text| text.parse().ok()).collect();
    for range in network.ranges() {
        if let Some(taken) = reserved.iter().find(|taken| range.overlaps(taken)) {
            findings
                .add(
                    &range.path,
                    format!("{} overlaps {taken}, which this site has reserved; choose another range", range.net),
                )
                .subject(range.net.to_string());
        }
    }
}

fn overlapping_range(network: &Network<'_>, findings: &mut Findings) {
    let reference = network.cluster.infrastructure_ref.as_ref().filter(|_| network.ranges().next().is_some());
    let fields =
        reference.and_then(|reference| network.context.follow(reference)).map(machine_networks).unwrap_or_default();
    let machines: Vec<(IpNet, _)> =
        fields.iter().filter_map(|field| Some((field.value.as_ref()?.parse().ok()?, &field.path))).collect();
    for range in network.ranges() {
        if let (Some((taken, path)), Some(owner)) =
            (machines.iter().find(|(taken, _)| range.overlaps(taken)), reference)
        {
            let message = format!(
                "{} overlaps {taken}, the machine network of {} {}; choose another range",
                range.net,
                owner.kind,
                quote(owner.name)
            );
            findings.add(&range.path, message).also_at(path).subject(range.net.to_string());
        }
    }
    for range in &network.services {
        if let Some(pods) = network.pods.iter().find(|pods| range.overlaps(&pods.net)) {
            findings
                .add(&range.path, format!("{} overlaps the pod range {}; choose another range", range.net, pods.net))
                .subject(pods.net.to_string());
        }
    }
}
