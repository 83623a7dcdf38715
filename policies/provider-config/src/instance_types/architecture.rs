//! Machines with Arm processors, which the clouds tell by the name of their type.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Bootstrap, quote};

use crate::neighbours::{Fields, Machines};

pub(super) const RULES: [Rule<Machines>; 1] = [X86_DOWNLOAD];

pub(super) const FIELDS: &Fields = &[
    ("AWSMachineTemplate", &["instanceType"]),
    ("GCPMachineTemplate", &["instanceType"]),
    ("HCloudMachineTemplate", &["type"]),
];

/// Words with which a script tells the architectures apart.
const ADAPTS: [&str; 6] = ["aarch64", "arm64", "uname -m", "uname -p", "--print-architecture", "$(arch)"];

/// Graviton families have a `g` after their generation, as in m7g and c6gn.
pub(crate) fn is_graviton(family: &str) -> bool {
    family == "a1"
        || family.split(|letter: char| letter.is_ascii_digit()).nth(1).is_some_and(|rest| rest.starts_with('g'))
}

const X86_DOWNLOAD: Rule<Machines> = Rule {
    name: "x86-download-on-arm",
    actions: Actions::WARN,
    about: "Arm machines on AWS, Google Cloud or Hetzner download a program for x86 before they join, and cannot run it. \
            A config that names Arm, or asks the machine for its architecture, passes. The node may come up without \
            that program, so this only warns.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/commit/d9ebdc4d0",
    check: x86_download,
};

fn x86_download(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(config) = Bootstrap::of(machines.context.object) else { return };
    let is_for_x86 = |word: &str| word.contains("://") && (word.contains("amd64") || word.contains("x86_64"));
    let downloads = |line: &str| {
        (line.contains("curl ") || line.contains("wget "))
            && !line.trim_start().starts_with('#')
            && line.split_whitespace().any(is_for_x86)
    };
    let commands = config.early_commands();
    let Some(command) = commands.iter().find(|command| command.text().lines().any(downloads)) else { return };
    let Some((kind, keys)) = FIELDS.iter().find(|(kind, _)| *kind == machines.infrastructure_kind()) else { return };
    let Some((template, key)) = machines.infrastructure(&[kind]).zip(keys.first()) else { return };
    let field = template.fields().text(key);
    let Some(name) = field.known() else { return };
    let is_arm = match *kind {
        "AWSMachineTemplate" => name.split_once('.').is_some_and(|(family, _)| is_graviton(family)),
        _ => ["cax", "c4a-", "n4a-", "t2a-"].iter().any(|prefix| name.starts_with(prefix)),
    };
    if is_arm && !config.any_text(|text| ADAPTS.iter().any(|word| text.contains(word))) {
        let message =
            format!("this downloads a program for x86, which {} cannot run; use its arm64 build", quote(name));
        findings.add(&command.path, message).also_at(&field.path);
    }
}
