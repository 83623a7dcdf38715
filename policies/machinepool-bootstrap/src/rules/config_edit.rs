//! Edits to the KubeadmConfig of a pool.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Object, Role, kubeadm};

pub(crate) const RULES: [Rule<Edit>; 1] = [POOL_CONFIG_EDITED];

/// An update of a KubeadmConfig that a pool has been given.
pub(crate) struct Edit<'a> {
    old: &'a Object<'a>,
    new: &'a Object<'a>,
}

impl Subject for Edit<'static> {
    type View<'a> = Edit<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Edit<'a>> {
        let new = context.object;
        let old = context.old.filter(|_| new.kind.is_kubeadm())?;
        let is_rendered = kubeadm::is_rendered(old) || kubeadm::is_rendered(new);
        // A manifest has no owner and no status, but one in the earlier revision has presumably been applied.
        let is_applied_manifest = !old.has_status() && !old.metadata().is_stored();
        let is_in_use = match new.metadata().owner(Role::MachinePool) {
            Some(_) => is_rendered,
            None => (is_rendered || is_applied_manifest) && context.is_known_to_be_used_by(Role::MachinePool),
        };
        is_in_use.then_some(Edit { old, new })
    }
}

const POOL_CONFIG_EDITED: Rule<Edit> = Rule {
    name: "pool-config-edited",
    actions: Actions::WARN,
    about: "A MachinePool's KubeadmConfig is edited after it was rendered, which replaces no node. Join token \
            rotation and defaults do not count, and a ClusterClass's own edits are never denied.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/8858",
    check: pool_config_edited,
};

fn pool_config_edited(&Edit { old, new }: &Edit<'_>, findings: &mut Findings) {
    if !kubeadm::is_edited(old, new) {
        return;
    }
    let remedy = if new.metadata().is_topology_owned() {
        "give the pool another name in the Cluster's topology, or replace its machines yourself"
    } else {
        "create a new KubeadmConfig and change the pool's configRef"
    };
    let message = format!(
        "the pool's running nodes keep the old config, and only new ones get this edit; to replace them, {remedy}"
    );
    findings.add(&new.spec_path(), message);
}
