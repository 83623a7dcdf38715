//! Files that a control plane's static pods cannot use.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::{Component, File, UserData};
use capi_model::{Text, quote};

use crate::setup::Setup;

const ADMIN_CONF: &str = "/etc/kubernetes/admin.conf";
const DEFAULT_CERTIFICATES_DIR: &str = "/etc/kubernetes/pki";
/// What kubeadm mounts into the API server beside the certificates, and what every container has.
const DEFAULT_MOUNTS: &[&str] = &[
    "/etc/ssl/certs",
    "/etc/pki",
    "/etc/ca-certificates",
    "/usr/share/ca-certificates",
    "/usr/local/share/ca-certificates",
    "/dev",
    "/proc",
];
/// How the names of the flags end that name a file to read.
const FILE_FLAG_ENDINGS: &[&str] = &["file", "-config", "-certificate-authority", "-client-certificate", "-client-key"];

pub(super) const KUBE_VIP_ADMIN_CONF: Rule<Setup> = Rule {
    name: "kube-vip-admin-conf",
    actions: Actions::WARN,
    about: "A new control plane at 1.29 or later gives kube-vip `admin.conf`, and nothing mentions \
            `super-admin.conf`. The former has no rights until kubeadm can reach the address that kube-vip is to \
            provide.",
    source: "https://github.com/kube-vip/kube-vip/issues/684",
    check: kube_vip_admin_conf,
};

fn kube_vip_admin_conf(setup: &Setup<'_>, findings: &mut Findings) {
    if !setup.context.is_new || setup.kubeadm.cluster.is_none() || !setup.is_from(29) {
        return;
    }
    let Some(data) = UserData::of(setup.context.object) else { return };
    let mut manifests =
        data.files.iter().filter_map(File::plain_content).filter(|content| gives_kube_vip_admin_conf(content.text()));
    if let Some(manifest) = manifests.next()
        && !data.all_texts().any(|text| text.contains("super-admin.conf"))
    {
        let message = "from 1.29, admin.conf gives kube-vip no rights during kubeadm init, which then hangs; \
            mount super-admin.conf on the first machine";
        let at = admin_conf_on_host(manifest.text()).unwrap_or_default();
        setup.report(findings, &manifest.path, "", message.into()).token_at(manifest.text(), at..at + ADMIN_CONF.len());
    }
}

fn gives_kube_vip_admin_conf(manifest: &str) -> bool {
    manifest.contains("kube-vip") && admin_conf_on_host(manifest).is_some()
}

/// A host path's key is `path`, and the container's side is `mountPath`.
fn admin_conf_on_host(manifest: &str) -> Option<usize> {
    let is_host_path = |before: &str| before.trim_end_matches([' ', ':', '"', '\'']).ends_with("path");
    manifest.match_indices(ADMIN_CONF).map(|(at, _)| at).find(|at| manifest.get(..*at).is_some_and(is_host_path))
}

pub(super) const UNMOUNTED_FILE: Rule<Setup> = Rule {
    name: "unmounted-file",
    actions: Actions::WARN,
    about: "An API server argument, or the scheduler's `config`, names a file that no default mount or \
            `extraVolumes` entry covers. It passes if there are kubeadm `patches`, which may add the mount.",
    source: "https://github.com/kubernetes/kubeadm/issues/640",
    check: unmounted_file,
};

fn unmounted_file(setup: &Setup<'_>, findings: &mut Findings) {
    let Some(cluster) = &setup.kubeadm.cluster else { return };
    if setup.kubeadm.nodes.iter().any(|node| node.patches_directory.filled().is_some()) {
        return;
    }
    let certificates = cluster.certificates_dir.filled().unwrap_or(DEFAULT_CERTIFICATES_DIR);
    for program in &cluster.components {
        let component = program.component;
        let names_file = |name: &str| match component {
            // kubeadm mounts an external etcd's certificates wherever they are.
            Component::ApiServer => {
                FILE_FLAG_ENDINGS.iter().any(|ending| name.ends_with(ending)) && !name.starts_with("etcd-")
            }
            _ => component == Component::Scheduler && name == "config",
        };
        let mut args = program.args.iter().filter(|arg| arg.value.starts_with('/') && names_file(arg.name)).peekable();
        if args.peek().is_none() {
            continue;
        }
        let defaults =
            DEFAULT_MOUNTS.iter().copied().chain([certificates]).filter(|_| component == Component::ApiServer);
        let mounts = defaults.chain(program.mount_paths.iter().filter_map(Text::filled));
        let mounts: std::collections::BTreeSet<_> = mounts.map(|mount| mount.trim_end_matches('/')).collect();
        let is_mounted = |file: &str| {
            mounts.contains(file)
                || file.match_indices('/').any(|(at, _)| file.get(..at).is_some_and(|folder| mounts.contains(folder)))
        };
        for arg in args.filter(|arg| !is_mounted(arg.value)) {
            findings
                .add(
                    &arg.path,
                    format!(
                        "{component} runs in a pod that cannot see {}, and exits; mount it with extraVolumes",
                        quote(arg.value)
                    ),
                )
                .subject(arg.name);
        }
    }
}
