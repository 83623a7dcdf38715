//! Edits to the KubeadmConfig of a pool.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Object, Role, kubeadm};

const TOPOLOGY_LABEL: &str = "topology.cluster.x-k8s.io/owned";

pub(crate) const RULES: [Rule<Edit>; 1] = [POOL_CONFIG_EDITED];

/// An update of a KubeadmConfig that a pool owns.
pub(crate) struct Edit<'a> {
    old: &'a Object<'a>,
    new: &'a Object<'a>,
}

impl Subject for Edit<'static> {
    type View<'a> = Edit<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Edit<'a>> {
        let new = context.object;
        let is_pool_config = new.kind.is_kubeadm() && new.metadata().owner(Role::MachinePool).is_some();
        context.old.filter(|_| is_pool_config).map(|old| Edit { old, new })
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
    if (kubeadm::is_rendered(old) || kubeadm::is_rendered(new)) && kubeadm::is_edited(old, new) {
        findings
            .add(
                &new.spec_path(),
                "running nodes keep the old config and only new ones get this; to replace them, create a new \
                 KubeadmConfig and change the pool's configRef",
            )
            .only_warn_if(new.metadata().label(TOPOLOGY_LABEL).value.is_some());
    }
}
