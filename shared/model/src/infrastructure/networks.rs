//! Where each provider keeps the address ranges of a cluster's machines.

use crate::{Field, Kind, Object};

/// Of several groups of fields, the first that is set describes the network. The sources are the kinds' CRDs.
const NETWORK_FIELDS: &[(&str, &[&[&str]])] = &[
    ("AWSCluster", &[&["network.vpc.cidrBlock"], &["network.subnets.cidrBlock"]]),
    // Azure's own templates put pod ranges inside the virtual network, so subnets say more where they are given.
    ("AzureCluster", &[&["networkSpec.subnets.cidrBlocks"], &["networkSpec.vnet.cidrBlocks"]]),
    ("OpenStackCluster", &[&["managedSubnets.cidr"]]),
    ("OscCluster", &[&["network.net.ipRange"], &["network.subnets.ipSubnetRange"]]),
];

fn field_groups(kind: Kind) -> &'static [&'static [&'static str]] {
    NETWORK_FIELDS.iter().find(|(name, _)| *name == kind.name).map_or(&[], |(_, groups)| groups)
}

/// The address ranges from which an infrastructure cluster's machines get their addresses.
pub fn machine_networks(object: &Object<'_>) -> Vec<Field<String>> {
    object.body().first_scalars(field_groups(object.kind))
}

/// The field masks with which a look-up brings [`machine_networks`]; none for a kind whose network is not known.
pub fn network_masks(kind: Kind) -> Vec<String> {
    field_groups(kind).iter().copied().flatten().map(|field| kind.mask(field)).collect()
}
