//! What the clouds' managed Kubernetes services have in common.

mod control_plane;
mod pools;

use crate::group::Group;

pub(crate) static GROUPS: &[Group] =
    &[Group::new(control_plane::judges, &control_plane::RULES), Group::new(pools::judges, &pools::RULES)];
