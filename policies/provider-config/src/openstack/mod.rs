//! OpenStack.

mod cluster;
mod endpoint;
mod machine;
mod network;
mod ports;
mod repeated_rules;
mod security_groups;

use capi_model::Kind;

use crate::group::Group;
use crate::neighbours::{Fields, Machines};

pub(crate) static GROUPS: &[Group] = &[
    Group::new(is_cluster, &network::RULES),
    Group::new(is_cluster, &security_groups::RULES),
    Group::new(is_cluster, &repeated_rules::RULES),
    Group::new(|kind| kind == Kind::CLUSTER, &endpoint::CLUSTER_RULES).looking_up(masks),
    Group::on_machines(Machines::is_control_plane, &endpoint::RULES).looking_up(masks),
    Group::new(|kind| kind.name.starts_with("OpenStackMachine"), &machine::RULES),
    Group::on_machines(|kind| Machines::fits(kind) || kind.name == TEMPLATE, &ports::RULES).looking_up(masks),
];

const CLUSTER: &str = "OpenStackCluster";
const TEMPLATE: &str = "OpenStackMachineTemplate";

const FIELDS: &Fields = &[
    (
        CLUSTER,
        &[
            "apiServer",
            "apiServerFixedIP",
            "apiServerLoadBalancer",
            "controlPlaneEndpoint",
            "disableAPIServerFloatingIP",
            "disablePortSecurity",
            "managedNetwork",
            "managedSecurityGroups",
            "managedSubnets",
        ],
    ),
    (TEMPLATE, &["ports", "securityGroups"]),
];

fn is_cluster(kind: Kind) -> bool {
    kind.name == CLUSTER
}

fn masks(kind: Kind) -> Vec<String> {
    Machines::masks(kind, FIELDS)
}
