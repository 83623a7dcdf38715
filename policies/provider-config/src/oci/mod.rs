//! Oracle Cloud, with and without OKE.

mod placement;
mod shape;

use capi_model::Role;

use crate::group::Group;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(shape::fits, &shape::RULES),
    Group::new(|kind| kind.role == Role::MachineDeployment, &placement::RULES),
];
