//! What renders, but is refused when Flatcar translates it to Ignition 3 at boot. Paths and users that are repeated
//! have rules of their own.

use std::borrow::Cow;
use std::collections::BTreeSet;

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::quote;
use capi_yaml::Node;

use crate::clc::{Faults, clean_path, dropins, integer, is_true, mappings, scalars, simplest_path, values};
use crate::config::IgnitionConfig;
use crate::pasted;
use crate::rules::sources::TRANSLATOR;

pub(crate) const REFUSED_AT_BOOT: Rule<IgnitionConfig> = Rule {
    name: "refused-at-boot",
    actions: Actions::DENY_IN_PREVIEW,
    about: "Under Ignition, the bootstrap data is rendered, but Flatcar refuses it at boot. It takes no disk, device, \
            partition label, drop-in, group or source twice, no partition without a number or a label, no \
            partitions that overlap, and no filesystem without `mount`. `diskSetup` and `users` count.",
    source: TRANSLATOR,
    check: refused_at_boot,
};

fn refused_at_boot(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let data = &config.data;
    for user in data.users.iter() {
        let mut groups = BTreeSet::new();
        let mut named = user.groups.text().split(", ").map(pasted::text).filter(|group| !group.is_empty());
        if let Some(group) = named.find(|group| !groups.insert(group.clone())) {
            findings.add(&user.groups.path, twice(&format!("the group {}", quote(&group)))).subject(user.name.text());
        }
    }
    let mut disks = BTreeSet::new();
    for device in data.partitions.iter().map(|partition| &partition.device) {
        if !disks.insert(pasted::text(device.text())) {
            findings.add(&device.path, twice("this disk")).subject(device.text());
        }
    }
    let devices = data.filesystems.iter().map(|filesystem| &filesystem.device);
    for device in devices.clone().chain(data.partitions.iter().map(|partition| &partition.device)) {
        if let Some(message) = unclean_device(&pasted::text(device.text())) {
            let clean = simplest_path(device.text()).filter(|_| pasted::text(device.text()) == device.text());
            let edit = clean.map(|clean| Edit::set(&device.path, clean));
            findings.add(&device.path, message).subject(device.text()).fix_in_files(edit);
        }
    }

    let faults = &mut config.additional().faults(findings);
    check_disks(disks, faults);
    check_filesystems(devices.map(|device| pasted::text(device.text())).collect(), faults);
    check_hard_links(faults);
    check_lists(faults);
}

fn check_disks<'c>(mut devices: BTreeSet<Cow<'c, str>>, faults: &mut Faults<'c, '_>) {
    for disk in faults.config.items(&["storage", "disks"]) {
        let device = disk.text("device");
        check_device(disk, &mut devices, faults);
        let labelled = mappings(disk, "partitions").filter(|partition| partition.get("label").is_some());
        check_unique(labelled.map(|partition| (partition, partition.text("label"))), "this label", device, faults);
        for partition in mappings(disk, "partitions") {
            if integer(partition, "number").unwrap_or_default() == 0 && partition.get("label").is_none() {
                faults.add(partition, device, "a partition with neither number nor label stops the boot; set one");
            }
            if partition.text("label").contains(':') {
                faults.add_at_key(partition, "label", device, "a colon in a label stops the boot; remove it");
            }
        }
        check_overlap(disk, faults);
    }
}

fn check_overlap(disk: &Node, faults: &mut Faults<'_, '_>) {
    // A start of 0 means wherever there is room, and a size of 0 whatever is left.
    let extent = |partition: &Node| {
        let [start, size] = ["start", "size"].map(|key| values::mebibytes(partition.text(key)).ok());
        Some((start.filter(|start| *start != 0)?, size?.max(1)))
    };
    let mut extents: Vec<_> = mappings(disk, "partitions").filter_map(|node| Some((extent(node)?, node))).collect();
    extents.sort_by_key(|(extent, _)| *extent);
    for [((start, size), _), ((next_start, _), next)] in extents.array_windows() {
        if start + size > *next_start {
            faults.add(
                next,
                disk.text("device"),
                "this partition overlaps another, which stops the boot; start it later",
            );
        }
    }
}

