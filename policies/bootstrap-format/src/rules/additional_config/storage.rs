//! What the transpiler refuses under `storage` and `ignition`.

use std::collections::BTreeSet;

use capi_yaml::Node;

use crate::clc::{Faults, entry, integer, is_true, mappings, scalars, url, values};
use crate::rules::disks::FILESYSTEMS;

const PARTITION_TYPES: [&str; 4] =
    ["linux_filesystem_data", "raid_containing_root", "raid_partition", "swap_partition"];
const MAX_PARTITION_LABEL: usize = 36;
const RAID_WITHOUT_SPARES: [&str; 4] = ["linear", "raid0", "0", "stripe"];
const RAID_WITH_SPARES: [&str; 11] = ["raid1", "1", "mirror", "raid4", "4", "raid5", "5", "raid6", "6", "raid10", "10"];
const SHA512_DIGITS: usize = 128;

pub(super) fn check(faults: &mut Faults<'_, '_>) {
    let config = faults.config;
    for (list, node) in config.storage_nodes() {
        check_node(list, node, faults);
    }
    check_aliased_urls(faults);
    config.items(&["storage", "filesystems"]).for_each(|filesystem| check_filesystem(filesystem, faults));
    config.items(&["storage", "disks"]).for_each(|disk| check_disk(disk, faults));
    config.items(&["storage", "raid"]).for_each(|array| check_raid(array, faults));
    for source in config.sources() {
        check_remote(source, "source", "source", faults);
    }
}

/// Checks a file, a directory or a link.
fn check_node(list: &str, node: &Node, faults: &mut Faults<'_, '_>) {
    let path = node.text("path");
    if !path.starts_with('/') {
        faults.add_at_key(node, "path", path, "Ignition refuses a relative path; write an absolute path");
    }
    if list != "links" && integer(node, "mode").is_some_and(|mode| !(0..=0o7777).contains(&mode)) {
        faults.add_at_key(node, "mode", path, "the mode is out of range; write it in octal, such as 0644");
    }
    for owner in ["user", "group"].into_iter().filter_map(|key| node.get(key)) {
        if owner.get("id").is_some() && !owner.text("name").is_empty() {
            faults.add(owner, path, "an owner has an id or a name; keep one of them");
        }
    }
    if list == "files" {
        check_file(node, path, faults);
    }
}

fn check_file(file: &Node, path: &str, faults: &mut Faults<'_, '_>) {
    if is_true(file, "append") && is_true(file, "overwrite") {
        faults.add(file, path, "a file cannot have both append and overwrite; keep one of them");
    }
    let Some(contents) = file.get("contents") else { return };
    if !contents.text("local").is_empty() {
        faults.add(contents, path, "the controller has no local files; use inline or remote");
    }
    let Some(remote) = contents.get("remote") else { return };
    if !matches!(remote.text("compression"), "" | "gzip") {
        faults.add_at_key(remote, "compression", path, "the only compression is gzip; write gzip, or remove the key");
    }
    check_remote(remote, "url", path, faults);
    if !remote.text("url").is_empty() && !contents.text("inline").is_empty() {
        faults.add(contents, path, "a file has one source; keep inline or remote");
    }
}

/// The transpiler looks for each `url` key in the text as it is written, and assumes that it is there.
fn check_aliased_urls(faults: &mut Faults<'_, '_>) {
    let config = faults.config;
    let (Some(storage), Some(files)) = (config.get(&["storage"]), config.get(&["storage", "files"])) else { return };
    for file in mappings(storage, "files") {
        if let Some(contents) = file.get("contents")
            && let Some(remote) = contents.get("remote").filter(|remote| !remote.text("url").is_empty())
            && let Some(url) = entry(remote, "url")
            // What an alias brings has its anchor's place, which is before the node that holds the alias.
            && ![storage, files, file, contents, remote, &url.key].is_sorted_by_key(|node| node.span.start)
        {
            let message = "the transpiler crashes if an alias or a merge brings the url key; write it out";
            faults.add(file, file.text("path"), message);
        }
    }
}

