//! The subnets and network security groups that the provider manages.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Node;
use ipnet::IpNet;

use crate::neighbours::is_externally_managed;
use crate::resource::Resource;
use crate::subnets::{overlap, range, report_overlaps};
use crate::unknown::may_hold_items;

pub(super) const RULES: [Rule<Resource>; 2] = [CLOSED_PATH, OVERLAPPING_SUBNETS];

pub(super) const CLUSTER: &str = "OCICluster";
pub(super) const OKE: &str = "OCIManagedCluster";

/// Bounds the work of comparing each subnet with each rule.
const MOST_SUBNETS: usize = 16;

/// The role of a subnet, and the range that the provider gives it by default. The default rules name these ranges,
/// whichever the subnets really have.
#[derive(Clone, Copy)]
struct Part {
    role: &'static str,
    default_range: &'static str,
}

const ENDPOINT: Part = Part { role: "control-plane-endpoint", default_range: "10.0.0.8/29" };
const CONTROL_PLANE: Part = Part { role: "control-plane", default_range: "10.0.0.0/29" };
const WORKERS: Part = Part { role: "worker", default_range: "10.0.64.0/20" };

/// The kind of cluster, who has to reach whom, and on which TCP port. The API server's port can be changed, so for it
/// any port but that of SSH will do.
const PATHS: [(&str, Part, Part, Option<i64>); 6] = [
    (CLUSTER, ENDPOINT, CONTROL_PLANE, None),
    (CLUSTER, WORKERS, CONTROL_PLANE, None),
    (CLUSTER, CONTROL_PLANE, CONTROL_PLANE, Some(10250)),
    (CLUSTER, CONTROL_PLANE, WORKERS, Some(10250)),
    (OKE, WORKERS, ENDPOINT, Some(12250)),
    (OKE, ENDPOINT, WORKERS, Some(10250)),
];

/// The VCN and its subnets, unless something else builds them.
fn managed_network<'a>(Resource { context, fields }: &Resource<'a>) -> Option<(Node<'a>, Vec<Node<'a>>)> {
    let network = fields.child("networkSpec");
    let (vcn, skip) = (network.child("vcn"), network.flag("skipNetworkManagement"));
    let subnets = vcn.list("subnets", |subnet| subnet);
    let is_unknown = skip.path.is_mistyped() || subnets.path.is_mistyped();
    (!skip.is_true() && !is_unknown && !is_externally_managed(context.object)).then(|| (vcn, subnets.to_vec()))
}

const CLOSED_PATH: Rule<Resource> = Rule {
    name: "oci-closed-path",
    actions: Actions::WARN,
    about: "The network security groups of an Oracle Cloud cluster keep one of its subnets from the API server or the \
            kubelets, so nodes do not join or cannot be reached. The provider's default rules name the default \
            ranges, so subnets with other ranges need rules of their own. A subnet with a security list, skipped \
            groups, a rule whose source is another group and a network that the provider does not manage pass. \
            Machines may be given further groups, so this only warns.",
    source: "https://github.com/oracle/cluster-api-provider-oci/blob/f917d3c5/api/v1beta2/ocicluster_webhook.go",
    check: closed_path,
};

