//! Scaleway: scaleway/cluster-api-provider-scaleway.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "scaleway",
    class_templates: &["ScalewayClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1alpha2", "v1alpha1"],
        kinds: &[
            ("ScalewayCluster", InfraCluster),
            ("ScalewayMachine", InfraMachine),
            ("ScalewayMachineTemplate", InfraMachineTemplate),
            ("ScalewayManagedCluster", InfraCluster),
            ("ScalewayManagedControlPlane", ControlPlane),
            ("ScalewayManagedMachinePool", InfraPool),
        ],
    }],
    // internal/service/scaleway/k8s/cluster/cluster.go writes the endpoint anew each time.
    has_movable_endpoint: &["ScalewayManagedControlPlane"],
    ..Provider::DEFAULTS
};
