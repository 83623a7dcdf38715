//! The Docker and in-memory providers, which are for development: kubernetes-sigs/cluster-api.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "docker",
    class_templates: &[
        "DockerClusterTemplate",
        "DockerMachinePoolTemplate",
        "DevClusterTemplate",
        "DevMachinePoolTemplate",
    ],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("DockerCluster", InfraCluster),
            ("DockerMachine", InfraMachine),
            ("DockerMachineTemplate", InfraMachineTemplate),
            ("DockerMachinePool", InfraPool),
            ("DevCluster", InfraCluster),
            ("DevMachine", InfraMachine),
            ("DevMachineTemplate", InfraMachineTemplate),
            ("DevMachinePool", InfraPool),
        ],
    }],

    // It carries the data out itself, without cloud-init: internal/provisioning/cloudinit/adapter.go.
    passes_jinja_on: false,
    uses_cloud_init: false,
    ..Provider::DEFAULTS
};
