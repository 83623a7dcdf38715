//! k0s, as k0smotron runs it: on machines, or in pods of the management cluster.

mod arguments;
mod hosted;
mod network;
mod versions;

use capi_model::{Kind, Node, Object, Role};

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind.provider() == "k0smotron" && !is_hosted(kind), &arguments::RULES),
    Group::new(is_hosted, &hosted::RULES),
    Group::new(is_control_plane, &network::RULES),
    Group::new(is_control_plane, &network::CLUSTER_RULES).looking_up(|kind| Machines::masks(kind, network::FIELDS)),
    Group::on_machines(versions::judges, &versions::RULES).looking_up(|kind| Machines::masks(kind, versions::FIELDS)),
];

fn is_hosted(kind: Kind) -> bool {
    kind.name == "K0smotronControlPlane"
}

fn is_control_plane(kind: Kind) -> bool {
    kind.provider() == "k0smotron" && kind.role == Role::ControlPlane
}

/// The fields that say how k0s is installed on a machine.
fn installation<'a>(object: &'a Object<'a>) -> Node<'a> {
    object.fields().descend(if object.kind.role == Role::ControlPlane { "k0sConfigSpec" } else { "" })
}

/// The `spec` of a control plane's own k0s configuration.
fn cluster_config<'a>(object: &'a Object<'a>) -> Node<'a> {
    object.fields().descend(if is_hosted(object.kind) { "k0sConfig.spec" } else { "k0sConfigSpec.k0s.spec" })
}
