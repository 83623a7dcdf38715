//! The address ranges of a cluster's machines.

use crate::providers::KindFields;
use crate::{Field, Kind, Object, masks_of};

/// The address ranges from which an infrastructure cluster's machines get their addresses.
pub fn machine_networks(object: &Object<'_>) -> Vec<Field<String>> {
    object.body().first_scalars(KindFields::of(object.kind.descriptor().network_fields, object.kind))
}

/// The field masks with which a look-up brings [`machine_networks`]; none for a kind whose network is not known.
pub fn network_masks(kind: Kind) -> Vec<String> {
    masks_of(kind, |object| _ = machine_networks(object))
}
