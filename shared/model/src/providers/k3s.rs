//! k3s: k3s-io/cluster-api-k3s.

use super::{Api, CONTROL_PLANE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "k3s",
    class_templates: &["KThreesControlPlaneTemplate"],
    apis: &[Api {
        group: CONTROL_PLANE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[("KThreesControlPlane", ControlPlane)],
    }],

    ..Provider::DEFAULTS
};
