//! The address of the API server, where the cluster's author has to provide it.

mod address;
mod kube_vip;
mod proxy;
mod ranges;
mod virtual_address;

use capi_model::{Bootstrap, Cluster, Field, Kind, Node, Object, Role, Text, masks_of};

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) use kube_vip::KubeVip;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind == Kind::CLUSTER, &ranges::RULES).looking_up(ranges::masks),
    Group::new(|kind| kind == Kind::CLUSTER, &address::CLUSTER_RULES).looking_up(masks),
    Group::new(|kind| kind.role == Role::InfraCluster && has_no_balancer(kind), &address::RULES),
    Group::on_machines(Machines::is_control_plane, &virtual_address::RULES).looking_up(masks),
    Group::new(|kind| kind.role == Role::ControlPlane && Bootstrap::fits(kind), &kube_vip::RULES),
    Group::on_machines(Machines::is_control_plane, &proxy::RULES).looking_up(masks),
];

/// Whether a kind's provider leaves it to the cluster's author to choose the endpoint, and to serve it.
fn has_no_balancer(kind: Kind) -> bool {
    ["metal3", "nutanix", "proxmox", "vsphere"].contains(&kind.provider())
}

fn masks(kind: Kind) -> Vec<String> {
    let has_endpoint = kind == Kind::CLUSTER || (kind.role == Role::InfraCluster && has_no_balancer(kind));
    let endpoint = if has_endpoint { masks_of(kind, |object| _ = Endpoint::of(object)) } else { Vec::new() };
    [endpoint, if kind == Kind::CLUSTER { Cluster::reference_masks() } else { Vec::new() }].concat()
}

/// The `controlPlaneEndpoint` of a Cluster, or of its infrastructure.
pub(crate) struct Endpoint<'a> {
    pub(crate) host: Text<'a>,
    port: Field<String>,
}

impl<'a> Endpoint<'a> {
    pub(crate) fn of(object: &'a Object<'a>) -> Self {
        Self::read(&object.fields())
    }

    pub(crate) fn read(fields: &Node<'a>) -> Self {
        let endpoint = fields.child("controlPlaneEndpoint");
        Self { host: endpoint.text("host"), port: endpoint.text_or_integer("port") }
    }

    /// Whether Cluster API takes it for set. Otherwise it copies the infrastructure's to the Cluster.
    pub(crate) fn is_complete(&self) -> bool {
        self.host.filled().is_some() && self.port.value.as_ref().is_some_and(|port| port != "0")
    }
}
