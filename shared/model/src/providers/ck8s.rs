//! Canonical Kubernetes: canonical/cluster-api-k8s.

use super::{Api, BOOTSTRAP, CONTROL_PLANE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "ck8s",
    class_templates: &["CK8sControlPlaneTemplate"],
    apis: &[
        Api {
            group: BOOTSTRAP,
            versions: &["v1beta2"],
            kinds: &[("CK8sConfig", BootstrapConfig), ("CK8sConfigTemplate", BootstrapTemplate)],
        },
        Api { group: CONTROL_PLANE, versions: &["v1beta2"], kinds: &[("CK8sControlPlane", ControlPlane)] },
    ],
    machine_template_fields: &["machineTemplate.infrastructureTemplate"],
    ..Provider::DEFAULTS
};
