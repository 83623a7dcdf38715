//! Files, as the generated YAML carries them.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use super::sources::{IGNITION_2, OPEN_FIX, RENDERER};
use crate::config::{Config, IgnitionConfig};
use crate::pasted;

/// As lenient as Go's decoder.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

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
                .add(&field.path, format!("Ignition needs an absolute path, not {}", quote(field.text())))
                .subject(field.text());
        }
    }
}

pub(super) const INVALID_BASE64: Rule<IgnitionConfig> = Rule {
    name: "invalid-base64",
    actions: Actions::WARN,
    about: "Under Ignition, a file says that it is base64 and is not, so no bootstrap data is rendered.",
    source: RENDERER,
    check: invalid_base64,
};

fn invalid_base64(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    for file in config.data.files.iter().filter(|file| file.encoding.text() == "base64" && !file.is_go_template) {
        let text = file.content.text().trim();
        if BASE64.decode(text).is_err() && BASE64.decode(text.split_ascii_whitespace().collect::<String>()).is_err() {
            findings
                .add(
                    &file.content.path,
                    "is not base64, so no bootstrap data is rendered; encode it, or remove encoding",
                )
                .subject(file.path.text());
        }
    }
}

pub(super) const FILE_INDENT: Rule<Config> = Rule {
    name: "file-indent",
    actions: Actions::DENY,
    about: "In either format, a file's content starts with an indented line. If a later line is indented less, \
            the generated YAML breaks. Otherwise the indent is stripped, which only warns.",
    source: OPEN_FIX,
    check: file_indent,
};

fn file_indent(config: &Config<'_>, findings: &mut Findings) {
    for file in config.data.files.iter() {
        let Some(content) = file.plain_content() else { continue };
        let mut indents = content.text().lines().filter_map(|line| line.bytes().position(|byte| byte != b' '));
        let Some(first @ 1..) = indents.next() else { continue };
        let breaks = indents.any(|indent| indent < first);
        let message = if breaks {
            "the first line is indented more than a later one, which breaks the generated YAML; unindent it, or use \
             base64"
        } else {
            "the first line's indent is stripped from every line; if it matters, use base64"
        };
        // A template may remove or reindent lines first.
        let is_template = file.is_go_template || content.text().contains("{%");
        findings.add(&content.path, message).subject(file.path.text()).only_warn_if(!breaks || is_template);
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
        Some(false) => {
            findings.add(&ntp.enabled.path, "under Ignition any value turns ntpd on; remove the ntp block instead")
        }
        None if !ntp.servers.is_empty() => {
            findings.add(&ntp.enabled.path, "under Ignition the servers are dropped without this; set it to true")
        }
        _ => return,
    };
}
