//! Paths and NTP under Ignition.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::quote;

use super::sources::{IGNITION_2, RENDERER};
use crate::config::IgnitionConfig;
use crate::pasted;

pub(super) const RELATIVE_PATH: Rule<IgnitionConfig> = Rule {
    name: "relative-path",
    actions: Actions::DENY,
    about: "Under Ignition, a file's path or a device is not absolute. That includes cloud-init's `ephemeral0`.",
    source: IGNITION_2,
    check: relative_path,
};

fn relative_path(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let data = &config.data;
    let devices = data
        .partitions
        .iter()
        .map(|partition| &partition.device)
        .chain(data.filesystems.iter().map(|filesystem| &filesystem.device));
    for field in data.files.iter().map(|file| &file.path).chain(devices) {
        if !field.text().starts_with('/') && !pasted::text(field.text()).starts_with('/') {
            findings
                .add(
                    &field.path,
                    format!("Ignition refuses the relative path {}; write an absolute path", quote(field.text())),
                )
                .subject(field.text());
        }
    }
}

pub(super) const ALTERED_NTP: Rule<IgnitionConfig> = Rule {
    name: "altered-ntp",
    actions: Actions::WARN,
    about: "Under Ignition, `ntp.enabled: false` turns NTP on, and servers without `enabled` are dropped.",
    source: RENDERER,
    check: altered_ntp,
};

fn altered_ntp(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let ntp = &config.data.ntp;
    match ntp.enabled.value {
        Some(false) => findings
            .add(&ntp.enabled.path, "under Ignition even enabled: false turns ntpd on; remove the ntp block instead"),
        None if !ntp.servers.is_empty() => {
            // Cluster API then writes /etc/ntp.conf, and a second writer would stop the boot.
            let edit = (!config.bootstrap.any_text(|text| text.contains("ntp.conf")))
                .then(|| Edit::set(&ntp.enabled.path, true));
            let message = "under Ignition the NTP servers are dropped unless ntp.enabled is set; set it to true";
            findings.add(&ntp.enabled.path, message).fix_in_files(edit)
        }
        _ => return,
    };
}