fn check_filesystems<'c>(mut devices: BTreeSet<Cow<'c, str>>, faults: &mut Faults<'c, '_>) {
    for filesystem in faults.config.items(&["storage", "filesystems"]) {
        let name = filesystem.text("name");
        let Some(mount) = filesystem.get("mount") else {
            if let Some(path) = filesystem.get("path") {
                faults.add(path, name, "a filesystem with only a path stops the boot; give it mount instead");
            }
            continue;
        };
        if let Some(create) = mount.get("create").filter(|create| !is_true(create, "force")) {
            faults.add(
                create,
                name,
                "create without force stops the boot; move its options up one level, and remove it",
            );
        }
        // The translator leaves this one out.
        if name != "root" {
            check_device(mount, &mut devices, faults);
        }
    }
}

fn check_device<'c>(node: &'c Node, devices: &mut BTreeSet<Cow<'c, str>>, faults: &mut Faults<'_, '_>) {
    let device = node.text("device");
    if device.starts_with('/') && !devices.insert(device.into()) {
        let message =
            format!("{} is set up twice, here or in diskSetup, which stops the boot; keep one", quote(device));
        faults.add_at_key(node, "device", device, &message);
    } else if let Some(message) = unclean_device(device) {
        let edit = node
            .get("device")
            .zip(simplest_path(device))
            .and_then(|(node, clean)| faults.config.respelling(node, clean));
        faults.report_at_key(node, "device", device, &message).fix_in_files(edit);
    }
}

fn unclean_device(device: &str) -> Option<String> {
    let clean = clean_path(device);
    (device.starts_with('/') && clean != device)
        .then(|| format!("a device's path must be in its simplest form, or the boot stops; write {}", quote(&clean)))
}

fn check_hard_links(faults: &mut Faults<'_, '_>) {
    let config = faults.config;
    let mut links = config.items(&["storage", "links"]).filter(|link| is_true(link, "hard")).peekable();
    if links.peek().is_none() {
        return;
    }
    let on_root =
        config.items(&["storage", "directories"]).filter(|node| matches!(node.text("filesystem"), "" | "root"));
    let directories: BTreeSet<_> = on_root.map(|directory| clean_path(directory.text("path"))).collect();
    for link in links.filter(|link| link.text("target").starts_with('/')) {
        if directories.contains(&clean_path(link.text("target"))) {
            faults.add(link, link.text("path"), "a hard link to a directory stops the boot; remove hard");
        }
    }
}

/// Ignition 3 takes no list in which two items have one name.
fn check_lists(faults: &mut Faults<'_, '_>) {
    let config = faults.config;
    let named = |node| (node, Node::text(node, "name"));
    for unit in config.items(&["systemd", "units"]) {
        check_unique(dropins(unit).map(named), "this drop-in", unit.text("name"), faults);
    }
    check_unique(config.items(&["passwd", "groups"]).map(named), "this group", "groups", faults);
    for user in config.items(&["passwd", "users"]) {
        check_unique(scalars(user.get("create").unwrap_or(user), "groups"), "this group", user.text("name"), faults);
    }
    check_unique(config.items(&["storage", "raid"]).map(named), "this array", "raid", faults);
    for array in config.items(&["storage", "raid"]) {
        check_unique(scalars(array, "devices"), "this device", array.text("name"), faults);
        for (node, message) in scalars(array, "devices").filter_map(|(node, path)| Some((node, unclean_device(path)?)))
        {
            faults.add(node, array.text("name"), &message);
        }
        if scalars(array, "devices").next().is_none() {
            faults.add(array, array.text("name"), "an array without devices stops the boot; list them");
        }
    }
    for keys in [&["ignition", "config", "append"][..], &["ignition", "security", "tls", "certificate_authorities"]] {
        let sources = || config.items(keys).map(|node| (node, node.text("source")));
        check_unique(sources().filter(|(_, source)| !source.is_empty()), "this source", "source", faults);
        for (node, _) in sources().filter(|(_, source)| source.is_empty()) {
            faults.add(node, "source", "an item without a source stops the boot; set one, or remove the item");
        }
    }
}

fn check_unique<'n>(
    items: impl Iterator<Item = (&'n Node, &'n str)>,
    what: &str,
    subject: &str,
    faults: &mut Faults<'_, '_>,
) {
    let mut names = BTreeSet::new();
    for (node, _) in items.filter(|(_, name)| !names.insert(*name)) {
        faults.add(node, subject, &twice(what));
    }
}

fn twice(what: &str) -> String {
    format!("{what} is listed twice, which stops the boot; list it once")
}
