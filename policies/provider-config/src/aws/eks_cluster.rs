//! An EKS control plane.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::Version;
use ipnet::IpNet;

use super::vpc::Vpc;
use crate::neighbours::ControlPlane;
use crate::subnets::{overlap, range};

const SERVICE_SPACES: [&str; 4] = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"];

pub(super) const RULES: [Rule<Vpc>; 3] = [SINGLE_ZONE, ENDPOINT_ACCESS, KUBE_PROXY_VERSION];
pub(super) const RULES_WITH_CLUSTER: [Rule<ControlPlane>; 1] = [SERVICE_RANGE];

const SINGLE_ZONE: Rule<Vpc> = Rule {
    name: "eks-single-zone",
    actions: Actions::DENY,
    about: "An EKS control plane has subnets in only one zone. The provider does not ask for the cluster without two. \
            Several subnets whose zones are left for the provider to find pass, as does a `secondaryCidrBlock` that \
            brings subnets in further zones.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/eks/cluster.go",
    check: single_zone,
};

fn single_zone(vpc: &Vpc<'_>, findings: &mut Findings) {
    const PROBLEM: &str = "EKS needs subnets in two zones, so the cluster is never created";
    let limit = vpc.fields.integer("availabilityZoneUsageLimit");
    if vpc.subnets.is_empty() {
        if vpc.is_new() && limit.value == Some(1) {
            findings.add(&limit.path, format!("{PROBLEM}; write at least 2")).also_at(&vpc.subnets.path);
        }
        return;
    }
    let zones: Option<BTreeSet<_>> = vpc.subnets.iter().map(|subnet| subnet.zone.known()).collect();
    let is_single = vpc.subnets.len() == 1;
    if (is_single || zones.is_some_and(|zones| zones.len() == 1)) && vpc.spec.text("secondaryCidrBlock").value.is_none()
    {
        // In an existing VPC the provider replaces the zones by the real ones.
        findings
            .add(&vpc.subnets.path, format!("{PROBLEM}; add a subnet in another zone"))
            .only_warn_if(!is_single && !vpc.is_new());
    }
}

const ENDPOINT_ACCESS: Rule<Vpc> = Rule {
    name: "eks-endpoint-access",
    actions: Actions::DENY,
    about: "An EKS control plane lists a public range that is no CIDR, or has neither a public nor a private endpoint. \
            The provider cannot parse the first. The second only warns, since a running cluster may have had its \
            private endpoint turned on before.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/eks/cluster.go",
    check: endpoint_access,
};

fn endpoint_access(vpc: &Vpc<'_>, findings: &mut Findings) {
    let access = vpc.spec.child("endpointAccess");
    for field in access.texts("publicCIDRs").iter().filter(|field| field.known().is_some() && range(field).is_none()) {
        let message = "the provider cannot parse this, and stops reconciling the cluster; write a range such as \
                       203.0.113.7/32";
        findings.add(&field.path, message).subject(field.text());
    }
    let (public, private) = (access.flag("public"), access.flag("private"));
    if public.value == Some(false) && !private.is_true() {
        let message = "EKS refuses a cluster that has no endpoint at all; set private: true";
        findings.add(&public.path, message).also_at(&private.path).only_warn_if(true);
    }
}

const SERVICE_RANGE: Rule<ControlPlane> = Rule {
    name: "eks-service-range",
    actions: Actions::WARN,
    about: "A Cluster on EKS has a service range that EKS refuses. The provider passes on the first IPv4 range, which \
            has to be private, from /12 to /24, and apart from the VPC's. It is read only when the cluster is created, \
            so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/eks/cluster.go",
    check: service_range,
};

fn service_range(ControlPlane { context, cluster, .. }: &ControlPlane<'_>, findings: &mut Findings) {
    let mut ranges = cluster.service_ranges.iter().filter_map(|field| Some((range(field)?, field)));
    let Some((services, field)) = ranges.find(|(range, _)| matches!(range, IpNet::V4(_))) else { return };
    let Some(vpc) = Vpc::of(context.object).filter(|vpc| !vpc.fields.child("ipv6").exists()) else { return };
    let is_private =
        SERVICE_SPACES.iter().any(|space| space.parse().is_ok_and(|space: IpNet| space.contains(&services)));
    let problem = if !is_private || !(12..=24).contains(&services.prefix_len()) {
        "is not a private range from /12 to /24"
    } else if vpc.ranges().is_some_and(|ranges| ranges.iter().any(|range| overlap(range, &services))) {
        "overlaps the VPC"
    } else {
        return;
    };
    let message = format!("{services} {problem}, so EKS refuses the cluster; change it, or leave it to EKS");
    findings.add(&field.path, message).also_at(&vpc.fields.text("cidrBlock").path);
}

const KUBE_PROXY_VERSION: Rule<Vpc> = Rule {
    name: "eks-kube-proxy-version",
    actions: Actions::WARN,
    about: "The `kube-proxy` add-on is pinned to a later minor version than its EKS cluster, or to one more than three \
            behind. EKS offers no such version, and the provider stops at an add-on that it cannot install.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/commit/138613605",
    check: kube_proxy_version,
};

fn kube_proxy_version(vpc: &Vpc<'_>, findings: &mut Findings) {
    let cluster = vpc.spec.text("version");
    let Some(Version { release, .. }) = Version::parse(cluster.text()) else { return };
    for addon in vpc.spec.list("addons", |addon| addon).iter().filter(|addon| addon.text("name").text() == "kube-proxy")
    {
        let field = addon.text("version");
        if let Some(Version { release: pinned, .. }) = Version::parse(field.text())
            && release.minor.checked_sub(pinned.minor).is_none_or(|behind| behind > 3)
        {
            let message =
                format!("EKS {release} offers no kube-proxy {pinned}, so the add-on fails; pin one of {release}");
            findings.add(&field.path, message).also_at(&cluster.path).subject(field.text());
        }
    }
}
