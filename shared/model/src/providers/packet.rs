//! Equinix Metal: kubernetes-sigs/cluster-api-provider-packet.

use super::{Api, INFRASTRUCTURE, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "packet",
    apis: &[Api {
        group: INFRASTRUCTURE,
        versions: &["v1beta1"],
        kinds: &[
            ("PacketCluster", InfraCluster),
            ("PacketMachine", InfraMachine),
            ("PacketMachineTemplate", InfraMachineTemplate),
        ],
    }],
    // It renders the data as a Go template first, and its own cluster templates rely on that.
    passes_jinja_on: false,
    provider_id_scheme: Some("equinixmetal"),
    ..Provider::DEFAULTS
};
