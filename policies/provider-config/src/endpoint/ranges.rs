//! The addresses that machines must reach, against the Cluster's pod and service ranges.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Cluster, Field, Kind, Object, Role, masks_of, quote};

use crate::addresses::Span;
use crate::hetzner;
use crate::resource::Resource;

/// The CRD's limit for each list of ranges.
const MAX_RANGES: usize = 100;

/// What the addresses are, and where a Cluster or any infrastructure cluster has them.
const ENDPOINT: (&str, &[&str]) = ("the control plane endpoint", &["controlPlaneEndpoint.host"]);

/// A provider, what the addresses are, and where its infrastructure cluster has them.
const ADDRESSES: &[(&str, (&str, &[&str]))] = &[
    ("vsphere", ("the address of vCenter", &["server"])),
    ("nutanix", ("the address of Prism Central", &["prismCentral.address"])),
    ("openstack", ("the machines' name server", &["managedSubnets.dnsNameservers"])),
    (
        "proxmox",
        (
            "the machines' addresses",
            &[
                "ipv4Config.addresses",
                "ipv6Config.addresses",
                "zoneConfig.ipv4Config.addresses",
                "zoneConfig.ipv6Config.addresses",
            ],
        ),
    ),
    ("proxmox", ("the machines' name server", &["dnsServers", "zoneConfig.dnsServers"])),
];

pub(super) const RULES: [Rule<Resource>; 1] = [ADDRESS_IN_CLUSTER_RANGE];

const ADDRESS_IN_CLUSTER_RANGE: Rule<Resource> = Rule {
    name: "address-in-cluster-range",
    actions: Actions::WARN,
    about: "A pod or service range holds the control plane endpoint, or another address outside the cluster. Once \
            the network plugin runs, traffic for that address stays inside the cluster. The rule also reads the \
            addresses of vCenter and Prism Central, name servers on OpenStack and Proxmox, Proxmox's pools and \
            Hetzner's subnet. A plugin may ignore the pod range, so this only warns.",
    source: "https://github.com/aws/eks-anywhere/issues/2086",
    check: address_in_cluster_range,
};

fn address_in_cluster_range(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let Some(cluster) = Cluster::of(context.object) else { return };
    if cluster.pod_ranges.is_empty() && cluster.service_ranges.is_empty() {
        return;
    }
    let reference = cluster.infrastructure_ref.as_ref().filter(|to| to.known_kind().is_some_and(has_addresses));
    let objects = [Some(context.object), reference.and_then(|reference| context.follow(reference))];
    let taken: Vec<_> = (objects.into_iter().flatten().flat_map(addresses))
        .filter_map(|(what, field)| Some((Span::parse(field.value.as_ref()?)?, what, field)))
        .collect();
    for (name, ranges) in [("pod", &cluster.pod_ranges), ("service", &cluster.service_ranges)] {
        for range in ranges.iter().take(MAX_RANGES) {
            let Some(span) = Span::parse(range.text()) else { continue };
            let Some((_, what, field)) = taken.iter().find(|(other, ..)| span.overlaps(*other)) else { continue };
            let message = format!(
                "this {name} range overlaps {what}, {}, which pods then cannot reach; choose another",
                quote(field.value.as_deref().unwrap_or_default())
            );
            findings.add(&range.path, message).also_at(&field.path).subject(range.text());
        }
    }
}

/// The public clouds choose the endpoint themselves, and cluster-wiring reads their networks.
fn has_addresses(kind: Kind) -> bool {
    kind.role == Role::InfraCluster && !["aws", "azure", "gcp", "oci", "outscale", "docker"].contains(&kind.provider())
}

fn addresses(object: &Object<'_>) -> Vec<(&'static str, Field<String>)> {
    let (fields, provider) = (object.fields(), object.kind.provider());
    let rows = ADDRESSES.iter().filter(|(name, _)| *name == provider).map(|(_, row)| *row);
    let mut found = Vec::new();
    for (what, paths) in [ENDPOINT].into_iter().chain(rows) {
        found.extend(fields.first_scalars(&[paths]).into_iter().map(|field| (what, field)));
    }
    if provider == "hetzner" {
        found.extend(hetzner::subnet(&fields).map(|field| ("the machines' subnet", field)));
    }
    found
}

pub(super) fn masks(kind: Kind) -> Vec<String> {
    if has_addresses(kind) { masks_of(kind, |object| _ = addresses(object)) } else { Vec::new() }
}
