//! Google Cloud: kubernetes-sigs/cluster-api-provider-gcp.

use super::{Api, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "gcp",
    class_templates: &[
        "GCPClusterTemplate",
        "GCPManagedClusterTemplate",
        "GCPManagedControlPlaneTemplate",
        "GCPManagedMachinePoolTemplate",
    ],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("GCPCluster", InfraCluster),
            ("GCPMachine", InfraMachine),
            ("GCPMachineTemplate", InfraMachineTemplate),
            ("GCPManagedCluster", InfraCluster),
            ("GCPManagedControlPlane", ControlPlane),
            ("GCPMachinePool", InfraPool),
            ("GCPManagedMachinePool", InfraPool),
        ],
    }],
    image_fields: &[KindFields { kinds: &["GCPMachineTemplate"], alternatives: &[&["image"], &["imageFamily"]] }],
    // cloud/services/compute/instances/reconcile.go
    overwrites_template_provider_id: true,
    ..Provider::DEFAULTS
};
