//! AWS, with and without EKS.

mod balancer;
mod changes;
mod eks_cluster;
mod eks_images;
mod eks_node_group;
mod filters;
mod ingress;
mod instance;
mod machines;
mod node_name;
mod placement;
mod user_data;
mod user_data_size;
mod vpc;

use capi_model::{Kind, Node, Object, Role};

use crate::group::Group;
use crate::neighbours::{ControlPlane, Fields, Machines};

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| NETWORK_OWNERS.contains(&kind.name), &vpc::RULES),
    Group::new(|kind| kind.name == CLUSTER, &changes::RULES),
    Group::new(|kind| kind.name == CLUSTER, &ingress::RULES),
    Group::new(|kind| MACHINE_KINDS.contains(&kind.name), &filters::RULES),
    Group::new(user_data_size::fits, &user_data_size::RULES),
    Group::new(|kind| kind.name == EKS, &eks_cluster::RULES),
    Group::new(|kind| kind.name == EKS, &eks_cluster::RULES_WITH_CLUSTER).looking_up(ControlPlane::masks),
    Group::new(|kind| kind.name == NODE_GROUP, &eks_node_group::RULES),
    Group::new(|kind| kind.name == "AWSMachine" || MACHINE_KINDS.contains(&kind.name), &instance::RULES),
    Group::on_machines(describes_machines, &machines::RULES).looking_up(|kind| Machines::masks(kind, FIELDS)),
    Group::on_machines(describes_machines, &placement::RULES),
    Group::on_machines(describes_machines, &user_data::RULES),
    Group::on_machines(describes_machines, &eks_images::RULES),
    Group::on_machines(
        |kind| matches!(kind.name, "MachinePool" | NODE_GROUP | "EKSConfig" | "NodeadmConfig"),
        &eks_node_group::RULES_WITH_POOL,
    ),
    Group::new(Machines::is_control_plane, &balancer::RULES),
    Group::new(|kind| kind.is_kubeadm() && kind.role != Role::ControlPlaneTemplate, &node_name::RULES),
];

const CLUSTER: &str = "AWSCluster";
const EKS: &str = "AWSManagedControlPlane";
const TEMPLATE: &str = "AWSMachineTemplate";
const POOL: &str = "AWSMachinePool";
const NODE_GROUP: &str = "AWSManagedMachinePool";

/// The kinds that have a `region` and a `network`.
const NETWORK_OWNERS: [&str; 2] = [CLUSTER, EKS];
const MACHINE_KINDS: [&str; 3] = [TEMPLATE, POOL, NODE_GROUP];

/// What the rules of all groups read of the objects that they look up.
#[rustfmt::skip]
const FIELDS: &Fields = &[
    (CLUSTER, &[
        "region", "network.vpc", "network.subnets", "controlPlaneLoadBalancer", "secondaryControlPlaneLoadBalancer",
        "s3Bucket",
    ]),
    (EKS, &[
        "region", "network.vpc", "network.subnets", "version", "imageLookupFormat", "imageLookupOrg",
        "imageLookupBaseOS",
    ]),
    (TEMPLATE, &[
        "ami", "imageLookupFormat", "imageLookupOrg", "imageLookupBaseOS", "sshKeyName", "iamInstanceProfile",
        "publicIP", "subnet", "privateDnsName", "cloudInit.insecureSkipSecretsManager", "ignition.storageType",
        "ignition.version", "uncompressedUserData",
    ]),
    (POOL, &["awsLaunchTemplate", "minSize", "maxSize", "availabilityZones", "subnets", "additionalTags"]),
    (NODE_GROUP, &["awsLaunchTemplate", "amiType", "scaling", "availabilityZones", "subnetIDs", "additionalTags"]),
    ("MachinePool", &["failureDomains"]),
    ("EKSConfig", &["boostrapCommandOverride"]),
    ("EKSConfigTemplate", &["boostrapCommandOverride"]),
];

fn describes_machines(kind: Kind) -> bool {
    Machines::fits(kind) || MACHINE_KINDS.contains(&kind.name)
}

/// The settings of each instance: those of a machine, or a pool's launch template.
fn instance_settings<'a>(object: &'a Object<'a>) -> Node<'a> {
    let fields = object.fields();
    if object.kind.role == Role::InfraPool { fields.child("awsLaunchTemplate") } else { fields }
}

/// Whether a zone can be one of the region's, such as `eu-west-1a` or the Local Zone `eu-west-1-abc-1a`.
fn is_zone_of(zone: &str, region: &str) -> bool {
    zone.strip_prefix(region).is_some_and(|rest| rest.starts_with(|first: char| !first.is_ascii_digit()))
}
