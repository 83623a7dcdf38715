//! `dataSecretName` against `configRef`.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{MachineGroup, Reference, Role, quote};

pub(crate) const RULES: [Rule<Change>; 4] =
    [STALE_DATA_SECRET, DATA_SECRET_MISMATCH, ORPHANED_DATA_SECRET, PINNED_DATA_SECRET];

/// Machines as they will be, and as they were.
pub(crate) struct Change<'a> {
    new: MachineGroup<'a>,
    old: Option<MachineGroup<'a>>,
}

impl Subject for Change<'static> {
    type View<'a> = Change<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Change<'a>> {
        MachineGroup::of(context.object).map(|new| Change { new, old: context.old.and_then(MachineGroup::of) })
    }
}

impl Change<'_> {
    fn is_pool(&self) -> bool {
        self.new.role() == Role::MachinePool
    }

    fn keeps_name(&self) -> bool {
        let name = self.new.data_secret_name.value;
        name.is_some() && self.old.as_ref().is_some_and(|old| old.data_secret_name.value == name)
    }

    fn old_config(&self) -> Option<&Reference<'_>> {
        self.old.as_ref()?.config_ref.as_ref()
    }

    fn keeps_config(&self, config: &Reference<'_>) -> bool {
        self.old_config().is_some_and(|old| old.has_same_referent(config))
    }

    /// Only the kubeadm provider promises to name the Secret after the config.
    fn is_kubeadm_secret_of(&self, config: &Reference<'_>) -> Option<bool> {
        let name = self.new.data_secret_name.value?;
        is_kubeadm(config, Role::BootstrapConfig).then_some(name == config.name)
    }

    fn is_stale(&self, config: &Reference<'_>) -> bool {
        self.keeps_name() && !self.keeps_config(config) && self.is_kubeadm_secret_of(config) != Some(true)
    }
}

fn is_kubeadm(reference: &Reference<'_>, role: Role) -> bool {
    reference.known_kind().is_some_and(|kind| kind.is_kubeadm() && kind.role == role)
}

const STALE_DATA_SECRET: Rule<Change> = Rule {
    name: "stale-data-secret",
    actions: Actions::FIX,
    about: "An update points a MachinePool at another bootstrap config but keeps the old `dataSecretName`. The \
            fix removes the name. A config's identity is its group, kind and name; a new API version is no \
            change.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/6563",
    check: stale_data_secret,
};

fn stale_data_secret(change: &Change<'_>, findings: &mut Findings) {
    let Some(config) = &change.new.config_ref else { return };
    if !change.is_pool() || !change.is_stale(config) {
        return;
    }
    const FAULT: &str = "configRef has changed, but dataSecretName still gives new nodes the old config's data";
    const FIXED: &str = "this field was removed, because configRef has changed";
    let (advice, after_fix) = if change.new.object.is_set_only_by_cluster_api("dataSecretName") {
        ("remove it with kubectl edit", "Cluster API will fill in the new name")
    } else {
        ("remove it", "if your manifest sets dataSecretName, take it out, or the next apply puts it back")
    };
    findings
        .add(&change.new.data_secret_name.path, format!("{FAULT}; {advice}"))
        .fix_by_removing(format!("{FIXED}; {after_fix}"));
}

const DATA_SECRET_MISMATCH: Rule<Change> = Rule {
    name: "data-secret-mismatch",
    actions: Actions::WARN,
    about: "A MachinePool's `dataSecretName` is not the name of its KubeadmConfig. That config's Secret always \
            has its name. This is how a GitOps tool that writes the old name back shows itself.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/bootstrap/kubeadm/reconcilers/kubeadmconfig/kubeadmconfig_controller.go",
    check: data_secret_mismatch,
};

fn data_secret_mismatch(change: &Change<'_>, findings: &mut Findings) {
    let Some(config) = &change.new.config_ref else { return };
    let is_untouched = change.keeps_name() && change.keeps_config(config);
    if change.is_pool()
        && change.is_kubeadm_secret_of(config) == Some(false)
        && !is_untouched
        && !change.is_stale(config)
    {
        let name = &change.new.data_secret_name;
        let message = format!(
            "this is not the Secret of KubeadmConfig {}, so nodes do not get that config; \
             remove it and let Cluster API fill it in",
            quote(config.name)
        );
        findings.add(&name.path, message).subject(name.text());
    }
}

const ORPHANED_DATA_SECRET: Rule<Change> = Rule {
    name: "orphaned-data-secret",
    actions: Actions::WARN,
    about: "An update removes a MachinePool's KubeadmConfig reference but keeps the Secret that it generated.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/bootstrap/kubeadm/reconcilers/kubeadmconfig/kubeadmconfig_controller.go",
    check: orphaned_data_secret,
};

fn orphaned_data_secret(change: &Change<'_>, findings: &mut Findings) {
    let had_kubeadm_config = change.old_config().is_some_and(|old| is_kubeadm(old, Role::BootstrapConfig));
    if change.is_pool() && change.new.config_ref.is_none() && had_kubeadm_config && change.keeps_name() {
        findings.add(
            &change.new.data_secret_name.path,
            "this Secret and its join token last only as long as the old KubeadmConfig; keep configRef, or name a \
             Secret of your own",
        );
    }
}

const PINNED_DATA_SECRET: Rule<Change> = Rule {
    name: "pinned-data-secret",
    actions: Actions::WARN,
    about: "A MachineDeployment or MachineSet sets `dataSecretName` beside a KubeadmConfigTemplate.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/reconcilers/machineset/machineset_controller.go",
    check: pinned_data_secret,
};

fn pinned_data_secret(change: &Change<'_>, findings: &mut Findings) {
    let has_template = change.new.config_ref.as_ref().is_some_and(|config| is_kubeadm(config, Role::BootstrapTemplate));
    if !change.is_pool() && has_template && change.new.data_secret_name.value.is_some() {
        findings.add(
            &change.new.data_secret_name.path,
            "every Machine inherits this dataSecretName, so the KubeadmConfigTemplate is never rendered; remove it",
        );
    }
}
