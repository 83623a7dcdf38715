//! Clears a MachinePool's stale `dataSecretName`, and warns of its near relations.

mod rules;

use capi_engine::Policy;
use capi_model::Role;

/// The policy.
pub static POLICY: Policy = Policy {
    name: "machinepool-bootstrap",
    summary: "Clears a MachinePool's stale dataSecretName when its bootstrap configRef changes.",
    rule_sets: &[&rules::secret_name::RULES, &rules::config_edit::RULES],
    judges: |kind| match kind.role {
        Role::MachinePool | Role::MachineDeployment | Role::MachineSet => true,
        role => role == Role::BootstrapConfig && kind.is_kubeadm(),
    },
    ..Policy::DEFAULTS
};

capi_engine::export_policy!(POLICY);
