//! Talos: siderolabs/cluster-api-bootstrap-provider-talos and cluster-api-control-plane-provider-talos.

use super::{Api, BOOTSTRAP, CONTROL_PLANE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "talos",
    apis: &[
        Api {
            group: BOOTSTRAP,
            versions: &["v1beta1", "v1alpha3"],
            kinds: &[("TalosConfig", BootstrapConfig), ("TalosConfigTemplate", BootstrapTemplate)],
        },
        Api { group: CONTROL_PLANE, versions: &["v1alpha3"], kinds: &[("TalosControlPlane", ControlPlane)] },
    ],
    machine_template_fields: &[
        "machineTemplate.spec.infrastructureRef",
        "machineTemplate.infrastructureRef",
        "infrastructureTemplate",
    ],
    ..Provider::DEFAULTS
};
