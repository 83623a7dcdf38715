//! Kamaji: clastix/cluster-api-control-plane-provider-kamaji.

use super::{Api, CONTROL_PLANE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "kamaji",
    class_templates: &["KamajiControlPlaneTemplate"],
    apis: &[Api {
        group: CONTROL_PLANE,
        versions: &["v1alpha2", "v1alpha1"],
        kinds: &[("KamajiControlPlane", ControlPlane)],
    }],

    // controllers/kamajicontrolplane_controller_cluster_patch.go
    has_movable_endpoint: &["KamajiControlPlane"],
    // controllers/kamajicontrolplane_controller_tcp.go
    allows_range_changes: true,
    ..Provider::DEFAULTS
};
