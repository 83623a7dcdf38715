//! Vultr: vultr/cluster-api-provider-vultr.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "vultr",
    class_templates: &["VultrClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("VultrCluster", InfraCluster),
            ("VultrMachine", InfraMachine),
            ("VultrMachineTemplate", InfraMachineTemplate),
        ],
    }],
    ..Provider::DEFAULTS
};
