//! Hetzner: syself/cluster-api-provider-hetzner.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "hetzner",
    class_templates: &["HetznerClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("HetznerCluster", InfraCluster),
            ("HCloudMachine", InfraMachine),
            ("HCloudMachineTemplate", InfraMachineTemplate),
            ("HetznerBareMetalMachine", InfraMachine),
            ("HetznerBareMetalMachineTemplate", InfraMachineTemplate),
        ],
    }],
    provider_id_scheme: Some("hcloud"),
    ..Provider::DEFAULTS
};
