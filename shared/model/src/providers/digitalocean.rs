//! DigitalOcean: kubernetes-sigs/cluster-api-provider-digitalocean.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "digitalocean",
    class_templates: &["DOClusterTemplate"],
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[("DOCluster", InfraCluster), ("DOMachine", InfraMachine), ("DOMachineTemplate", InfraMachineTemplate)],
    }],

    ..Provider::DEFAULTS
};
