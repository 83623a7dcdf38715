//! What only cloud-init honours, under Ignition.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use super::sources::WEBHOOK;
use crate::clc::is_empty;
use crate::clc::schema::{Dialect, SchemaError};
use crate::config::IgnitionConfig;

pub(super) const CLOUD_INIT_KEY: Rule<IgnitionConfig> = Rule {
    name: "cloud-init-key",
    actions: Actions::DENY,
    about: "An Ignition config sets a field that only cloud-init honours, or has cloud-config keys in \
            `additionalConfig`. The fields are `bootCommands`, `useExperimentalRetryJoin`, a user's `inactive`, a \
            file's `append` or gzip `encoding`, a partition's `diskLayout` or non-GPT `tableType`, and a \
            filesystem's `partition` or `replaceFS`. It only warns of `useExperimentalRetryJoin`, of an empty key, \
            and of `append` to a file that the image is unlikely to have.",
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
    let commands = &data.boot_commands;
    refuse(
        !commands.is_empty(),
        &commands.path,
        "",
        "Ignition has no boot commands, so these never run; move them to a systemd unit in additionalConfig",
    );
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
        refuse(
            is_gzipped,
            &file.encoding.path,
            name,
            "under Ignition a file cannot be gzipped; use plain content or base64",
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
            "under Ignition diskLayout makes no partitions; list them under storage.disks in additionalConfig",
        );
    }
    for filesystem in data.filesystems.iter() {
        let (device, partition, replace) = (filesystem.device.text(), &filesystem.partition, &filesystem.replace_fs);
        refuse(
            partition.filled().is_some(),
            &partition.path,
            device,
            "Ignition ignores partition, and would format the whole device; write the partition's path in device",
        );
        refuse(
            replace.filled().is_some(),
            &replace.path,
            device,
            "Ignition ignores replaceFS; remove it, and set overwrite: true if the device is to be wiped",
        );
    }

    appended_files(config, findings);
    let retry = &data.use_experimental_retry_join;
    if retry.is_true() {
        // Up to v1.10 Cluster API refuses this itself, and from v1.11 it drops the field.
        findings.add(&retry.path, "Ignition has no retrying join script; remove this field").only_warn_if(true);
    }
    cloud_config_keys(config, findings);
}

fn appended_files(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    for file in config.data.files.iter().filter(|file| file.append.is_true()) {
        let path = file.path.text();
        // Overwriting a file that the image lacks gives what was asked for.
        let is_likely_in_image =
            (path.starts_with("/etc/") && !path.contains(".d/")) || path.ends_with("/authorized_keys");
        findings
            .add(
                &file.append.path,
                "under Ignition append is ignored, so the file is overwritten; \
                 append in a command, or in additionalConfig",
            )
            .subject(path)
            .only_warn_if(!is_likely_in_image);
    }
}

fn cloud_config_keys(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    for schema_error in &config.additional().schema_errors {
        let SchemaError::UnknownKey { entry, dialect: Dialect::CloudConfig, .. } = schema_error else { continue };
        let instead = match entry.name() {
            "runcmd" => "preKubeadmCommands or postKubeadmCommands",
            "write_files" => "files, or storage.files here",
            "users" | "groups" | "ssh_authorized_keys" => "users, or passwd here",
            "ntp" | "mounts" => "the spec's field of that name",
            "disk_setup" | "fs_setup" => "storage.disks and storage.filesystems",
            _ => "a systemd unit",
        };
        let message = format!("{} is a cloud-config key, which Ignition drops; use {instead}", quote(entry.name()));
        config
            .additional()
            .report_key(findings, entry, &message)
            .subject(entry.name())
            .only_warn_if(is_empty(&entry.value) && !config.data.strict.is_true());
    }
}
