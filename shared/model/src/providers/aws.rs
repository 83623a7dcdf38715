//! AWS: kubernetes-sigs/cluster-api-provider-aws.

use super::{Api, BOOTSTRAP, CONTROL_PLANE, FlagField, FlagLayout, INFRASTRUCTURE, KindFields, Provider, Spelling};
use crate::Role::*;
use crate::kubeadm::Component::Kubelet;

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
    flags: FlagLayout {
        fields: &[
            FlagField::new(&["EKSConfig", "EKSConfigTemplate"], Kubelet, "kubeletExtraArgs", Spelling::Map),
            FlagField::new(&["NodeadmConfig", "NodeadmConfigTemplate"], Kubelet, "kubelet.flags", Spelling::Words),
        ],
        // A config's commands can replace the image's script, and a node group may never read it.
        has_other_sources: true,
        ..FlagLayout::NONE
    },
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
