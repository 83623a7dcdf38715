//! vSphere in supervisor mode: kubernetes-sigs/cluster-api-provider-vsphere.

use super::{Api, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "vsphere-supervisor",
    class_templates: &["VSphereClusterTemplate"],
    apis: &[Api {
        group: "vmware.infrastructure.cluster.x-k8s.io",
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("VSphereCluster", InfraCluster),
            ("VSphereMachine", InfraMachine),
            ("VSphereMachineTemplate", InfraMachineTemplate),
        ],
    }],
    image_fields: &[KindFields { kinds: &["VSphereMachineTemplate"], alternatives: &[&["imageName"]] }],
    provider_id_scheme: Some("vsphere"),
    // pkg/services/vmoperator/vmopmachine.go
    overwrites_template_provider_id: true,
    ..Provider::DEFAULTS
};
