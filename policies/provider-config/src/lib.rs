//! Checks the settings of providers, for faults that their own CRDs and webhooks let through.

mod group;
mod neighbours;
mod resource;
mod subnets;

mod aws;
mod azure;
mod ck8s;
mod distributions;
mod gcp;
mod k0s;
mod kamaji;
mod managed;
mod oci;
mod ports;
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
static GROUPS: Groups = Groups(&[
    aws::GROUPS,
    azure::GROUPS,
    gcp::GROUPS,
    managed::GROUPS,
    oci::GROUPS,
    ports::GROUPS,
    vsphere::GROUPS,
    distributions::GROUPS,
    rke2::GROUPS,
    k0s::GROUPS,
    talos::GROUPS,
    kamaji::GROUPS,
    ck8s::GROUPS,
]);
