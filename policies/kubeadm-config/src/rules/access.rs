//! Valid flags that cut off a path which kubeadm or Cluster API needs.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component::{self, ApiServer, ControllerManager, Etcd};

use super::etcd;
use crate::go_values::boolean;
use crate::own::OwnConfig;
use crate::syntax::parse_address;

/// A flag that replaces kubeadm's own, the test of a harmful value, and the message.
type Obstacle = (Component, &'static str, fn(&str) -> bool, &'static str);

const TO_ANY_JOIN: [Obstacle; 3] = [
    (
        ApiServer,
        "enable-bootstrap-token-auth",
        is_false,
        "the API server will refuse the token with which each node joins; remove this flag",
    ),
    (
        ApiServer,
        "authorization-mode",
        |modes| {
            let has_both = lists(modes, &["Node"]) && lists(modes, &["RBAC"]);
            !has_both && !lists(modes, &["AlwaysAllow", "Webhook", "ABAC"])
        },
        "this list replaces kubeadm's, and without both Node and RBAC the kubelets will be refused; write Node,RBAC",
    ),
    (
        ApiServer,
        "bind-address",
        is_loopback,
        "the API server will listen on loopback alone, where no other node can reach it; remove this flag",
    ),
];

/// These concern only nodes that find the cluster through `cluster-info`.
const TO_DISCOVERY: [Obstacle; 2] = [
    (
        ApiServer,
        "anonymous-auth",
        is_false,
        "kubeadm's health probes and joining nodes ask anonymously, and will be refused; remove this flag",
    ),
    (
        ControllerManager,
        "controllers",
        |names| !lists(names, &["bootstrapsigner", "bootstrap-signer-controller"]),
        "this list replaces kubeadm's, so nothing signs cluster-info and no node can join; add bootstrapsigner and \
         tokencleaner",
    ),
];

fn is_false(value: &str) -> bool {
    boolean(value) == Some(false)
}

fn is_loopback(value: &str) -> bool {
    parse_address(value).is_some_and(|address| address.is_loopback())
}

/// Whether a list has any of these items.
fn lists(list: &str, wanted: &[&str]) -> bool {
    list.split(',').any(|item| wanted.contains(&item))
}

pub(super) const BLOCKED_JOIN: Rule<OwnConfig> = Rule {
    name: "blocked-join",
    actions: Actions::WARN,
    about: "A control plane flag replaces one of kubeadm's own, so that no further node can join. These are \
            `anonymous-auth` or `enable-bootstrap-token-auth` set to false, an `authorization-mode` without `Node` or \
            `RBAC`, a loopback `bind-address`, and `controllers` without `bootstrapsigner`. The first and the last \
            pass with `discovery.file`, and any flag passes if a script or patch names it.",
    source: "https://github.com/kubernetes/kubeadm/issues/1105",
    check: blocked_join,
};

fn blocked_join(config: &OwnConfig<'_>, findings: &mut Findings) {
    let has_file = || config.spec().descend("joinConfiguration.discovery").is_filled("file").is_true();
    let obstacles = TO_ANY_JOIN.iter().map(|row| (row, false)).chain(TO_DISCOVERY.iter().map(|row| (row, true)));
    for ((component, name, is_harmful, message), is_to_discovery) in obstacles {
        if let Some(arg) = config.arg(*component, name).filter(|arg| is_harmful(arg.value) && config.is_final(arg))
            && !(is_to_discovery && has_file())
        {
            findings.add(&arg.path, *message).subject(*name);
        }
    }
}

pub(super) const UNREACHABLE_ETCD: Rule<OwnConfig> = Rule {
    name: "unreachable-etcd",
    actions: Actions::WARN,
    about: "Cluster API cannot reach etcd, and so neither scales nor upgrades the control plane. It forwards a port \
            through the API server and the kubelet to etcd's loopback address. That fails if etcd does not listen \
            there, if the kubelet listens on loopback alone or has no debugging handlers, and if the API server gets \
            `kubelet-certificate-authority` while the kubelet signs its own certificate. The last passes with one replica, \
            and if the config may give the kubelet another certificate. External etcd passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/controlplane/kubeadm/pkg/etcd_client_generator.go",
    check: unreachable_etcd,
};

fn unreachable_etcd(config: &OwnConfig<'_>, findings: &mut Findings) {
    if !capi_model::kubeadm::is_control_plane(config.bootstrap.object.kind) || etcd::local(config).is_none() {
        return;
    }
    let mut report = |arg: &capi_model::kubeadm::Arg<'_>, remedy: &str| {
        let message = format!("Cluster API will not reach etcd, so the control plane cannot scale or roll; {remedy}");
        findings.add(&arg.path, message).subject(arg.name);
    };
    let covers_loopback = |urls: &str| {
        ["127.0.0.1", "localhost", "0.0.0.0", "[::]", "[::1]"]
            .iter()
            .any(|host| urls.contains(&format!("//{host}:2379")))
    };
    if let Some(arg) = config.final_arg(Etcd, "listen-client-urls").filter(|arg| !covers_loopback(arg.value)) {
        report(arg, "add https://127.0.0.1:2379");
    }
    let kubelets = || config.setup.kubeadm.nodes.iter().map(|node| &node.kubelet);
    for kubelet in kubelets() {
        let no_handlers = kubelet.arg("enable-debugging-handlers").filter(|arg| is_false(arg.value));
        let on_loopback = kubelet.arg("address").filter(|arg| is_loopback(arg.value));
        no_handlers.into_iter().chain(on_loopback).for_each(|arg| report(arg, "remove this flag"));
    }
    if let Some(arg) = config.final_arg(ApiServer, "kubelet-certificate-authority") {
        let flags = ["rotate-server-certificates", "tls-cert-file", "config", "config-dir"];
        let words = ["serverTLSBootstrap", "tlsCertFile", "kubelet.crt", "rotate-server-certificates"];
        let may_have_certificate = kubelets().any(|kubelet| flags.iter().any(|flag| kubelet.arg(flag).is_some()))
            || words.iter().any(|word| config.scripts().mention(word))
            || config.has_patches()
            || config.scripts().has_unseen_script
            || config.may_be_completed();
        if !may_have_certificate && config.has_several_machines() {
            report(arg, "remove this flag, or have the kubelets' certificates signed");
        }
    }
}
