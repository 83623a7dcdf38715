//! How the control planes of the distributions replace their machines.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Kind;

use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [ONLY_MACHINE_DELETED_FIRST];

pub(super) fn judges(kind: Kind) -> bool {
    matches!(kind.name, "RKE2ControlPlane" | "TalosControlPlane" | "CK8sControlPlane")
}

const ONLY_MACHINE_DELETED_FIRST: Rule<Resource> = Rule {
    name: "only-machine-deleted-first",
    actions: Actions::WARN,
    about: "An RKE2, Talos or Canonical control plane has one replica and a `maxSurge` of 0, so a rollout has to remove its \
            only machine first. It then stalls, or loses etcd. kubeadm's webhook refuses this, and theirs do not. A \
            cluster that is upgraded in place never gets there, so this only warns.",
    source: "https://github.com/suse-edge/suse-edge.github.io/pull/1229",
    check: only_machine_deleted_first,
};

fn only_machine_deleted_first(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    let (strategy, replicas) = (fields.child("rolloutStrategy"), fields.integer("replicas"));
    let surge = strategy.child("rollingUpdate").text_or_integer("maxSurge");
    if surge.value.as_deref() == Some("0")
        && replicas.value.unwrap_or(1) == 1
        && strategy.text("type").text() != "OnDelete"
    {
        let message = "a rollout cannot add a machine before it removes the only one; write 1, or run three replicas";
        findings.add(&surge.path, message).also_at(&replicas.path);
    }
}
