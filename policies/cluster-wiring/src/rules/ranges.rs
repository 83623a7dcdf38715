//! A Cluster's pod and service ranges.

use capi_engine::{Actions, Findings, Rule, Setting, Shape};
use capi_model::infrastructure::machine_networks;
use capi_model::quote;
use ipnet::IpNet;

use super::kubeadm_ranges;
use crate::network::Network;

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

pub(crate) const RULES: [Rule<Network>; 4] =
    [MALFORMED_RANGE, kubeadm_ranges::KUBEADM_RANGE, RESERVED_RANGE, OVERLAPPING_RANGE];

const MALFORMED_RANGE: Rule<Network> = Rule {
    name: "malformed-range",
    actions: Actions::DENY,
    about: "A pod or service range is not in CIDR notation.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/webhooks/admission/cluster.go",
    check: malformed_range,
};

fn malformed_range(Network { cluster, .. }: &Network<'_>, findings: &mut Findings) {
    for item in cluster
        .pod_ranges
        .iter()
        .chain(cluster.service_ranges.iter())
        .filter(|item| item.text().parse::<IpNet>().is_err())
    {
        findings
            .add(
                &item.path,
                format!("{} is not an address range; write one such as 192.168.0.0/16", quote(item.text())),
            )
            .subject(item.text());
    }
}

const RESERVED_RANGE: Rule<Network> = Rule {
    name: "reserved-range",
    actions: Actions::DENY,
    about: "A pod or service range overlaps one of the site's `reservedCidrs`.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/issues/419",
    check: reserved_range,
};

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

const OVERLAPPING_RANGE: Rule<Network> = Rule {
    name: "overlapping-range",
    actions: Actions::WARN,
    about: "A pod or service range overlaps the machine network, or the two overlap each other. Some network \
            plugins want that, so it only warns. The machine network is read on AWS, Azure, OpenStack and \
            Outscale.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/3296",
    check: overlapping_range,
};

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
