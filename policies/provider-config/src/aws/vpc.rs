//! The VPC and its subnets, in an AWSCluster or an EKS control plane.

use std::collections::BTreeSet;

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{List, Node, Object, Text, has_placeholder, quote};
use ipnet::IpNet;

use crate::neighbours::is_externally_managed;
use crate::subnets::{range, report_overlaps};

const DEFAULT_RANGE: &str = "10.0.0.0/16";
/// AWS allows a VPC no more ranges.
const MOST_RANGES: usize = 50;

pub(super) const RULES: [Rule<Vpc>; 5] =
    [NO_PUBLIC_SUBNET, SUBNET_RANGE, SUBNET_ZONE, VPC_WITHOUT_SUBNETS, OVERRIDES_IN_NEW_VPC];

pub(super) struct Vpc<'a> {
    pub(super) spec: Node<'a>,
    pub(super) fields: Node<'a>,
    pub(super) id: Text<'a>,
    pub(super) subnets: List<Subnet<'a>>,
}

pub(super) struct Subnet<'a> {
    pub(super) fields: Node<'a>,
    pub(super) zone: Text<'a>,
    /// Holds only in a new VPC. In another the provider finds it out.
    pub(super) is_public: bool,
    range: Text<'a>,
}

impl Subject for Vpc<'static> {
    type View<'a> = Vpc<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Vpc<'a>> {
        Vpc::of(context.object)
    }
}

impl<'a> Vpc<'a> {
    /// The view, unless something else builds the network. Some operators build it while the cluster is paused.
    pub(super) fn of(object: &'a Object<'a>) -> Option<Self> {
        let spec = object.fields();
        let network = spec.child("network");
        let fields = network.child("vpc");
        let subnets = network.list("subnets", |fields| {
            let is_public = fields.flag("isPublic");
            Subnet {
                zone: fields.text("availabilityZone"),
                is_public: is_public.is_true() || is_public.path.is_mistyped(),
                range: fields.text("cidrBlock"),
                fields,
            }
        });
        let is_paused = object.metadata().annotation("cluster.x-k8s.io/paused").value.is_some();
        (!is_externally_managed(object) && !is_paused).then(|| Self { spec, id: fields.text("id"), fields, subnets })
    }

    /// Whether the provider has yet to create it.
    pub(super) fn is_new(&self) -> bool {
        self.id.filled().is_none() && !self.id.path.is_mistyped()
    }

    /// The IPv4 ranges that a new VPC will have, if they are known.
    pub(super) fn ranges(&self) -> Option<Vec<IpNet>> {
        if !self.is_new() || self.fields.child("ipamPool").exists() {
            return None;
        }
        let further = self.fields.list("secondaryCidrBlocks", |block| block.text("ipv4CidrBlock").text());
        let first = self.fields.text("cidrBlock").filled().unwrap_or(DEFAULT_RANGE);
        let for_pods = self.spec.text("secondaryCidrBlock").filled();
        let ranges = [first].into_iter().chain(for_pods).chain(further.iter().copied());
        ranges.take(MOST_RANGES).map(|text| text.parse().ok()).collect()
    }
}

const NO_PUBLIC_SUBNET: Rule<Vpc> = Rule {
    name: "aws-no-public-subnet",
    actions: Actions::DENY,
    about: "A VPC that the AWS provider creates lists no public subnet, or none in the zone of a private one. The \
            provider routes each private subnet through a NAT gateway in its own zone, and goes no further without \
            one. An existing VPC, a paused or externally managed cluster and a subnet in a Local Zone pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/network/natgateways.go",
    check: no_public_subnet,
};

fn no_public_subnet(vpc: &Vpc<'_>, findings: &mut Findings) {
    if !vpc.is_new() || vpc.subnets.is_empty() {
        return;
    }
    let public: BTreeSet<_> =
        vpc.subnets.iter().filter(|subnet| subnet.is_public).map(|subnet| subnet.zone.text()).collect();
    if public.is_empty() {
        let message = "the provider creates no VPC without a public subnet, so the cluster never becomes ready; add a \
                       subnet with isPublic: true, or name an existing VPC in vpc.id";
        findings.add(&vpc.subnets.path, message);
    } else if public.iter().all(|zone| is_plain_zone(zone)) {
        for Subnet { zone, .. } in vpc.subnets.iter() {
            if is_plain_zone(zone.text()) && !public.contains(zone.text()) {
                let message = format!(
                    "{} has no public subnet for this private subnet's NAT gateway, so the cluster never becomes \
                     ready; add one in that zone",
                    quote(zone.text())
                );
                findings.add(&zone.path, message).subject(zone.text());
            }
        }
    }
}

