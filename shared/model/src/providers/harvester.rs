//! Harvester: rancher-sandbox/cluster-api-provider-harvester.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "harvester",
    class_templates: &["HarvesterClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1", "v1alpha1"],
        kinds: &[
            ("HarvesterCluster", InfraCluster),
            ("HarvesterMachine", InfraMachine),
            ("HarvesterMachineTemplate", InfraMachineTemplate),
        ],
    }],
    // It parses the data and writes it out again as plain cloud-config: util/cloudinit.go.
    passes_jinja_on: false,
    ..Provider::DEFAULTS
};
