//! What a kubeadm control plane says about its cluster's address ranges.

use super::Arg;
use crate::{Object, Text};

/// The fields of `clusterConfiguration` that bear on a Cluster's pod and service ranges.
pub struct Network<'a> {
    /// The controller manager's arguments, which size each node's share of the pod range.
    pub controller_manager_args: Vec<Arg<'a>>,
    /// `networking.podSubnet`, which only v1beta1 has. Up to Cluster API v1.10 it overrides the Cluster's pod ranges.
    pub pod_subnet: Text<'a>,
    /// `networking.serviceSubnet`, which does the same for the service ranges.
    pub service_subnet: Text<'a>,
}

impl<'a> Network<'a> {
    /// The view, if the object is of a kubeadm kind.
    pub fn of(object: &'a Object<'a>) -> Option<Self> {
        let cluster = super::config_spec(object)?.child("clusterConfiguration");
        let (manager, networking) = (cluster.child("controllerManager"), cluster.child("networking"));
        Some(Self {
            controller_manager_args: Arg::read_all(&manager, "extraArgs", object.is_v1beta1()),
            pod_subnet: networking.text("podSubnet"),
            service_subnet: networking.text("serviceSubnet"),
        })
    }
}