/// Whether this is an availability zone such as `us-east-1a`, and not a Local or Wavelength Zone.
pub(super) fn is_plain_zone(zone: &str) -> bool {
    !has_placeholder(zone) && zone.matches('-').count() == 2 + usize::from(zone.contains("-gov-"))
}

const SUBNET_RANGE: Rule<Vpc> = Rule {
    name: "aws-subnet-range",
    actions: Actions::WARN,
    about: "A subnet of a VPC that the AWS provider creates has no range, or one that AWS refuses. A range has to be \
            from /16 to /28, inside the VPC's, and apart from the other subnets'. Without `cidrBlock` a VPC has \
            10.0.0.0/16. Existing VPCs, ranges from an IPAM pool and IPv6 subnets pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/network/subnets.go",
    check: subnet_range,
};

fn subnet_range(vpc: &Vpc<'_>, findings: &mut Findings) {
    let Some(ranges) = vpc.ranges() else { return };
    let whole = vpc.fields.text("cidrBlock");
    for field in vpc.subnets.iter().map(|subnet| &subnet.range).chain([&whole]) {
        let Some(range @ IpNet::V4(_)) = range(field) else { continue };
        let message = if !(16..=28).contains(&range.prefix_len()) {
            format!("AWS refuses {range}, so the network is never built; use a range from /16 to /28")
        } else if !ranges.iter().any(|outer| outer.contains(&range)) {
            let first = quote(whole.filled().unwrap_or(DEFAULT_RANGE));
            format!("{range} is outside the VPC's {first}, so AWS refuses the subnet; change it, or vpc.cidrBlock")
        } else {
            continue;
        };
        findings.add(&field.path, message).subject(field.text());
    }
    let of_subnets: Vec<_> = vpc.subnets.iter().map(|subnet| subnet.range.clone()).collect();
    report_overlaps(&of_subnets, "AWS", findings);
    let has_none = |subnet: &&Subnet<'_>| subnet.range.filled().is_none() && !subnet.fields.flag("isIpv6").is_true();
    for subnet in vpc.subnets.iter().filter(has_none).filter(|_| !vpc.fields.child("ipv6").exists()) {
        let message = "without vpc.id the provider creates this subnet anew, and cannot without a range; set \
                       cidrBlock, or name the subnet's VPC in vpc.id";
        findings.add(&subnet.range.path, message).subject(subnet.fields.text("id").text());
    }
}

const SUBNET_ZONE: Rule<Vpc> = Rule {
    name: "aws-subnet-zone",
    actions: Actions::DENY,
    about: "A subnet of a VPC that the AWS provider creates is in no zone of the cluster's region. The provider asks \
            AWS about the zone first, and stops there. In an existing VPC it overwrites the field, so that passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/network/subnets.go",
    check: subnet_zone,
};

fn subnet_zone(vpc: &Vpc<'_>, findings: &mut Findings) {
    let region = vpc.spec.text("region");
    for subnet in vpc.subnets.iter().filter(|_| vpc.is_new()) {
        super::placement::check_region(&subnet.zone, &region, findings);
    }
}

const VPC_WITHOUT_SUBNETS: Rule<Vpc> = Rule {
    name: "aws-vpc-without-subnets",
    actions: Actions::WARN,
    about: "An AWS cluster names an existing VPC and none of its subnets. The provider does not discover them. A VPC \
            that it created itself passes once it has the provider's tags; a manifest that names such a VPC without \
            them works too, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/pull/2307",
    check: vpc_without_subnets,
};

fn vpc_without_subnets(vpc: &Vpc<'_>, findings: &mut Findings) {
    let is_owned = || vpc.fields.text_entries("tags").iter().any(|(_, value)| value.text() == "owned");
    if vpc.id.filled().is_some() && vpc.subnets.is_empty() && !is_owned() {
        let message = "the provider does not discover the subnets of an existing VPC, so the cluster never becomes \
                       ready; list their ids in network.subnets";
        findings.add(&vpc.id.path, message).also_at(&vpc.subnets.path);
    }
}

const OVERRIDES_IN_NEW_VPC: Rule<Vpc> = Rule {
    name: "aws-overrides-in-new-vpc",
    actions: Actions::DENY,
    about: "An AWS cluster has `securityGroupOverrides` and no existing VPC. The provider refuses them in a VPC of its \
            own making. An externally managed cluster passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/securitygroup/securitygroups.go",
    check: overrides_in_new_vpc,
};

fn overrides_in_new_vpc(vpc: &Vpc<'_>, findings: &mut Findings) {
    let overrides = vpc.spec.child("network").is_filled("securityGroupOverrides");
    if overrides.is_true() && vpc.is_new() {
        let message = "the provider refuses these in a VPC that it creates, so the cluster never becomes ready; name \
                       the groups' VPC in vpc.id, or remove them";
        findings.add(&overrides.path, message);
    }
}
