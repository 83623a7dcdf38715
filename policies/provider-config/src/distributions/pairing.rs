//! Which workers can join which control plane.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Reference, Role};

use crate::neighbours::Machines;

pub(super) const RULES: [Rule<Machines>; 1] = [WORKERS_OF_OTHER_DISTRIBUTION];

/// For each bootstrap provider, the control plane providers that its workers cannot join. Talos's workers are missing,
/// since they can be set up to join any.
const STRANGERS: [(&str, &[&str]); 5] = [
    ("kubeadm", &["rke2", "k3s", "k0smotron", "ck8s"]),
    ("rke2", &["kubeadm", "k3s", "k0smotron", "ck8s", "talos", "kamaji"]),
    ("k3s", &["kubeadm", "rke2", "k0smotron", "ck8s", "talos", "kamaji"]),
    ("k0smotron", &["kubeadm", "rke2", "k3s", "ck8s", "talos", "kamaji"]),
    ("ck8s", &["kubeadm", "rke2", "k3s", "k0smotron", "talos", "kamaji"]),
];

pub(super) fn judges(kind: Kind) -> bool {
    matches!(kind.role, Role::MachineDeployment | Role::MachinePool)
}

const WORKERS_OF_OTHER_DISTRIBUTION: Rule<Machines> = Rule {
    name: "workers-of-other-distribution",
    actions: Actions::WARN,
    about: "Workers have the bootstrap config of another distribution than their control plane's, so they cannot join it. \
            Each needs a token or a configuration that only its own control plane provides. kubeadm's workers pass under \
            Kamaji, Talos and managed control planes. You may provide what is missing yourself, so this only warns.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/tree/c8a3286/bootstrap/internal/controllers",
    check: workers_of_other_distribution,
};

fn workers_of_other_distribution(machines: &Machines<'_>, findings: &mut Findings) {
    let provider = |reference: &Reference<'_>| reference.known_kind().map_or("", Kind::provider);
    let Some(config) = machines.group.config_ref.as_ref().filter(|_| !machines.group.bypasses_config()) else { return };
    let Some((_, strangers)) = STRANGERS.iter().find(|(name, _)| *name == provider(config)) else { return };
    let Some(control_plane) = machines.cluster().and_then(|cluster| cluster.control_plane_ref) else { return };
    if strangers.contains(&provider(&control_plane)) {
        let message = format!(
            "workers made from this {} cannot join the {}; use the bootstrap config of the control plane's provider",
            config.kind, control_plane.kind
        );
        findings.add(&config.path, message).also_at(&control_plane.path);
    }
}