fn check_remote(remote: &Node, url_key: &str, subject: &str, faults: &mut Faults<'_, '_>) {
    if let Err(message) = url::check_source(remote.text(url_key)) {
        faults.add_at_key(remote, url_key, subject, message);
    }
    let Some(hash) = remote.get("verification").and_then(|verification| verification.get("hash")) else { return };
    match (hash.text("function"), hash.text("sum").len()) {
        ("", _) | (_, 0) | ("sha512", SHA512_DIGITS) => {}
        ("sha512", _) => {
            faults.add_at_key(hash, "sum", subject, "a sha512 sum has 128 hexadecimal digits, and no prefix")
        }
        _ => faults.add_at_key(
            hash,
            "function",
            subject,
            "the only hash function is sha512; write sha512, with a sum of that kind",
        ),
    }
}

fn check_filesystem(filesystem: &Node, faults: &mut Faults<'_, '_>) {
    let name = filesystem.text("name");
    let mount = match (filesystem.get("mount"), filesystem.get("path")) {
        (Some(mount), None) => mount,
        (Some(_), Some(path)) => {
            return faults.add(path, name, "a filesystem with mount cannot have a path; remove it");
        }
        (None, Some(_)) => return check_absolute(filesystem, "path", name, faults),
        (None, None) => return faults.add(filesystem, name, "a filesystem needs mount, with a device and a format"),
    };
    check_absolute(mount, "device", name, faults);
    match FILESYSTEMS.iter().find(|(format, _)| *format == mount.text("format")) {
        None => faults.add_at_key(mount, "format", name, "the format must be ext4, xfs, btrfs, vfat or swap"),
        Some((format, longest)) if mount.text("label").len() > *longest => {
            faults.add_at_key(
                mount,
                "label",
                name,
                &format!("a label for {format} has at most {longest} bytes; shorten it"),
            );
        }
        Some(_) => {}
    }
    if mount.get("create").is_some()
        && (is_true(mount, "wipe_filesystem") || scalars(mount, "options").next().is_some())
    {
        faults.add_at_key(mount, "create", name, "create cannot stand beside wipe_filesystem or options; remove it");
    }
}

fn check_disk(disk: &Node, faults: &mut Faults<'_, '_>) {
    let (device, mut numbers) = (disk.text("device"), BTreeSet::new());
    check_absolute(disk, "device", device, faults);
    for partition in mappings(disk, "partitions") {
        let mut refuse = |key, message: &str| faults.add_at_key(partition, key, device, message);
        if integer(partition, "number").is_some_and(|number| number != 0 && !numbers.insert(number)) {
            refuse("number", "an earlier partition of this disk has the same number; choose another");
        }
        if partition.text("label").len() > MAX_PARTITION_LABEL {
            refuse("label", "a partition's label has at most 36 bytes; shorten it");
        }
        for key in ["size", "start"].into_iter().filter(|key| !partition.text(key).is_empty()) {
            if let Err(message) = values::mebibytes(partition.text(key)) {
                refuse(key, &format!("{key} {message}"));
            }
        }
        let is_guid = |key| partition.text(key).is_empty() || values::is_guid(partition.text(key));
        if !is_guid("guid") {
            refuse("guid", "this is not a GUID, which has groups of 8, 4, 4, 4 and 12 hexadecimal digits");
        }
        if !is_guid("type_guid") && !PARTITION_TYPES.contains(&partition.text("type_guid")) {
            refuse("type_guid", &format!("type_guid must be a GUID, or one of {}", PARTITION_TYPES.join(", ")));
        }
    }
}

fn check_raid(array: &Node, faults: &mut Faults<'_, '_>) {
    let (name, level) = (array.text("name"), array.text("level"));
    if RAID_WITHOUT_SPARES.contains(&level) {
        if integer(array, "spares").is_some_and(|spares| spares != 0) {
            faults.add_at_key(array, "spares", name, "this RAID level cannot have spares; remove them");
        }
    } else if !RAID_WITH_SPARES.contains(&level) {
        faults.add_at_key(
            array,
            "level",
            name,
            "the level must be linear, raid0, raid1, raid4, raid5, raid6 or raid10",
        );
    }
    for (device, _) in scalars(array, "devices").filter(|(_, path)| !path.starts_with('/')) {
        faults.add(device, name, "a device needs an absolute path");
    }
}

fn check_absolute(node: &Node, key: &str, subject: &str, faults: &mut Faults<'_, '_>) {
    if !node.text(key).starts_with('/') {
        faults.add_at_key(node, key, subject, &format!("{key} needs an absolute path"));
    }
}
