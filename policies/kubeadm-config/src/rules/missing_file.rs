//! Files that a program is told to read, and that nothing puts on the node.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component::{self, ApiServer, Kubelet, Scheduler};
use capi_model::{budget, quote_id};

use super::volumes::own_mounts;
use crate::own::{KUBELET_FILE, OwnConfig, below, is_placeholder, is_plain_path};

/// The flags whose files say how one site wants its cluster, so that neither kubeadm nor a stock image has them.
pub(super) const SITE_FILE_FLAGS: [(Component, &[&str]); 3] = [
    (
        ApiServer,
        &[
            "admission-control-config-file",
            "audit-policy-file",
            "audit-webhook-config-file",
            "authentication-config",
            "authentication-token-webhook-config-file",
            "authorization-config",
            "authorization-webhook-config-file",
            "egress-selector-config-file",
            "encryption-provider-config",
            "token-auth-file",
            "tracing-config-file",
        ],
    ),
    (Scheduler, &["config"]),
    (Kubelet, &["config"]),
];

pub(super) const MISSING_FILE: Rule<OwnConfig> = Rule {
    name: "missing-file",
    actions: Actions::WARN,
    about: "A flag names a file, such as an audit policy, or `patches` names a directory, and nothing in the config \
            writes or mentions it. A path in a static pod is followed through `extraVolumes` to the host. If your \
            image has the file, exempt the config.",
    source: "https://kubernetes.io/docs/tasks/debug/debug-cluster/audit/",
    check: missing_file,
};

fn missing_file(config: &OwnConfig<'_>, findings: &mut Findings) {
    let kubeadm = &config.setup.kubeadm;
    let may_be_made = |path: &str| {
        let scripts = config.scripts();
        !is_plain_path(path)
            // An unknown format, such as Bottlerocket's, may move files.
            || config.bootstrap.format().is_none()
            || config.may_be_completed()
            || scripts.has_unseen_script
            || scripts.name_file(path)
            || config.files.iter().any(|file| is_placeholder(file.path.text()))
    };
    for program in kubeadm.components() {
        let flags = SITE_FILE_FLAGS.iter().filter(|(component, _)| *component == program.component);
        for arg in flags.flat_map(|(_, flags)| *flags).filter_map(|flag| program.arg(flag)) {
            let Some(host) = host_path(config, program.component, arg.value) else { continue };
            let is_written = config.files.iter().any(|file| is_same_path(file.path.text(), &host));
            if !is_written && host != KUBELET_FILE && !may_be_made(&host) {
                let (host, component) = (quote_id(&host), program.component);
                let message = format!("nothing in this config writes {host}, so {component} exits; add it to files");
                findings.add(&arg.path, message).subject(arg.name);
            }
        }
    }
    for directory in kubeadm.nodes.iter().map(|node| &node.patches_directory) {
        let Some(folder) = directory.filled().filter(|_| config.reads_patches()) else { continue };
        if !config.files.iter().any(|file| below(folder, file.path.text()).is_some()) && !may_be_made(folder) {
            let message = format!(
                "nothing in this config makes the folder {}, so kubeadm stops; \
                 add a patch to files, or remove the field",
                quote_id(folder)
            );
            findings.add(&directory.path, message);
        }
    }
}

/// Where on the host a program's file is. `unmounted-file` reports one that no volume covers.
pub(super) fn host_path(config: &OwnConfig<'_>, component: Component, path: &str) -> Option<String> {
    if component == Kubelet {
        return path.starts_with('/').then(|| path.into());
    }
    let volumes = config.setup.kubeadm.volumes(component);
    let extra = volumes.iter().map(|volume| (volume.mount_path.text(), volume.host_path.text()));
    let own = own_mounts(config, component).into_iter().map(|(_, path)| (path, path));
    let covering = own.chain(extra).filter(|(mount, _)| *mount == path || below(mount, path).is_some());
    let (mount, host) = covering.max_by_key(|(mount, _)| mount.len())?;
    Some(below(mount, path).map_or(host.into(), |rest| format!("{}/{rest}", host.trim_end_matches('/'))))
}

pub(super) fn is_same_path(one: &str, other: &str) -> bool {
    let is_step = |part: &&str| !matches!(*part, "" | ".");
    budget::pay_if_long(one)
        && budget::pay_if_long(other)
        && one.split('/').filter(is_step).eq(other.split('/').filter(is_step))
}
