//! KubeVirt: kubernetes-sigs/cluster-api-provider-kubevirt.

use super::{Api, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "kubevirt",
    class_templates: &["KubevirtClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1alpha1"],
        kinds: &[
            ("KubevirtCluster", InfraCluster),
            ("KubevirtMachine", InfraMachine),
            ("KubevirtMachineTemplate", InfraMachineTemplate),
        ],
    }],
    image_fields: &[KindFields {
        kinds: &["KubevirtMachineTemplate"],
        alternatives: &[&[
            "virtualMachineTemplate.spec.template.spec.volumes.containerDisk.image",
            "virtualMachineTemplate.spec.dataVolumeTemplates.spec.source.http.url",
            "virtualMachineTemplate.spec.dataVolumeTemplates.spec.source.registry.url",
            "virtualMachineTemplate.spec.dataVolumeTemplates.spec.source.pvc.name",
            "virtualMachineTemplate.spec.dataVolumeTemplates.spec.sourceRef.name",
        ]],
    }],
    ..Provider::DEFAULTS
};
