//! One name or address that several machines would share.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Path;
use capi_model::kubeadm::{Component, Stage};

use crate::own::{OwnConfig, is_placeholder, looks_like_stub};
use crate::syntax::parse_address;

/// The flags in which each etcd member has to differ from the others.
const MEMBER_FLAGS: [&str; 4] = ["name", "initial-advertise-peer-urls", "initial-cluster", "advertise-client-urls"];

pub(super) const SHARED_NODE_IDENTITY: Rule<OwnConfig> = Rule {
    name: "shared-node-identity",
    actions: Actions::WARN,
    about: "Several machines get one fixed node name or address, so only one of them can join. This covers \
            `joinConfiguration`'s `name` and `advertiseAddress`, the kubelet's `hostname-override` and `node-ip`, and \
            etcd's name and advertised URLs. Even Jinja does not help in etcd's flags, since later machines take them \
            from the first. It passes with one replica, with `0.0.0.0` or `::`, and where a script may edit the value.",
    source: "https://github.com/kubernetes/kubeadm/issues/1468",
    check: shared_node_identity,
};

fn shared_node_identity(config: &OwnConfig<'_>, findings: &mut Findings) {
    let is_name = |text: &str| !text.is_empty() && !is_placeholder(text) && !looks_like_stub(text);
    let is_address = |list: &str| list.split(',').filter_map(parse_address).any(|address| !address.is_unspecified());
    let mut shared: Vec<(&Path, &str)> = Vec::new();
    let nodes = config.setup.kubeadm.nodes.iter().zip(&config.nodes);
    for (node, values) in nodes.filter(|(node, _)| node.stage == Stage::Join) {
        let (name, address) = (&node.name, &values.advertise_address);
        shared.extend(is_name(name.text()).then_some((&name.path, "node name")));
        shared.extend(is_address(address.text()).then_some((&address.path, "address")));
        let flag = |name, is_fixed: &dyn Fn(&str) -> bool| node.kubelet.arg(name).filter(|arg| is_fixed(arg.value));
        shared.extend(flag("hostname-override", &is_name).map(|arg| (&arg.path, "node name")));
        shared.extend(flag("node-ip", &is_address).map(|arg| (&arg.path, "address")));
    }
    if !config.has_patches() {
        let flags = MEMBER_FLAGS.iter().filter_map(|name| config.arg(Component::Etcd, name));
        let is_for_any_host = |urls: &str| urls.contains("//0.0.0.0") || urls.contains("//[::]");
        shared.extend(flags.filter(|arg| !is_for_any_host(arg.value)).map(|arg| (&arg.path, "etcd identity")));
    }
    if shared.is_empty() || config.scripts().may_edit_kubeadm_file() || !config.has_several_machines() {
        return;
    }
    for (path, what) in shared {
        let message = format!("every machine gets this {what}, so only one can join; remove it, and each uses its own");
        findings.add(path, message).subject(what);
    }
}
