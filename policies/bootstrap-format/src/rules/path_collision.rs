//! Paths that an Ignition config writes twice. Flatcar finds that out at boot, when it translates the config.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::{IGNITION_KUBEADM_FILE, certificate_files};
use capi_model::{Path, quote};
use capi_yaml::Node;

use super::disks::mount_unit_name;
use super::sources::TRANSLATOR;
use crate::clc::{clean_path, dropins};
use crate::config::IgnitionConfig;
use crate::pasted;

const UNIT_FOLDER: &str = "/etc/systemd/system/";
const NETWORK_FOLDER: &str = "/etc/systemd/network/";

/// Where the user asked for a path.
enum Place<'c> {
    Files(&'c Path),
    Additional(&'c Node),
}

pub(super) const PATH_COLLISION: Rule<IgnitionConfig> = Rule {
    name: "path-collision",
    actions: Actions::DENY,
    about: "Under Ignition, one path is written twice, or lies below a link that the config makes. The files and \
            units that Cluster API generates count, and a filesystem that nothing defines is the root. \
            Repeating `kubeadm.service` to add a drop-in is fine.",
    source: TRANSLATOR,
    check: path_collision,
};

fn path_collision(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let filesystems = other_filesystems(config);
    let nodes = config.additional().storage_nodes().filter(|(_, node)| node.text("path").starts_with('/'));
    let nodes: Vec<_> = nodes.map(|(list, node)| (list, full_path(node, &filesystems), node)).collect();

    let links = nodes.iter().filter(|(list, ..)| *list == "links");
    let mut links: Vec<_> = links.map(|(_, path, node)| ([path, "/"].concat(), *node)).collect();
    links.sort_unstable_by(|first, second| first.0.cmp(&second.0));
    links.dedup_by(|inner, outer| inner.0.starts_with(&outer.0));
    let link_above = |path: &str| {
        let index = links.partition_point(|(link, _)| link.as_str() <= path).checked_sub(1)?;
        links.get(index).filter(|(link, _)| path.starts_with(link)).map(|(_, node)| *node)
    };

    let generated_files = generated_files(config);
    // Units are written in another way, which may follow a link.
    if let Some((path, link)) = generated_files.iter().find_map(|path| Some((path, link_above(path)?))) {
        let message =
            format!("Cluster API writes {} below this link, which stops the boot; remove the link", quote(path));
        config.additional().report(findings, link.span.start, &message).subject(link.text("path"));
    }
    let generated = generated_files.into_iter().map(|path| (path, "Cluster API")).chain(unit_files(config));
    let mut writers: BTreeMap<_, _> = generated.map(|(path, writer)| (Key::new(path), writer)).collect();

    let files = config.data.files.iter().filter(|file| file.path.text().starts_with('/'));
    let files = files.map(|file| (clean_path(file.path.text()), Place::Files(&file.path.path), "files"));
    let additional = nodes.into_iter().map(|(_, path, node)| (path, node)).chain(transpiled_files(config));
    for (path, place, writer) in
        files.chain(additional.map(|(path, node)| (path, Place::Additional(node), "additionalConfig")))
    {
        let message = match writers.insert(Key::new(path.clone()), writer) {
            Some(earlier) => format!("{earlier} writes {} too, which stops the boot; write it once", quote(&path)),
            None if link_above(&path).is_some() => format!(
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

/// The names of the filesystems that the config defines, apart from the root.
pub(super) fn other_filesystems<'c>(config: &'c IgnitionConfig<'_>) -> BTreeSet<Cow<'c, str>> {
    let labels = config.data.filesystems.iter().map(|filesystem| pasted::text(filesystem.label.text()));
    let names = config.additional().items(&["storage", "filesystems"]).map(|filesystem| filesystem.text("name").into());
    labels.chain(names).filter(|name| !matches!(&**name, "" | "root")).collect()
}

/// A node's path, after the name of its filesystem unless that is the root.
fn full_path<'c>(node: &'c Node, other_filesystems: &BTreeSet<Cow<'_, str>>) -> Cow<'c, str> {
    let (filesystem, path) = (node.text("filesystem"), clean_path(node.text("path")));
    if other_filesystems.contains(filesystem) { [filesystem, ":", &path].concat().into() } else { path }
}

/// Paths share long prefixes, so their lengths are compared first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<'c>(usize, Cow<'c, str>);

impl<'c> Key<'c> {
    fn new(path: Cow<'c, str>) -> Self {
        Self(path.len(), path)
    }
}

/// The files that Cluster API adds to those in `files`.
fn generated_files<'c>(config: &'c IgnitionConfig<'_>) -> Vec<Cow<'c, str>> {
    let data = &config.data;
    let mut paths: Vec<Cow<'_, str>> = vec!["/etc/kubeadm.sh".into(), IGNITION_KUBEADM_FILE.into()];
    let sudoers = data.users.iter().filter(|user| user.sudo.filled().is_some());
    paths.extend(sudoers.map(|user| ["/etc/sudoers.d/", user.name.text()].concat().into()));
    if data.users.iter().any(|user| user.lock_password.value == Some(false)) {
        paths.push("/etc/ssh/sshd_config".into());
    }
    if data.ntp.enabled.value.is_some() && !data.ntp.servers.is_empty() {
        paths.push("/etc/ntp.conf".into());
    }
    if config.is_control_plane {
        let certificates = certificate_files(config.bootstrap.object).into_iter().filter(|path| path.starts_with('/'));
        paths.extend(certificates.map(|path| clean_path(&path).into_owned().into()));
    }
    paths
}

/// The files that come of sections of `additionalConfig` other than `storage` and `systemd`.
fn transpiled_files<'c>(config: &'c IgnitionConfig<'_>) -> Vec<(Cow<'c, str>, &'c Node)> {
    let (additional, mut paths) = (config.additional(), Vec::new());
    for unit in additional.items(&["networkd", "units"]) {
        let name = unit.text("name");
        if !unit.text("contents").is_empty() {
            paths.push(([NETWORK_FOLDER, name].concat().into(), unit));
        }
        paths
            .extend(dropins(unit).map(|node| ([NETWORK_FOLDER, name, ".d/", node.text("name")].concat().into(), node)));
    }
    let sections =
        [("update", "group"), ("update", "server"), ("locksmith", "reboot_strategy"), ("locksmith", "window_start")];
    let section =
        sections.into_iter().find_map(|(name, key)| additional.get(&[name]).filter(|node| !node.text(key).is_empty()));
    paths.extend(section.map(|section| ("/etc/coreos/update.conf".into(), section)));
    paths
}

/// The files of systemd's units, each with its writer. Units of one name are merged, so they never collide.
fn unit_files<'c>(config: &'c IgnitionConfig<'_>) -> impl Iterator<Item = (Cow<'c, str>, &'static str)> {
    let mounts = config.data.mounts.iter().filter_map(|mount| Some(mount_unit_name(mount.get(1)?.text())));
    let generated = mounts.chain(["kubeadm.service".into()]).map(|name| (name, "Cluster API"));
    let has_contents = |node: &&Node| !node.text("contents").is_empty();
    let own = config.additional().items(&["systemd", "units"]).flat_map(move |unit| {
        let name = unit.text("name");
        let dropins = dropins(unit).filter(has_contents).map(move |dropin| [name, ".d/", dropin.text("name")].concat());
        dropins.chain(has_contents(&unit).then(|| name.to_owned()))
    });
    let units = generated.chain(own.map(|name| (name, "a unit in additionalConfig")));
    units.map(|(name, writer)| ([UNIT_FOLDER, &name].concat().into(), writer))
}
