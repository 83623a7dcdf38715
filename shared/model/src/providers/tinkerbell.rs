//! Tinkerbell: tinkerbell/cluster-api-provider-tinkerbell.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "tinkerbell",
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("TinkerbellCluster", InfraCluster),
            ("TinkerbellMachine", InfraMachine),
            ("TinkerbellMachineTemplate", InfraMachineTemplate),
        ],
    }],

    ..Provider::DEFAULTS
};
