//! Metal3: metal3-io/cluster-api-provider-metal3.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "metal3",
    class_templates: &["Metal3ClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("Metal3Cluster", InfraCluster),
            ("Metal3Machine", InfraMachine),
            ("Metal3MachineTemplate", InfraMachineTemplate),
        ],
    }],

    ..Provider::DEFAULTS
};
