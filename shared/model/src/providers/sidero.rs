//! Sidero Metal: siderolabs/sidero.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "sidero",
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1alpha3"],
        kinds: &[
            ("MetalCluster", InfraCluster),
            ("MetalMachine", InfraMachine),
            ("MetalMachineTemplate", InfraMachineTemplate),
        ],
    }],

    ..Provider::DEFAULTS
};
