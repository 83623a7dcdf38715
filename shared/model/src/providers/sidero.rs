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

    // app/caps-controller-manager/controllers/metalmachine_controller.go
    overwrites_template_provider_id: true,
    ..Provider::DEFAULTS
};
