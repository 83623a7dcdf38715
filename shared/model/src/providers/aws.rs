//! AWS: kubernetes-sigs/cluster-api-provider-aws.

use super::{Api, BOOTSTRAP, CONTROL_PLANE, INFRASTRUCTURE, KindFields, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "aws",
    class_templates: &["AWSClusterTemplate", "AWSManagedClusterTemplate", "AWSManagedControlPlaneTemplate"],
    apis: &[
        Api {
            group: INFRASTRUCTURE,
            versions: &["v1beta2"],
            kinds: &[
                ("AWSCluster", InfraCluster),
                ("AWSMachine", InfraMachine),
                ("AWSMachineTemplate", InfraMachineTemplate),
                ("AWSManagedCluster", InfraCluster),
                ("ROSACluster", InfraCluster),
                ("AWSMachinePool", InfraPool),
                ("AWSManagedMachinePool", InfraPool),
                ("ROSAMachinePool", InfraPool),
            ],
        },
        Api {
            group: CONTROL_PLANE,
            versions: &["v1beta2"],
            kinds: &[("AWSManagedControlPlane", ControlPlane), ("ROSAControlPlane", ControlPlane)],
        },
        Api {
            group: BOOTSTRAP,
            versions: &["v1beta2"],
            kinds: &[
                ("EKSConfig", BootstrapConfig),
                ("EKSConfigTemplate", BootstrapTemplate),
                ("NodeadmConfig", BootstrapConfig),
                ("NodeadmConfigTemplate", BootstrapTemplate),
            ],
        },
    ],
    image_fields: &[
        KindFields {
            kinds: &["AWSMachine", "AWSMachineTemplate"],
            alternatives: &[&["ami.id"], &["imageLookupBaseOS", "imageLookupFormat"], &["ami.eksLookupType"]],
        },
        KindFields {
            kinds: &["AWSMachinePool", "AWSManagedMachinePool"],
            alternatives: &[
                &["awsLaunchTemplate.ami.id"],
                &["awsLaunchTemplate.imageLookupBaseOS", "awsLaunchTemplate.imageLookupFormat"],
                &["awsLaunchTemplate.ami.eksLookupType"],
            ],
        },
    ],
    network_fields: &[KindFields {
        kinds: &["AWSCluster"],
        alternatives: &[&["network.vpc.cidrBlock"], &["network.subnets.cidrBlock"]],
    }],
    provider_id_scheme: Some("aws"),
    ..Provider::DEFAULTS
};
