//! One descriptor for each provider. A new provider is a new file here, and its name in the two lists below.

mod descriptor;

mod aws;
mod azure;
mod byoh;
mod ck8s;
mod cloudstack;
pub(crate) mod core;
mod digitalocean;
mod docker;
mod gcp;
mod harvester;
mod hetzner;
mod ibmcloud;
pub(crate) mod index;
mod k0smotron;
mod k3s;
mod kamaji;
mod kubeadm;
mod kubevirt;
mod linode;
mod metal3;
mod microk8s;
mod nutanix;
mod oci;
mod openstack;
mod outscale;
mod packet;
mod proxmox;
mod rke2;
mod scaleway;
mod sidero;
mod talos;
mod tinkerbell;
mod vsphere;
mod vsphere_supervisor;
mod vultr;

pub use descriptor::Provider;
pub(crate) use descriptor::{Api, BootstrapLayout, FlagField, FlagLayout, KindFields, KubeletFlags, Spelling};

const CORE: &str = "cluster.x-k8s.io";
const BOOTSTRAP: &str = "bootstrap.cluster.x-k8s.io";
const CONTROL_PLANE: &str = "controlplane.cluster.x-k8s.io";
const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";

/// Cluster API's own kinds come first, since most requests are for those.
pub(crate) static PROVIDERS: &[&Provider] = &[
    &core::PROVIDER,
    &kubeadm::PROVIDER,
    &docker::PROVIDER,
    &rke2::PROVIDER,
    &talos::PROVIDER,
    &sidero::PROVIDER,
    &k3s::PROVIDER,
    &k0smotron::PROVIDER,
    &kamaji::PROVIDER,
    &microk8s::PROVIDER,
    &ck8s::PROVIDER,
    &aws::PROVIDER,
    &azure::PROVIDER,
    &byoh::PROVIDER,
    &cloudstack::PROVIDER,
    &digitalocean::PROVIDER,
    &gcp::PROVIDER,
    &harvester::PROVIDER,
    &hetzner::PROVIDER,
    &ibmcloud::PROVIDER,
    &kubevirt::PROVIDER,
    &linode::PROVIDER,
    &metal3::PROVIDER,
    &nutanix::PROVIDER,
    &oci::PROVIDER,
    &openstack::PROVIDER,
    &outscale::PROVIDER,
    &packet::PROVIDER,
    &proxmox::PROVIDER,
    &scaleway::PROVIDER,
    &tinkerbell::PROVIDER,
    &vsphere::PROVIDER,
    &vsphere_supervisor::PROVIDER,
    &vultr::PROVIDER,
];
