//! Proxmox: ionos-cloud/cluster-api-provider-proxmox.

use super::{Api, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "proxmox",
    class_templates: &["ProxmoxClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1alpha2", "v1alpha1"],
        kinds: &[
            ("ProxmoxCluster", InfraCluster),
            ("ProxmoxMachine", InfraMachine),
            ("ProxmoxMachineTemplate", InfraMachineTemplate),
        ],
    }],
    image_fields: &[KindFields {
        kinds: &["ProxmoxMachineTemplate"],
        alternatives: &[&["templateID", "templateSelector.matchTags"]],
    }],
    ..Provider::DEFAULTS
};
