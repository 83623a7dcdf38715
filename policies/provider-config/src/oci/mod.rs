//! Oracle Cloud, with and without OKE.

mod network;
mod placement;
mod shape;

use capi_model::Role;

use crate::group::Group;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| matches!(kind.name, network::CLUSTER | network::OKE), &network::RULES),
    Group::new(shape::fits, &shape::RULES),
    Group::on_machines(|kind| kind.role == Role::MachineDeployment, &placement::RULES),
];
