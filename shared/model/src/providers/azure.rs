//! Azure: kubernetes-sigs/cluster-api-provider-azure.

use super::{Api, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "azure",
    class_templates: &[
        "AzureClusterTemplate",
        "AzureManagedClusterTemplate",
        "AzureManagedControlPlaneTemplate",
        "AzureASOManagedClusterTemplate",
        "AzureASOManagedControlPlaneTemplate",
    ],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("AzureCluster", InfraCluster),
            ("AzureMachine", InfraMachine),
            ("AzureMachineTemplate", InfraMachineTemplate),
            ("AzureManagedCluster", InfraCluster),
            ("AzureASOManagedCluster", InfraCluster),
            ("AzureManagedControlPlane", ControlPlane),
            ("AzureASOManagedControlPlane", ControlPlane),
            ("AzureMachinePool", InfraPool),
            ("AzureManagedMachinePool", InfraPool),
            ("AzureASOManagedMachinePool", InfraPool),
            ("AzureMachinePoolMachine", InfraPoolMember),
        ],
    }],
    image_fields: &[
        KindFields {
            kinds: &["AzureMachineTemplate"],
            alternatives: &[&[
                "image.id",
                "image.computeGallery.name",
                "image.sharedGallery.name",
                "image.marketplace.offer",
                "image.marketplace.sku",
            ]],
        },
        KindFields {
            kinds: &["AzureMachinePool"],
            alternatives: &[&[
                "template.image.id",
                "template.image.computeGallery.name",
                "template.image.sharedGallery.name",
                "template.image.marketplace.offer",
                "template.image.marketplace.sku",
            ]],
        },
    ],
    // Azure's own templates put pod ranges inside the virtual network, so subnets say more where they are given.
    network_fields: &[KindFields {
        kinds: &["AzureCluster"],
        alternatives: &[&["networkSpec.subnets.cidrBlocks"], &["networkSpec.vnet.cidrBlocks"]],
    }],
    provider_id_scheme: Some("azure"),
    ..Provider::DEFAULTS
};
