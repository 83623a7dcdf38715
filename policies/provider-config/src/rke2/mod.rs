//! RKE2. What it shares with k3s is in [`distributions`](crate::distributions).

mod profile;
mod references;
mod registries;
mod server;

use capi_model::{Kind, Role};

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind.provider() == "rke2", &references::RULES),
    Group::new(|kind| kind.provider() == "rke2", &registries::RULES),
    Group::new(is_control_plane, &server::RULES),
    Group::on_machines(profile::judges, &profile::RULES).looking_up(|kind| Machines::masks(kind, profile::FIELDS)),
];

fn is_control_plane(kind: Kind) -> bool {
    kind.provider() == "rke2" && matches!(kind.role, Role::ControlPlane | Role::ControlPlaneTemplate)
}
