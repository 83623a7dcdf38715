//! Google Cloud, with and without GKE.

mod cluster;
mod gke;
mod instance;
mod placement;

use capi_model::{Kind, Role};

use crate::group::Group;
use crate::neighbours::{Fields, Machines};

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind.name == CLUSTER, &cluster::RULES),
    Group::new(|kind| kind == Kind::CLUSTER, &cluster::RULES_OF_CLUSTER),
    Group::new(|kind| matches!(kind.name, "GCPMachine" | TEMPLATE | POOL), &instance::RULES),
    Group::on_machines(|kind| Machines::fits(kind) || matches!(kind.name, TEMPLATE | POOL), &placement::RULES)
        .looking_up(|kind| Machines::masks(kind, FIELDS)),
    Group::on_machines(|kind| kind.role == Role::MachinePool || kind.name == NODE_POOL, &gke::RULES),
];

const CLUSTER: &str = "GCPCluster";
const GKE: &str = "GCPManagedControlPlane";
const TEMPLATE: &str = "GCPMachineTemplate";
const POOL: &str = "GCPMachinePool";
const NODE_POOL: &str = "GCPManagedMachinePool";

/// What the rules of all groups read of the objects that they look up.
const FIELDS: &Fields = &[
    (CLUSTER, &["region", "failureDomains", "network.autoCreateSubnetworks"]),
    (GKE, &["location", "enableAutopilot"]),
    (TEMPLATE, &["subnet"]),
    (POOL, &["subnet"]),
    (NODE_POOL, &["nodeLocations"]),
    ("MachinePool", &["failureDomains"]),
];

/// Every other region has a zone `a`, so templates tend to assume these.
const MISSING_ZONES: [&str; 2] = ["europe-west1-a", "us-east1-a"];

/// Whether a zone can be one of the region's, as `europe-west1-b` is of `europe-west1`.
fn is_zone_of(zone: &str, region: &str) -> bool {
    zone.strip_prefix(region).is_some_and(|rest| rest.starts_with('-')) && !MISSING_ZONES.contains(&zone)
}
