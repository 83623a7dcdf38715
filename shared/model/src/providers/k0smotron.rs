//! k0smotron: k0sproject/k0smotron.

use super::{Api, CONTROL_PLANE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "k0smotron",
    class_templates: &["K0sControlPlaneTemplate", "K0smotronControlPlaneTemplate"],
    apis: &[Api {
        group: CONTROL_PLANE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[("K0sControlPlane", ControlPlane), ("K0smotronControlPlane", ControlPlane)],
    }],
    // internal/controller/controlplane/k0smotron_controlplane_controller.go
    moves_endpoint: &["K0smotronControlPlane"],
    // internal/controller/controlplane/util.go
    allows_range_changes: true,
    ..Provider::DEFAULTS
};
