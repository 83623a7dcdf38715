//! Checks the settings of providers, for faults that their own CRDs and webhooks let through.

mod addresses;
mod group;
mod neighbours;
mod quantity;
mod resource;
mod subnets;
mod unknown;

mod aws;
mod azure;
mod ck8s;
mod cloudstack;
mod distributions;
mod empty_bootstrap;
mod endpoint;
mod gcp;
mod hetzner;
mod instance_types;
mod k0s;
mod kamaji;
mod kubevirt;
mod machine;
mod managed;
mod metal3;
mod nutanix;
mod oci;
mod openstack;
mod ports;
mod proxmox;
mod rke2;
mod talos;
mod vsphere;

use capi_engine::Policy;

use crate::group::Groups;

/// The policy.
pub static POLICY: Policy = Policy {
    name: "provider-config",
    summary: "Refuses a provider's settings that its own webhook accepts, and with which no machine ever comes up.",
    rule_sets: &[&GROUPS],
    judges: |kind| GROUPS.judge(kind),
    looks_up: Some(|kind| GROUPS.masks(kind)),
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);

#[rustfmt::skip]
static GROUPS: Groups = Groups {
    by_infrastructure: &[
        ("aws", aws::GROUPS),
        ("azure", azure::GROUPS),
        ("cloudstack", cloudstack::GROUPS),
        ("gcp", gcp::GROUPS),
        ("hetzner", hetzner::GROUPS),
        ("kubevirt", kubevirt::GROUPS),
        ("metal3", metal3::GROUPS),
        ("nutanix", nutanix::GROUPS),
        ("oci", oci::GROUPS),
        ("openstack", openstack::GROUPS),
        ("proxmox", proxmox::GROUPS),
        ("vsphere", vsphere::GROUPS),
    ],
    others: &[
        ck8s::GROUPS,
        distributions::GROUPS,
        empty_bootstrap::GROUPS,
        endpoint::GROUPS,
        instance_types::GROUPS,
        k0s::GROUPS,
        kamaji::GROUPS,
        machine::GROUPS,
        managed::GROUPS,
        ports::GROUPS,
        rke2::GROUPS,
        talos::GROUPS,
    ],
};
