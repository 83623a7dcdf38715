//! vSphere: kubernetes-sigs/cluster-api-provider-vsphere.

use super::{Api, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "vsphere",
    class_templates: &["VSphereClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("VSphereCluster", InfraCluster),
            ("VSphereMachine", InfraMachine),
            ("VSphereMachineTemplate", InfraMachineTemplate),
        ],
    }],
    image_fields: &[KindFields { kinds: &["VSphereMachineTemplate"], alternatives: &[&["template"]] }],
    provider_id_scheme: Some("vsphere"),
    ..Provider::DEFAULTS
};