fn closed_path(cluster: &Resource<'_>, findings: &mut Findings) {
    let Some((vcn, subnets)) = managed_network(cluster) else { return };
    let (kind, settings) = (cluster.context.object.kind.name, vcn.child("networkSecurityGroup"));
    // The second list is that of v1beta1.
    let lists = [settings.list("list", |group| group), vcn.list("networkSecurityGroups", |group| group)];
    if settings.flag("skip").is_true() || lists.iter().any(|list| list.path.is_mistyped()) {
        return;
    }
    let has = |node: &Node<'_>, part: Part| node.text("role").text() == part.role;
    let is_own = |subnet: &Node<'_>| subnet.flag("skip").is_true() || subnet.child("securityList").exists();
    for (_, from, to, port) in PATHS.into_iter().filter(|path| path.0 == kind) {
        let groups: Vec<_> = lists.iter().flat_map(|list| list.iter()).filter(|group| has(group, to)).collect();
        // For OKE the provider adds its groups only if there is none at all.
        let gets_no_group = groups.is_empty() && kind == OKE && lists.iter().any(may_hold_items);
        if gets_no_group || subnets.iter().any(|subnet| has(subnet, to) && is_own(subnet)) {
            continue;
        }
        let admitted: Option<Vec<IpNet>> = if groups.is_empty() {
            from.default_range.parse().ok().map(|range| vec![range])
        } else {
            admitted_ranges(&groups, port)
        };
        let Some(admitted) = admitted else { continue };
        let place = groups.first().map(|group| group.text("role").path);
        let mut senders: Vec<_> = (subnets.iter().filter(|subnet| has(subnet, from)))
            .map(|subnet| subnet.text("cidr"))
            .map(|field| (field.filled().unwrap_or(from.default_range), place.clone().unwrap_or(field.path)))
            .collect();
        // The provider adds a missing subnet, but for OKE only if there is none at all.
        if senders.is_empty() && (kind == CLUSTER || subnets.is_empty()) {
            senders.extend(place.map(|place| (from.default_range, place)));
        }
        for (text, path) in senders.iter().take(MOST_SUBNETS) {
            let Ok(sender) = text.parse::<IpNet>() else { continue };
            if !admitted.iter().any(|range| overlap(range, &sender)) {
                let target = port.map_or("the API server".into(), |port| format!("port {port}"));
                let advice = if groups.is_empty() {
                    format!("stay within {}, or write your own security groups", from.default_range)
                } else {
                    "add an ingress rule for it to this group".into()
                };
                let message = format!(
                    "the {} subnet {sender} is shut out from {target} in the {} subnet; {advice}",
                    from.role, to.role
                );
                findings.add(path, message).also_at(&settings.path()).subject(format!("{sender} {}", to.role));
            }
        }
    }
}

/// The ranges that the groups admit to a TCP port, or `None` if that cannot be told.
fn admitted_ranges(groups: &[&Node<'_>], port: Option<i64>) -> Option<Vec<IpNet>> {
    let is_open = |rule: &Node<'_>| {
        let ports = rule.descend("tcpOptions.destinationPortRange");
        let (first, last) = (ports.integer("min").value.unwrap_or(0), ports.integer("max").value.unwrap_or(65535));
        rule.text("protocol").known().is_none_or(|protocol| matches!(protocol, "6" | "all"))
            && port.map_or((first, last) != (22, 22), |port| (first..=last).contains(&port))
    };
    let rules = groups.iter().flat_map(|group| group.list("ingressRules", |item| item.child("ingressRule")).to_vec());
    rules.filter(is_open).map(|rule| range(&rule.text("source"))).collect()
}

const OVERLAPPING_SUBNETS: Rule<Resource> = Rule {
    name: "oci-overlapping-subnets",
    actions: Actions::WARN,
    about: "Two subnets that Oracle Cloud's provider creates overlap, which the cloud refuses. The provider's webhook \
            compares each only with the VCN. Subnets that have an id or are skipped pass.",
    source: "https://github.com/oracle/cluster-api-provider-oci/blob/f917d3c5/api/v1beta2/validator.go",
    check: overlapping_subnets,
};

fn overlapping_subnets(cluster: &Resource<'_>, findings: &mut Findings) {
    let Some((_, subnets)) = managed_network(cluster) else { return };
    let is_new = |subnet: &&Node<'_>| subnet.text("id").filled().is_none() && !subnet.flag("skip").is_true();
    let ranges: Vec<_> = subnets.iter().filter(is_new).map(|subnet| subnet.text("cidr")).collect();
    report_overlaps(&ranges, "Oracle Cloud", findings);
}
