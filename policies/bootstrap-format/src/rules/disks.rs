//! Partitions, filesystems and mounts under Ignition.

use std::collections::BTreeSet;

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::{List, Text, quote};
use capi_yaml::Node;

use super::sources::{IGNITION_2, OPEN_FIX, RENDERER};
use crate::clc::{dropins, simplest_path};
use crate::config::IgnitionConfig;
use crate::pasted;

/// The types that Ignition makes, each with its longest label.
pub(super) const FILESYSTEMS: [(&str, usize); 5] =
    [("ext4", 16), ("xfs", 12), ("btrfs", 256), ("vfat", 11), ("swap", 15)];
const OTHER_FSTAB_TYPES: [&str; 8] = ["ext2", "ext3", "nfs", "nfs4", "tmpfs", "ntfs", "cifs", "none"];

pub(super) const PARTITION_LAYOUT: Rule<IgnitionConfig> = Rule {
    name: "partition-layout",
    actions: Actions::DENY,
    about: "Under Ignition, `layout` makes a partition with neither number nor label, which Flatcar refuses at \
            boot. `layout: false` only warns: it does the same from Cluster API v1.11, but works before.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/7679",
    check: partition_layout,
};

fn partition_layout(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    for partition in config.data.partitions.iter() {
        let Some(layout) = partition.layout.value else { continue };
        let message = if layout {
            "under Ignition, layout makes a partition with no number, which stops the boot; partition the disk under storage.disks in \
             additionalConfig"
        } else {
            "from Cluster API v1.11, even layout: false makes a partition that stops the boot; remove this entry"
        };
        findings.add(&partition.layout.path, message).subject(partition.device.text()).only_warn_if(!layout);
    }
}

pub(super) const MISSING_OVERWRITE: Rule<IgnitionConfig> = Rule {
    name: "missing-overwrite",
    actions: Actions::DENY,
    about: "Under Ignition, a filesystem has no `overwrite`, so no bootstrap data is rendered.",
    source: OPEN_FIX,
    check: missing_overwrite,
};

fn missing_overwrite(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    for filesystem in config.data.filesystems.iter().filter(|filesystem| filesystem.overwrite.value.is_none()) {
        findings
            .add(
                &filesystem.overwrite.path,
                "under Ignition every filesystem needs overwrite, or no bootstrap data is rendered; \
                 set false, or true to wipe the device",
            )
            .subject(filesystem.device.text());
    }
}

pub(super) const INVALID_FILESYSTEM: Rule<IgnitionConfig> = Rule {
    name: "invalid-filesystem",
    actions: Actions::DENY,
    about: "Under Ignition, a filesystem has an unsupported type, a label that is too long, repeated or `root`, \
            or another filesystem's device.",
    source: IGNITION_2,
    check: invalid_filesystem,
};

fn invalid_filesystem(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let (mut labels, mut devices) = (BTreeSet::from(["root".into()]), BTreeSet::new());
    for filesystem in config.data.filesystems.iter() {
        let [kind, label, device] =
            [&filesystem.filesystem, &filesystem.label, &filesystem.device].map(|field| pasted::text(field.text()));
        let mut refuse = |field: &Text<'_>, message: String| {
            findings.add(&field.path, message).subject(field.text());
        };
        match FILESYSTEMS.iter().find(|(name, _)| *name == kind) {
            None => refuse(
                &filesystem.filesystem,
                format!(
                    "Ignition cannot make a filesystem of type {}; use ext4, xfs, btrfs, vfat or swap",
                    quote(&kind)
                ),
            ),
            Some((_, longest)) if label.len() > *longest => refuse(
                &filesystem.label,
                format!("the label is too long for {kind}, so Ignition refuses it; use at most {longest} characters"),
            ),
            Some(_) => {}
        }
        if !label.is_empty() && !labels.insert(label.clone()) {
            refuse(
                &filesystem.label,
                format!(
                    "Ignition already has a filesystem named {}, and refuses a second; choose another label",
                    quote(&label)
                ),
            );
        }
        if !devices.insert(device.clone()) {
            refuse(
                &filesystem.device,
                format!("{} has two filesystems, which stops the boot; keep one", quote(&device)),
            );
        }
    }
}

pub(super) const MOUNT_SOURCE: Rule<IgnitionConfig> = Rule {
    name: "mount-source",
    actions: Actions::DENY,
    about: "Under Ignition, a mount's source is not the bare label of a filesystem in `diskSetup`, or it has no \
            mount point. It passes if `additionalConfig` defines the mount unit.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/pull/3267",
    check: mount_source,
};

