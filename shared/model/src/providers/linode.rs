//! Linode: linode/cluster-api-provider-linode.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "linode",
    class_templates: &["LinodeClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1alpha2"],
        kinds: &[
            ("LinodeCluster", InfraCluster),
            ("LinodeMachine", InfraMachine),
            ("LinodeMachineTemplate", InfraMachineTemplate),
        ],
    }],

    ..Provider::DEFAULTS
};
