//! An OpenStackCluster, without the differences between its API versions.

use capi_engine::{Context, Subject};
use capi_model::{Field, List, Node, Object, Text};
use ipnet::IpNet;

use super::CLUSTER;
use crate::neighbours::{Machines, is_externally_managed};

pub(super) struct OpenStackCluster<'a> {
    pub(super) fields: Node<'a>,
    is_v1beta1: bool,
}

impl Subject for OpenStackCluster<'static> {
    type View<'a> = OpenStackCluster<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = OpenStackCluster<'a>> {
        OpenStackCluster::of(context.object)
    }
}

impl<'a> OpenStackCluster<'a> {
    /// The view, if the provider reconciles the cluster. The alpha versions had other fields.
    pub(super) fn of(object: &'a Object<'a>) -> Option<Self> {
        let version = object.api_version.filter(|_| !is_externally_managed(object))?;
        Some(Self { fields: object.fields(), is_v1beta1: version == "v1beta1" })
    }

    pub(super) fn of_machines(machines: &Machines<'a>) -> Option<Self> {
        Self::of(machines.cluster_part(&[CLUSTER])?)
    }

    /// The CRD demands an identity. An object without one is unfinished, and what else it lacks says nothing.
    pub(super) fn is_fragment(&self) -> bool {
        !self.fields.child("identityRef").has("name").is_true()
    }

    pub(super) fn managed_subnets(&self) -> List<Node<'a>> {
        self.fields.list("managedSubnets", |subnet| subnet)
    }

    /// The range of the subnet that the provider creates.
    pub(super) fn managed_range(&self) -> Option<IpNet> {
        self.managed_subnets().first()?.text("cidr").text().parse().ok()
    }

    pub(super) fn managed_groups(&self) -> Node<'a> {
        self.fields.child("managedSecurityGroups")
    }

    pub(super) fn balancer(&self) -> Node<'a> {
        self.fields.descend(if self.is_v1beta1 { "apiServerLoadBalancer" } else { "apiServer.managedLoadBalancer" })
    }

    pub(super) fn has_balancer(&self) -> bool {
        self.balancer().exists() && self.balancer().flag("enabled").value != Some(false)
    }

    pub(super) fn fixed_address(&self) -> Text<'a> {
        self.fields.at(if self.is_v1beta1 { "apiServerFixedIP" } else { "apiServer.fixedIP" }, Node::text)
    }

    pub(super) fn no_floating_address(&self) -> Field<bool> {
        self.is_off("disableAPIServerFloatingIP", "apiServer.enableFloatingIP")
    }

    pub(super) fn no_external_network(&self) -> Field<bool> {
        self.is_off("disableExternalNetwork", "enableExternalNetwork")
    }

    pub(super) fn no_port_security(&self) -> Field<bool> {
        self.is_off("disablePortSecurity", "managedNetwork.enablePortSecurity")
    }

    fn is_off(&self, disable: &'static str, enable: &'static str) -> Field<bool> {
        is_off(&self.fields, self.is_v1beta1, disable, enable)
    }
}

/// A switch that v1beta1 spells with `disable`, and v1beta2 with `enable`.
pub(super) fn is_off(node: &Node<'_>, is_v1beta1: bool, disable: &'static str, enable: &'static str) -> Field<bool> {
    let switch = node.at(if is_v1beta1 { disable } else { enable }, Node::flag);
    Field { value: switch.value.map(|value| value == is_v1beta1), path: switch.path }
}
