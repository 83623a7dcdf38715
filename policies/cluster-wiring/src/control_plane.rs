//! What a look-up brings of a KubeadmControlPlane.

use capi_engine::Context;
use capi_model::kubeadm::{self, Arg};
use capi_model::{Bootstrap, Cluster, Field, Object};

pub(crate) struct KubeadmControlPlane<'a> {
    pub(crate) network: kubeadm::Network<'a>,
    pub(crate) replicas: Field<i64>,
    /// Those of the first machine, and then those of the later ones.
    pub(crate) kubelet_flags: Vec<Arg<'a>>,
}

impl<'a> KubeadmControlPlane<'a> {
    pub(crate) fn of(object: &'a Object<'a>) -> Option<Self> {
        Some(Self {
            network: kubeadm::Network::of(object)?,
            replicas: object.fields().integer("replicas"),
            kubelet_flags: Bootstrap::of(object)?.kubelet_flags().concat(),
        })
    }

    /// The control plane of a Cluster, if it is kubeadm's and can be read.
    pub(crate) fn of_cluster(context: &Context<'a>, cluster: &Cluster<'_>) -> Option<Self> {
        Self::of(context.follow(cluster.control_plane_ref.as_ref().filter(|reference| reference.is_kubeadm())?)?)
    }

    /// One of the controller manager's arguments.
    pub(crate) fn manager_arg(&self, name: &str) -> Option<&Arg<'a>> {
        self.network.controller_manager_args.iter().rfind(|arg| arg.name == name)
    }

    /// Whether the controller manager may have been told to give nodes no share of the pod range.
    pub(crate) fn may_allocate_nothing(&self) -> bool {
        self.manager_arg("allocate-node-cidrs").is_some_and(|arg| arg.value != "true")
            || self.manager_arg("controllers").is_some_and(|arg| arg.value.contains("ipam"))
    }
}
