//! Cluster API's own kinds: kubernetes-sigs/cluster-api.

use super::{Api, CORE, Provider};
use crate::Role::*;

pub(crate) static PROVIDER: Provider = Provider {
    name: "core",
    apis: &[Api {
        group: CORE,
        versions: &["v1beta2", "v1beta1"],
        kinds: &[
            ("Cluster", Cluster),
            ("Machine", Machine),
            ("MachineSet", MachineSet),
            ("MachineDeployment", MachineDeployment),
            ("MachinePool", MachinePool),
        ],
    }],
    is_built_in: true,
    ..Provider::DEFAULTS
};
