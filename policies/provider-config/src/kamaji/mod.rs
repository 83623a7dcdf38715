//! Kamaji, whose provider copies each control plane into a TenantControlPlane.

mod exposure;
mod tenant;

use capi_model::Kind;

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(is_control_plane, &tenant::RULES),
    Group::new(is_control_plane, &exposure::RULES),
    Group::new(is_control_plane, &exposure::CLUSTER_RULES).looking_up(|kind| Machines::masks(kind, exposure::FIELDS)),
];

fn is_control_plane(kind: Kind) -> bool {
    kind.name == "KamajiControlPlane"
}