fn mount_source(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let labels: BTreeSet<_> = config.data.filesystems.iter().map(|filesystem| filesystem.label.text()).collect();
    for mount in generated_mounts(config) {
        let [source, point, ..] = &**mount else {
            findings.add(
                &mount.path,
                "under Ignition a mount needs a label and a mount point, or no bootstrap data is rendered; write both",
            );
            continue;
        };
        if labels.contains(source.text()) {
            continue;
        }
        // The source is not quoted, since that of a network mount can hold a password.
        let label = source.text().strip_prefix("LABEL=").filter(|label| labels.contains(label));
        let message = match label {
            Some(label) => format!(
                "under Ignition a source with LABEL= is never mounted; \
                write the label alone, {}",
                quote(label)
            ),
            None => "under Ignition this source is never mounted; \
                use a label from diskSetup.filesystems, or a mount unit in additionalConfig"
                .into(),
        };
        findings
            .add(&source.path, message)
            .subject(point.text())
            .fix_in_files(label.map(|label| Edit::set(&source.path, label)));
    }
}

pub(super) const MOUNT_PATH: Rule<IgnitionConfig> = Rule {
    name: "mount-path",
    actions: Actions::DENY,
    about: "Under Ignition, a mount point has a hyphen, a trailing or doubled slash, a leading dot or another character that gives its unit \
            a name which systemd refuses.",
    source: OPEN_FIX,
    check: mount_path,
};

fn mount_path(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    for point in generated_mounts(config).filter_map(|mount| mount.get(1)) {
        let path = point.text();
        let is_unnormalised = path.split('/').skip(1).any(|name| matches!(name, "" | "." | ".."));
        let has_odd_character =
            path.starts_with("/.") || !path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.:/".contains(&byte));
        if is_unnormalised || has_odd_character {
            let clean = simplest_path(path).filter(|clean| !has_odd_character && !clean.starts_with("/."));
            findings
                .add(
                    &point.path,
                    "under Ignition systemd refuses this mount point; \
                     use only letters, digits and _ . : with no final or doubled slash and no leading dot",
                )
                .subject(path)
                .fix_in_files(clean.map(|clean| Edit::set(&point.path, clean)));
        }
    }
}

pub(super) const FSTAB_COLUMNS: Rule<IgnitionConfig> = Rule {
    name: "fstab-columns",
    actions: Actions::WARN,
    about: "Under Ignition, a mount has fstab's type, dump or pass column, which become mount options.",
    source: RENDERER,
    check: fstab_columns,
};

fn fstab_columns(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let is_type = |text: &str| FILESYSTEMS.iter().any(|(name, _)| *name == text) || OTHER_FSTAB_TYPES.contains(&text);
    for mount in generated_mounts(config) {
        let [_, point, third, later @ ..] = &**mount else { continue };
        let column = is_type(third.text())
            .then_some(third)
            .or_else(|| later.iter().find(|item| item.text().parse::<u8>().is_ok()));
        if let Some(column) = column {
            findings
                .add(
                    &column.path,
                    "under Ignition every item after the mount point becomes a mount option; \
                     remove fstab's type, dump and pass",
                )
                .subject(point.text());
        }
    }
}

/// The name that Cluster API gives a mount's unit.
pub(super) fn mount_unit_name(point: &str) -> String {
    let name = point.replace('/', "-");
    [name.strip_prefix('-').unwrap_or(&name), ".mount"].concat()
}

/// The mounts whose unit `additionalConfig` does not take over.
fn generated_mounts<'c, 'a>(config: &'c IgnitionConfig<'a>) -> impl Iterator<Item = &'c List<Text<'a>>> {
    let has_text = |unit: &&Node| {
        unit.get("contents").is_some() || dropins(unit).any(|dropin| dropin.text("contents").contains("What"))
    };
    let units = config
        .additional()
        .items(&["systemd", "units"])
        .filter(|unit| unit.text("name").ends_with(".mount"))
        .filter(has_text);
    let own: BTreeSet<_> = units.map(|unit| unit.text("name").replace("\\x2d", "-")).collect();
    config.data.mounts.iter().filter(move |mount| {
        own.is_empty() || !mount.get(1).is_some_and(|point| own.contains(&mount_unit_name(point.text())))
    })
}
