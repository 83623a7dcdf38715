//! Paths that an Ignition config writes twice. Flatcar finds that out at boot, when it translates the config.

use std::borrow::Cow;
use std::collections::BTreeMap;

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::IGNITION_KUBEADM_FILE;
use capi_model::{Path, quote};
use capi_yaml::Node;

use super::disks::mount_unit_name;
use crate::clc::dropins;
use crate::config::IgnitionConfig;

const UNIT_FOLDER: &str = "/etc/systemd/system/";
/// Those that a control plane always gets. The CAs' keys may be kept outside the cluster.
const CERTIFICATE_FILES: [&str; 4] = ["ca.crt", "front-proxy-ca.crt", "sa.pub", "sa.key"];

/// Where the user asked for a path.
enum Place<'c> {
    Files(&'c Path),
    Additional(&'c Node),
}

pub(super) const PATH_COLLISION: Rule<IgnitionConfig> = Rule {
    name: "path-collision",
    actions: Actions::DENY,
    about: "Under Ignition, one path is written twice, or lies below a link that the config makes. The files and \
            units that Cluster API generates count. Repeating `kubeadm.service` to add a drop-in is fine.",
    source: "https://github.com/flatcar/ign-converter/blob/3c9f504/translate/v24tov31/v24tov31.go",
    check: path_collision,
};

fn path_collision(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let on_root = |node: &Node| matches!(node.text("filesystem"), "" | "root");
    let additional = || config.additional().storage_nodes().filter(|(_, node)| on_root(node));
    let files = config.data.files.iter().map(|file| (file.path.text(), Place::Files(&file.path.path), "files"));
    let written =
        files.chain(additional().map(|(_, node)| (node.text("path"), Place::Additional(node), "additionalConfig")));

    let mut links: Vec<_> =
        additional().filter(|(list, _)| *list == "links").map(|(_, link)| clean(link.text("path")) + "/").collect();
    links.sort_unstable();
    links.dedup_by(|inner, outer| inner.starts_with(&**outer));
    let mut writers: BTreeMap<_, _> = generated(config).map(|(path, writer)| (Key::new(path), writer)).collect();
    for (path, place, writer) in written.filter(|(path, ..)| path.starts_with('/')) {
        let path = clean(path);
        let link = links.partition_point(|link| *link <= path).checked_sub(1).and_then(|index| links.get(index));
        let is_below_link = link.is_some_and(|link| path.starts_with(&**link));
        let message = match writers.insert(Key::new(path.clone()), writer) {
            Some(earlier) => format!("{earlier} writes {} too, which stops the boot; write it once", quote(&path)),
            None if is_below_link => format!(
                "{} is below a link that the config makes, which stops the boot; use the link's target",
                quote(&path)
            ),
            None => continue,
        };
        match place {
            Place::Files(field) => findings.add(field, message),
            Place::Additional(node) => config.additional().report(findings, node.span.start, &message),
        }
        .subject(path);
    }
}

/// Paths share long prefixes, so their lengths are compared first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<'c>(usize, Cow<'c, str>);

impl<'c> Key<'c> {
    fn new(path: Cow<'c, str>) -> Self {
        Self(path.len(), path)
    }
}

/// The paths that come of other fields than `files` and `storage`, each with its writer.
fn generated<'c>(config: &'c IgnitionConfig<'_>) -> impl Iterator<Item = (Cow<'c, str>, &'static str)> {
    let data = &config.data;
    let mut paths: Vec<Cow<'_, str>> =
        vec!["/etc/kubeadm.sh".into(), IGNITION_KUBEADM_FILE.into(), "/etc/systemd/system/kubeadm.service".into()];
    let sudoers = data.users.iter().filter(|user| user.sudo.filled().is_some());
    paths.extend(sudoers.map(|user| ["/etc/sudoers.d/", user.name.text()].concat().into()));
    paths.extend(
        data.mounts
            .iter()
            .filter_map(|mount| Some([UNIT_FOLDER, &mount_unit_name(mount.get(1)?.text())].concat().into())),
    );
    if data.users.iter().any(|user| user.lock_password.value == Some(false)) {
        paths.push("/etc/ssh/sshd_config".into());
    }
    if data.ntp.enabled.value.is_some() && !data.ntp.servers.is_empty() {
        paths.push("/etc/ntp.conf".into());
    }
    if config.is_control_plane
        && config.kubeadm.cluster.as_ref().is_some_and(|cluster| cluster.certificates_dir.filled().is_none())
    {
        paths.extend(CERTIFICATE_FILES.map(|name| ["/etc/kubernetes/pki/", name].concat().into()));
    }

    let mut units = Vec::new();
    for unit in config.additional().items(&["systemd", "units"]) {
        let name = unit.text("name");
        units.extend(
            unit.get("contents").filter(|_| !unit.text("contents").is_empty()).map(|_| [UNIT_FOLDER, name].concat()),
        );
        let filled = dropins(unit).filter(|dropin| !dropin.text("contents").is_empty());
        units.extend(filled.map(|dropin| [UNIT_FOLDER, name, ".d/", dropin.text("name")].concat()));
    }
    let units = units.into_iter().map(|path| (path.into(), "a unit in additionalConfig"));
    paths.into_iter().map(|path| (path, "Cluster API")).chain(units)
}

/// An absolute path as Go's `path.Clean` gives it.
fn clean(path: &str) -> Cow<'_, str> {
    if !path.ends_with('/') && !path.as_bytes().array_windows().any(|pair| matches!(pair, b"//" | b"/.")) {
        return path.into();
    }
    let mut segments = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    format!("/{}", segments.join("/")).into()
}
