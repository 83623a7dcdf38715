//! IBM Cloud: kubernetes-sigs/cluster-api-provider-ibmcloud.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "ibmcloud",
    class_templates: &["IBMPowerVSClusterTemplate", "IBMVPCClusterTemplate"],
    apis: &[
        Api {
            group: INFRASTRUCTURE,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[
                ("IBMVPCCluster", InfraCluster),
                ("IBMVPCMachine", InfraMachine),
                ("IBMVPCMachineTemplate", InfraMachineTemplate),
            ],
        },
        Api {
            group: INFRASTRUCTURE,
            versions: &["v1beta3", "v1beta2", "v1beta1"],
            kinds: &[
                ("IBMPowerVSCluster", InfraCluster),
                ("IBMPowerVSMachine", InfraMachine),
                ("IBMPowerVSMachineTemplate", InfraMachineTemplate),
            ],
        },
    ],
    ..Provider::DEFAULTS
};
