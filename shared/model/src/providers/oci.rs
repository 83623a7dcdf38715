//! Oracle Cloud: oracle/cluster-api-provider-oci.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "oci",
    class_templates: &[
        "OCIClusterTemplate",
        "OCIManagedClusterTemplate",
        "OCIManagedControlPlaneTemplate",
        "OCIManagedMachinePoolTemplate",
    ],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("OCICluster", InfraCluster),
            ("OCIMachine", InfraMachine),
            ("OCIMachineTemplate", InfraMachineTemplate),
            ("OCIManagedCluster", InfraCluster),
            ("OCIManagedControlPlane", ControlPlane),
            ("OCIMachinePool", InfraPool),
            ("OCIManagedMachinePool", InfraPool),
            ("OCIVirtualMachinePool", InfraPool),
            ("OCIMachinePoolMachine", InfraPoolMember),
        ],
    }],

    // controllers/ocimachine_controller.go
    overwrites_template_provider_id: true,
    ..Provider::DEFAULTS
};
