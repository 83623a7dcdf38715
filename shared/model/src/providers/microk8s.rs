//! MicroK8s: canonical/cluster-api-control-plane-provider-microk8s.

use super::{Api, CONTROL_PLANE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "microk8s",
    apis: &[Api { group: CONTROL_PLANE, versions: &["v1beta1"], kinds: &[("MicroK8sControlPlane", ControlPlane)] }],

    ..Provider::DEFAULTS
};
