//! How k0s is downloaded and installed on a machine.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Role, quote};

use super::{cluster_config, installation};
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 3] = [FOREIGN_ARGUMENT, VERSION_SPELLING, SINGLE_CONTROLLER];

/// The flags that only `k0s install controller` has.
const OF_CONTROLLERS: [&str; 8] = [
    "disable-components",
    "enable-dynamic-config",
    "enable-k0s-cloud-provider",
    "enable-metrics-scraper",
    "enable-worker",
    "kube-controller-manager-extra-args",
    "no-taints",
    "single",
];

/// Flags of the kubelet that k0s lacks, and what to write for each.
const OF_KUBELETS: [(&str, &str); 7] = [
    ("cloud-provider", "write --enable-cloud-provider"),
    ("hostname-override", IN_EXTRA_ARGS),
    ("max-pods", IN_EXTRA_ARGS),
    ("node-ip", IN_EXTRA_ARGS),
    ("node-labels", "write --labels"),
    ("provider-id", IN_EXTRA_ARGS),
    ("register-with-taints", "write --taints"),
];
const IN_EXTRA_ARGS: &str = "put it inside --kubelet-extra-args";

const FOREIGN_ARGUMENT: Rule<Resource> = Rule {
    name: "k0s-foreign-argument",
    actions: Actions::DENY,
    about: "`args` has a flag that `k0s install` does not know, so k0s is never installed. That is a flag of the kubelet, \
            or on a worker one of the controller. It only warns where an earlier item leaves a quote open, since the items \
            are joined into one command.",
    source: "https://github.com/k0sproject/k0s/blob/dff90cee9a/pkg/config/cli.go",
    check: foreign_argument,
};

fn foreign_argument(config: &Resource<'_>, findings: &mut Findings) {
    let object = config.context.object;
    let mut may_be_quoted = false;
    for argument in installation(object).texts("args").iter() {
        let name =
            argument.text().strip_prefix("--").and_then(|flag| flag.split(['=', ' ']).next()).unwrap_or_default();
        let remedy = match OF_KUBELETS.iter().find(|(flag, _)| *flag == name) {
            Some((_, remedy)) => Some(*remedy),
            None => (object.kind.role != Role::ControlPlane && OF_CONTROLLERS.contains(&name))
                .then_some("remove it, since it is for controllers"),
        };
        if let Some(remedy) = remedy {
            let message = format!("k0s install has no flag --{name} here, and fails; {remedy}");
            findings.add(&argument.path, message).subject(name).only_warn_if(may_be_quoted);
        }
        may_be_quoted |=
            argument.text().matches(['"', '\'']).count() % 2 == 1 || argument.text() == "--kubelet-extra-args";
    }
}

const VERSION_SPELLING: Rule<Resource> = Rule {
    name: "k0s-version-spelling",
    actions: Actions::DENY,
    about: "The version of k0s machines has `-k0s.`, as an image's tag does, where a release has `+k0s.`. A control plane \
            then downloads a release that does not exist, and the webhook refuses each config that is made from a worker's \
            template. A hosted control plane runs the image, and passes, as does one that brings its own k0s.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/internal/controller/bootstrap/controlplane_bootstrap_controller.go",
    check: version_spelling,
};

fn version_spelling(config: &Resource<'_>, findings: &mut Findings) {
    let (object, version) = (config.context.object, config.fields.text("version"));
    let installation = installation(object);
    let brings_own =
        installation.flag("preInstalledK0s").is_true() || installation.text("downloadURL").filled().is_some();
    if version.text().contains("-k0s.") && !brings_own {
        let right = version.text().replacen("-k0s.", "+k0s.", 1);
        let message = format!("k0s has no release of this name, so no machine comes up; write {}", quote(&right));
        // The controller mends the spelling in a config that its webhook has let through.
        findings.add(&version.path, message).only_warn_if(object.kind.role != Role::ControlPlane);
    }
}

const SINGLE_CONTROLLER: Rule<Resource> = Rule {
    name: "k0s-single-controller",
    actions: Actions::WARN,
    about: "A k0s control plane has several replicas, and is set up so that no controller can join the first. That is \
            `--single`, or `kine` storage without a `dataSource`, which is a SQLite file. A file or command may change \
            the storage, so this only warns.",
    source: "https://github.com/k0sproject/k0s/blob/dff90cee9a/pkg/config/cli.go",
    check: single_controller,
};

fn single_controller(config: &Resource<'_>, findings: &mut Findings) {
    let (object, replicas) = (config.context.object, config.fields.integer("replicas"));
    if replicas.value.is_none_or(|replicas| replicas < 2) {
        return;
    }
    let arguments = installation(object).texts("args");
    if let Some(single) = arguments.iter().find(|argument| matches!(argument.text(), "--single" | "--single=true")) {
        let message = "no controller can join one that runs with --single; write --enable-worker, or keep one replica";
        findings.add(&single.path, message).also_at(&replicas.path);
    }
    let storage = cluster_config(object).child("storage");
    let (kind, source) = (storage.text("type"), storage.child("kine").has("dataSource"));
    if kind.text() == "kine" && !source.is_true() {
        let message = "no controller can join one that keeps its data in SQLite; use etcd, or give kine a dataSource";
        findings.add(&kind.path, message).also_at(&replicas.path);
    }
}
