//! Refuses what Ignition, or cloud-init, cannot render or boot.

mod clc;
mod config;
mod embedded;
mod jinja;
mod rules;

use capi_engine::Policy;
use capi_model::rke2;

/// The policy.
pub static POLICY: Policy = Policy {
    name: "bootstrap-format",
    summary: "Refuses bootstrap configs that Ignition or cloud-init cannot render or boot.",
    rule_sets: &[&rules::IGNITION, &rules::ANY_FORMAT, &rules::format::RULES, &rules::rke2::RULES],
    judges: |kind| kind.is_kubeadm() || rke2::Agent::fits(kind),
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);
