//! Outscale: outscale/cluster-api-provider-outscale.

use super::{Api, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "outscale",
    class_templates: &["OscClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("OscCluster", InfraCluster),
            ("OscMachine", InfraMachine),
            ("OscMachineTemplate", InfraMachineTemplate),
        ],
    }],
    image_fields: &[KindFields {
        kinds: &["OscMachineTemplate"],
        alternatives: &[&["node.image.name", "node.vm.imageId"]],
    }],
    network_fields: &[KindFields {
        kinds: &["OscCluster"],
        alternatives: &[&["network.net.ipRange"], &["network.subnets.ipSubnetRange"]],
    }],
    provider_id_scheme: Some("aws"),
    ..Provider::DEFAULTS
};
