//! The volumes of a control plane's static pods.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component::{self, ApiServer, ControllerManager, Scheduler};
use capi_model::kubeadm::Volume;
use capi_model::{Text, quote};

use crate::own::{OwnConfig, Refusal};
use crate::syntax::is_dns_label;
use crate::syntax::same_word;

const PATH_TYPES: [&str; 8] =
    ["", "DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice"];

pub(super) const INVALID_VOLUME: Rule<OwnConfig> = Rule {
    name: "invalid-volume",
    actions: Actions::DENY_IN_PREVIEW,
    about: "An item of `extraVolumes` keeps the kubelet from starting the static pod. That is a bad name or \
            `pathType`, a `mountPath` that is taken, or a `pathType` that does not fit what the config writes there. \
            Two volumes of one name only warn, as does any volume if there are kubeadm patches.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.3/cmd/kubeadm/app/phases/controlplane/volumes.go",
    check: invalid_volume,
};

fn invalid_volume(config: &OwnConfig<'_>, findings: &mut Findings) {
    let kubeadm = &config.setup.kubeadm;
    let may_be_patched = kubeadm.nodes.iter().any(|node| node.patches_directory.filled().is_some());
    for component in [ApiServer, ControllerManager, Scheduler] {
        let volumes = kubeadm.volumes(component);
        if volumes.is_empty() {
            continue;
        }
        let written = written_files(config);
        let mut names = BTreeSet::new();
        let mut report = |field: &Text<'_>, message, is_in_doubt| {
            let meant =
                same_word(field.text(), &PATH_TYPES[1..]).filter(|_| field.path.outline().next() == Some("pathType"));
            config.refuse_for(findings, field, Refusal { message, subject: field.text(), is_in_doubt }, meant);
        };
        // kubeadm keeps volumes by name, so a later one replaces an earlier one, and one of its own.
        let (kept, replaced): (Vec<_>, Vec<_>) =
            volumes.iter().rev().partition(|volume| names.insert(volume.name.text()));
        for volume in replaced {
            let name = quote(volume.name.text());
            report(
                &volume.name,
                format!("a later volume is also named {name}, and replaces this one; rename it"),
                true,
            );
        }
        let own = own_mounts(config, component).into_iter().filter(|(name, _)| !names.contains(name));
        let mut mounts: BTreeSet<_> = own.map(|(_, path)| path).collect();
        for volume in kept.into_iter().rev() {
            let is_taken = !mounts.insert(volume.mount_path.text());
            if let Some((field, remedy)) = fault(volume, is_taken, &written) {
                report(
                    field,
                    format!("the kubelet cannot start {component} with this volume; {remedy}"),
                    may_be_patched,
                );
            }
        }
    }
}

/// The names and paths of the volumes that kubeadm gives a program on every host.
pub(super) fn own_mounts<'a>(config: &OwnConfig<'a>, component: Component) -> Vec<(&'static str, &'a str)> {
    let folder = config.setup.kubeadm.cluster.as_ref().and_then(|cluster| cluster.certificates_dir.filled());
    let certificates = [("k8s-certs", folder.unwrap_or("/etc/kubernetes/pki")), ("ca-certs", "/etc/ssl/certs")];
    match component {
        Scheduler => vec![("kubeconfig", "/etc/kubernetes/scheduler.conf")],
        ControllerManager => [&certificates[..], &[("kubeconfig", "/etc/kubernetes/controller-manager.conf")]].concat(),
        _ => certificates.into(),
    }
}

fn fault<'v, 'a>(volume: &'v Volume<'a>, is_taken: bool, written: &BTreeSet<&str>) -> Option<(&'v Text<'a>, String)> {
    let Volume { name, host_path, mount_path, path_type } = volume;
    let host = host_path.text();
    Some(if !is_dns_label(name.text()) {
        (name, format!("in place of {}, write a name of lower-case letters, digits and hyphens", quote(name.text())))
    } else if !PATH_TYPES.contains(&path_type.text()) {
        (path_type, "write the pathType as File, FileOrCreate, Directory or DirectoryOrCreate".into())
    } else if host.split('/').any(|part| part == "..") {
        (host_path, "write the hostPath without \"..\"".into())
    } else if is_taken {
        (mount_path, format!("another is mounted at {}, so remove this one", quote(mount_path.text())))
    } else if path_type.text().starts_with("Directory") && written.contains(host) {
        (path_type, format!("{} is a file of this config, so write File", quote(host)))
    } else if path_type.text().starts_with("File") && has_file_below(written, host) {
        (path_type, format!("{} is a folder with files of this config, so write Directory", quote(host)))
    } else {
        return None;
    })
}

fn written_files<'a>(config: &OwnConfig<'a>) -> BTreeSet<&'a str> {
    config.files.iter().map(|file| file.path.text()).collect()
}

fn has_file_below(written: &BTreeSet<&str>, folder: &str) -> bool {
    let prefix = format!("{}/", folder.trim_end_matches('/'));
    written.range(prefix.as_str()..).next().is_some_and(|path| path.starts_with(&prefix))
}
