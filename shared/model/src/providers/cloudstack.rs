//! CloudStack: kubernetes-sigs/cluster-api-provider-cloudstack.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "cloudstack",
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta3", "v1beta2", "v1beta1"],
        kinds: &[
            ("CloudStackCluster", InfraCluster),
            ("CloudStackMachine", InfraMachine),
            ("CloudStackMachineTemplate", InfraMachineTemplate),
        ],
    }],

    // pkg/cloud/instance.go
    overwrites_template_provider_id: true,
    ..Provider::DEFAULTS
};
