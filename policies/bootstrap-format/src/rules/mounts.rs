//! `mounts` under cloud-config.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Format;
use capi_model::{Text, has_placeholder, quote};

use crate::config::Config;

/// Each fault costs a search of the config's scripts.
const MOST_FAULTS: usize = 10;

pub(super) const UNMOUNTED_DISK: Rule<Config> = Rule {
    name: "unmounted-disk",
    actions: Actions::WARN,
    about: "Under cloud-config, a mount misses the filesystem that `diskSetup` makes, and the data lands on the root \
            disk without a word. Its source is a bare label, as Ignition wants it, or a `LABEL=` that no filesystem \
            has while another label goes unmounted. A label that a command or file names passes.",
    source: "https://github.com/canonical/cloud-init/blob/0167c1b9/cloudinit/config/cc_mounts.py",
    check: unmounted_disk,
};

fn unmounted_disk(config: &Config<'_>, findings: &mut Findings) {
    let data = &config.data;
    if config.format != Format::CloudConfig || data.mounts.is_empty() {
        return;
    }
    let sources = || data.mounts.iter().filter(|mount| mount.len() > 1).filter_map(|mount| mount.first());
    let mounted: BTreeSet<_> = sources().map(Text::text).collect();
    let labels: BTreeSet<_> = data.filesystems.iter().filter_map(|made| made.label.filled()).collect();
    let spare = data.filesystems.iter().find_map(|made| {
        let label = made.label.filled()?;
        let names = [format!("LABEL={label}"), format!("/dev/disk/by-label/{label}"), made.device.text().into()];
        // cloud-init mounts an ephemeral disk by itself.
        (!names.iter().any(|name| mounted.contains(&**name)) && !label.starts_with("ephemeral")).then_some(label)
    });
    let faults = sources().filter_map(|source| match source.text().strip_prefix("LABEL=") {
        Some(label) if !labels.contains(label) => Some((source, label, spare?)),
        Some(_) => None,
        None => {
            let label = *labels.get(source.text())?;
            // These are cloud-init's own names for devices.
            let is_device = ["ephemeral", "ebs", "swap", "sd", "vd", "xvd"].iter().any(|name| label.starts_with(name));
            (!is_device).then_some((source, label, label))
        }
    });
    for (source, written, meant) in faults.take(MOST_FAULTS) {
        if !has_placeholder(written) && !has_placeholder(meant) && !config.mentions(written) {
            let remedy = format!("LABEL={meant}");
            let message =
                format!("nothing will be mounted here, so the data lands on the root disk; write {}", quote(&remedy));
            findings.add(&source.path, message).subject(written);
        }
    }
}

pub(super) const HIDDEN_FILE: Rule<Config> = Rule {
    name: "hidden-file",
    actions: Actions::WARN,
    about: "Under cloud-config, a file lies below a mount point. cloud-init writes files before it mounts disks, so the \
            disk then hides the file. It passes if there are `bootCommands`, which may mount the disk first.",
    source: "https://github.com/canonical/cloud-init/blob/033412fa/config/cloud.cfg.tmpl",
    check: hidden_file,
};

fn hidden_file(config: &Config<'_>, findings: &mut Findings) {
    let data = &config.data;
    if config.format != Format::CloudConfig || data.mounts.is_empty() || !data.boot_commands.is_empty() {
        return;
    }
    // A mount that the image has already, and that only gets new options, hides nothing.
    let is_new_disk = |source: &str| {
        let label = source.trim_start_matches("LABEL=");
        data.filesystems.iter().take(MOST_FAULTS).any(|made| made.label.text() == label || made.device.text() == source)
    };
    let mounts = data.mounts.iter().filter(|mount| mount.first().is_some_and(|source| is_new_disk(source.text())));
    let points = mounts.filter_map(|mount| mount.get(1)).map(|point| point.text().trim_end_matches('/'));
    for point in points.filter(|point| point.starts_with('/')).take(MOST_FAULTS) {
        let is_below = |path: &&Text<'_>| path.text().strip_prefix(point).is_some_and(|rest| rest.starts_with('/'));
        for path in data.files.iter().map(|file| &file.path).filter(is_below) {
            let message = format!(
                "the disk at {} is mounted later, and will hide this file; write it elsewhere, and copy it in \
                 preKubeadmCommands",
                quote(point)
            );
            findings.add(&path.path, message).subject(path.text());
        }
    }
}
