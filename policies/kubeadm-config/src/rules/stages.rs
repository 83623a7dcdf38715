//! Settings that are in `initConfiguration` and not in `joinConfiguration`, or the reverse.

use std::collections::BTreeMap;

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::NodeSetup;
use capi_model::{Node, Path, quote};

use super::flags::MOST_FAULTS;
use crate::own::OwnConfig;

const CLOUD_PROVIDER: &str = "cloud-provider";

const NAME: &str = "nodeRegistration.name";

/// What a block sets for its node, by the name of the flag or field.
fn settings_of<'a>(node: &NodeSetup<'a>, block: &Node<'a>) -> BTreeMap<&'a str, Path> {
    let mut settings: BTreeMap<_, _> = node.kubelet.args.iter().map(|arg| (arg.name, arg.path.clone())).collect();
    for (name, field) in [(NAME, &node.name), ("patches.directory", &node.patches_directory)] {
        settings.extend(field.filled().map(|_| (name, field.path.clone())));
    }
    // An empty list counts, since it takes the control plane's own taint off.
    let taints = block.child("nodeRegistration").has("taints");
    settings.extend(taints.value.map(|_| ("nodeRegistration.taints", taints.path)));
    settings
}

pub(super) const INIT_JOIN_MISMATCH: Rule<OwnConfig> = Rule {
    name: "init-join-mismatch",
    actions: Actions::WARN,
    about: "A control plane has a kubelet flag, taints, patches or on AWS a node name in only one of `initConfiguration` and \
            `joinConfiguration`. Its first machine reads the former, and every other, in each rollout too, the \
            latter. Values may differ. It passes with one replica and only one of the blocks, and where a script \
            names the setting. What the first machine lacks does not count once it runs.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/6120",
    check: init_join_mismatch,
};

fn init_join_mismatch(config: &OwnConfig<'_>, findings: &mut Findings) {
    let [init, join] = config.setup.kubeadm.nodes.as_slice() else { return };
    let Some(template) = config.machine_template() else { return };
    let [init_block, join_block] = ["initConfiguration", "joinConfiguration"].map(|key| config.spec().child(key));
    let has_both = init_block.exists() && join_block.exists();
    if !has_both && !config.has_several_machines() {
        return;
    }
    let (mut first, mut later) = (settings_of(init, &init_block), settings_of(join, &join_block));
    // Elsewhere the host name, which is the default, is as good a node name as any.
    if template.known_kind().is_none_or(|kind| kind.provider() != "aws") {
        _ = (first.remove(NAME), later.remove(NAME));
    }
    let mut compare = |has: &BTreeMap<&str, Path>, lacks: &BTreeMap<&str, Path>, who: &str, block: &str| {
        // The policy provider-id judges a kubelet that has neither an ID nor a cloud controller to give it one.
        let is_judged_elsewhere =
            |name: &str| name == CLOUD_PROVIDER || (name == "provider-id" && !lacks.contains_key(CLOUD_PROVIDER));
        let missing = has.iter().filter(|(name, _)| !lacks.contains_key(*name) && !is_judged_elsewhere(name));
        for (name, path) in missing.take(MOST_FAULTS).filter(|(name, _)| !config.scripts().mention(name)) {
            findings.add(path, format!("{who} will lack {}; repeat it in {block}", quote(name))).subject(*name);
        }
    };
    compare(&first, &later, "every machine after the first", "joinConfiguration");
    if !config.setup.context.is_initialized_control_plane {
        compare(&later, &first, "the first machine", "initConfiguration");
    }
}

pub(super) const UNREAD_INIT_CONFIGURATION: Rule<OwnConfig> = Rule {
    name: "unread-init-configuration",
    actions: Actions::WARN,
    about: "A config for workers has a kubelet flag, a node name, taints or patches in `initConfiguration` alone, \
            which no worker reads. A block that only repeats `joinConfiguration` passes, and so does a config that no \
            machines are known to use.",
    source: "https://github.com/kubernetes-retired/cluster-api-bootstrap-provider-kubeadm/issues/213",
    check: unread_init_configuration,
};

fn unread_init_configuration(config: &OwnConfig<'_>, findings: &mut Findings) {
    let kubeadm = &config.setup.kubeadm;
    let (Some(init), [join]) = (&kubeadm.unused_init, kubeadm.nodes.as_slice()) else { return };
    let unread = settings_of(init, &config.spec().child("initConfiguration"));
    if unread.is_empty() || config.setup.context.users().is_empty() {
        return;
    }
    let read = settings_of(join, &config.spec().child("joinConfiguration"));
    for (name, path) in unread.iter().filter(|(name, _)| !read.contains_key(*name)).take(MOST_FAULTS) {
        let message =
            format!("workers never read this block, so they will lack {}; move it to joinConfiguration", quote(name));
        findings.add(path, message).subject(*name);
    }
}
