//! Azure, with and without AKS.

mod aks;
mod config;
mod names;
mod network;
mod placement;
mod virtual_machine;

use capi_model::{Kind, Node, Object, Role};

use crate::group::Group;
use crate::neighbours::{ControlPlane, Fields, Machines};

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind.name == CLUSTER, &network::RULES),
    Group::new(|kind| kind.name == CLUSTER, &names::RULES),
    Group::new(|kind| matches!(kind.name, "AzureMachine" | TEMPLATE | POOL), &virtual_machine::RULES),
    Group::on_machines(describes_machines, &placement::RULES).looking_up(|kind| Machines::masks(kind, FIELDS)),
    Group::new(|kind| kind.name == AKS, &aks::RULES_WITH_CLUSTER).looking_up(ControlPlane::masks),
    Group::new(|kind| kind.name == AGENT_POOL, &aks::RULES),
    Group::on_machines(|kind| kind.role == Role::MachinePool || kind.name == AGENT_POOL, &aks::RULES_WITH_POOL),
    Group::new(|kind| kind.is_kubeadm() && kind.role != Role::ControlPlaneTemplate, &config::RULES),
    Group::new(|kind| kind.is_kubeadm() && kind.role == Role::ControlPlane, &config::RULES_WITH_CLUSTER),
];

const CLUSTER: &str = "AzureCluster";
const AKS: &str = "AzureManagedControlPlane";
const TEMPLATE: &str = "AzureMachineTemplate";
const POOL: &str = "AzureMachinePool";
const AGENT_POOL: &str = "AzureManagedMachinePool";

/// What the rules of all groups read of the objects that they look up.
const FIELDS: &Fields = &[
    (
        CLUSTER,
        &[
            "location",
            "networkSpec.subnets",
            "networkSpec.vnet.resourceGroup",
            "networkSpec.vnet.id",
            "networkSpec.apiServerLB.type",
        ],
    ),
    (AKS, &["location", "version"]),
    (TEMPLATE, &["dataDisks", "subnetName", "networkInterfaces"]),
    (POOL, &["location", "template.dataDisks", "template.subnetName", "template.networkInterfaces"]),
    (AGENT_POOL, &["availabilityZones", "mode", "scaling"]),
    ("MachinePool", &["failureDomains"]),
];

fn describes_machines(kind: Kind) -> bool {
    Machines::fits(kind) || matches!(kind.name, TEMPLATE | POOL | AGENT_POOL)
}

/// The settings of each VM: those of a machine, or a scale set's `template`.
fn vm_settings<'a>(object: &'a Object<'a>) -> Node<'a> {
    if object.kind.name == POOL { object.fields().child("template") } else { object.fields() }
}

/// Whether an AzureCluster may use a virtual network that exists already, and so has parts that it does not list.
fn may_bring_network(cluster: &Node<'_>) -> bool {
    ["resourceGroup", "id"].iter().any(|key| cluster.descend("networkSpec.vnet").text(key).filled().is_some())
}
