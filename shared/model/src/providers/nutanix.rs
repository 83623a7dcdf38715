//! Nutanix: nutanix-cloud-native/cluster-api-provider-nutanix.

use super::{Api, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "nutanix",
    class_templates: &["NutanixClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("NutanixCluster", InfraCluster),
            ("NutanixMachine", InfraMachine),
            ("NutanixMachineTemplate", InfraMachineTemplate),
        ],
    }],
    image_fields: &[KindFields {
        kinds: &["NutanixMachineTemplate"],
        alternatives: &[&["image.name", "image.uuid", "imageLookup.baseOS", "imageLookup.format"]],
    }],
    // From v1.8.0 it strips the Jinja header: controllers/nutanixmachine_controller.go.
    passes_jinja_on: false,
    // Its own examples have a stub there.
    overwrites_template_provider_id: true,
    ..Provider::DEFAULTS
};
