//! Refuses what Ignition, or cloud-init, cannot render or boot.

mod clc;
mod config;
mod embedded;
mod jinja;
mod pasted;
mod readback;
mod rules;
mod shell;

use capi_engine::Policy;
use capi_model::{Bootstrap, MachineGroup, Role};

/// The policy.
pub static POLICY: Policy = Policy {
    name: "bootstrap-format",
    summary: "Refuses bootstrap configs that Ignition or cloud-init cannot render or boot.",
    rule_sets: &[
        &rules::IGNITION,
        &rules::DELIVERY,
        &rules::ANY_FORMAT,
        &rules::format::RULES,
        &rules::rke2::RULES,
        &rules::shell_script::RULES,
    ],
    settings: &[jinja::INSTALLED_PROVIDERS],
    judges: Bootstrap::fits,
    looks_up: Some(|kind| match kind.role {
        Role::Machine | Role::MachineDeployment | Role::MachinePool => MachineGroup::masks(kind),
        _ => Vec::new(),
    }),
    ..Policy::DEFAULTS
};

#[cfg(feature = "module")]
capi_engine::export_policy!(POLICY);
