//! OpenStack: kubernetes-sigs/cluster-api-provider-openstack.

use super::{Api, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "openstack",
    class_templates: &["OpenStackClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("OpenStackCluster", InfraCluster),
            ("OpenStackMachine", InfraMachine),
            ("OpenStackMachineTemplate", InfraMachineTemplate),
        ],
    }],
    image_fields: &[KindFields {
        kinds: &["OpenStackMachineTemplate"],
        alternatives: &[&["image.id", "image.filter.name", "image.imageRef.name"]],
    }],
    network_fields: &[KindFields { kinds: &["OpenStackCluster"], alternatives: &[&["managedSubnets.cidr"]] }],
    provider_id_scheme: Some("openstack"),
    ..Provider::DEFAULTS
};
