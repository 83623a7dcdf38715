//! What only cloud-init honours, under Ignition.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use super::sources::WEBHOOK;
use crate::clc::schema::{Dialect, Misfit};
use crate::config::IgnitionConfig;

pub(super) const CLOUD_INIT_KEY: Rule<IgnitionConfig> = Rule {
    name: "cloud-init-key",
    actions: Actions::DENY,
    about: "An Ignition config sets a field that only cloud-init honours, or has cloud-config keys in \
            `additionalConfig`. The fields are `bootCommands`, `useExperimentalRetryJoin`, a user's `inactive`, a \
            file's `append` or gzip `encoding`, a partition's `diskLayout` or non-GPT `tableType`, and a \
            filesystem's `partition` or `replaceFS`.",
    source: WEBHOOK,
    check: cloud_init_key,
};

fn cloud_init_key(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let data = &config.data;
    let mut refuse = |is_set: bool, path, subject: &str, message: &'static str| {
        if is_set {
            findings.add(path, message).subject(subject);
        }
    };
    let (commands, retry) = (&data.boot_commands, &data.use_experimental_retry_join);
    refuse(
        !commands.is_empty(),
        &commands.path,
        "",
        "Ignition has no boot commands; move them to a systemd unit in additionalConfig",
    );
    refuse(retry.is_true(), &retry.path, "", "Ignition has no retrying join script; remove this field");
    for user in data.users.iter() {
        refuse(
            user.inactive.is_true(),
            &user.inactive.path,
            user.name.text(),
            "Ignition cannot make an inactive user; remove the user or this field",
        );
    }
    for file in data.files.iter() {
        let (name, is_gzipped) = (file.path.text(), file.encoding.text().starts_with("gzip"));
        refuse(is_gzipped, &file.encoding.path, name, "Ignition gets no gzipped files; use plain content or base64");
        refuse(
            file.append.is_true(),
            &file.append.path,
            name,
            "under Ignition the file is overwritten; append in a command, or in additionalConfig",
        );
    }
    for partition in data.partitions.iter() {
        let (device, table) = (partition.device.text(), &partition.table_type);
        refuse(!matches!(table.text(), "" | "gpt"), &table.path, device, "Ignition makes GPT tables only; use gpt");
        let layout = &partition.disk_layout;
        refuse(
            !layout.is_empty(),
            &layout.path,
            device,
            "under Ignition no partition is made; list them under storage.disks in additionalConfig",
        );
    }
    for filesystem in data.filesystems.iter() {
        let (device, partition, replace) = (filesystem.device.text(), &filesystem.partition, &filesystem.replace_fs);
        refuse(
            partition.filled().is_some(),
            &partition.path,
            device,
            "Ignition does not pick partitions; name the partition in device",
        );
        refuse(
            replace.filled().is_some(),
            &replace.path,
            device,
            "Ignition cannot replace by type; use overwrite: true",
        );
    }

    for misfit in &config.additional().misfits {
        let Misfit::UnknownKey { entry, dialect: Dialect::CloudConfig } = misfit else { continue };
        let instead = match entry.name() {
            "runcmd" => "preKubeadmCommands or postKubeadmCommands",
            "write_files" => "files, or storage.files here",
            "users" | "groups" | "ssh_authorized_keys" => "users, or passwd here",
            "ntp" | "mounts" => "the spec's field of that name",
            "disk_setup" | "fs_setup" => "storage.disks and storage.filesystems",
            _ => "a systemd unit",
        };
        let message = format!("{} is a cloud-config key, which Ignition drops; use {instead}", quote(entry.name()));
        config.additional().report(findings, entry.key.span.start, &message).subject(entry.name());
    }
}
