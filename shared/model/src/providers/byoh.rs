//! Bring Your Own Host: vmware-tanzu/cluster-api-provider-bringyourownhost.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "byoh",
    class_templates: &["ByoClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("ByoCluster", InfraCluster),
            ("ByoMachine", InfraMachine),
            ("ByoMachineTemplate", InfraMachineTemplate),
        ],
    }],
    // Its agent carries the data out itself, with Go templates: agent/cloudinit/cloudinit.go.
    passes_jinja_on: false,
    uses_cloud_init: false,
    // controllers/infrastructure/byomachine_controller.go
    overwrites_template_provider_id: true,
    ..Provider::DEFAULTS
};
