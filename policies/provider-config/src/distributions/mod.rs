//! Faults that several Kubernetes distributions share: RKE2, k3s, k0s, Talos and Kamaji.

mod cloud_provider;
mod files;
mod health_check;
mod network;
mod pairing;
mod release;
mod rollout;

use capi_model::{Kind, Node, Object, Role};

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::on_machines(release::judges, &release::RULES).looking_up(|kind| Machines::masks(kind, release::FIELDS)),
    Group::new(|kind| is_k3s_or_rke2(kind) && kind.role == Role::ControlPlane, &cloud_provider::RULES),
    Group::new(network::judges, &network::RULES).looking_up(|kind| Machines::masks(kind, network::FIELDS)),
    Group::new(health_check::judges, &health_check::RULES)
        .looking_up(|kind| Machines::masks(kind, health_check::FIELDS)),
    Group::new(is_k3s_or_rke2, &files::RULES),
    Group::new(rollout::judges, &rollout::RULES),
    Group::on_machines(pairing::judges, &pairing::RULES).looking_up(|kind| Machines::masks(kind, &[])),
];

/// RKE2 is built on k3s, and their providers name most fields alike.
fn is_k3s_or_rke2(kind: Kind) -> bool {
    matches!(kind.provider(), "k3s" | "rke2")
}

/// The fields among which a k3s or RKE2 object has its `serverConfig` and `agentConfig`.
fn config<'a>(object: &'a Object<'a>) -> Node<'a> {
    object.fields().descend(if object.kind.name == "KThreesControlPlane" { "kthreesConfigSpec" } else { "" })
}

/// The ports that an API server allows for Services of type NodePort by default. Hosted control planes need such.
pub(crate) const NODE_PORTS: std::ops::RangeInclusive<i64> = 30000..=32767;
