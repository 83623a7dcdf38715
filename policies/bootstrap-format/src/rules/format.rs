//! The `format` field itself.

use capi_engine::{Actions, Context, Edit, Findings, Rule, Subject};
use capi_model::kubeadm::Format;
use capi_model::{Text, quote};

use super::sources::WEBHOOK;
use crate::config::Config;

pub(crate) const RULES: [Rule<FormatField>; 1] = [MISSPELT_FORMAT];

pub(crate) struct FormatField;

impl Subject for FormatField {
    type View<'a> = Text<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Text<'a>> {
        Format::field(context.object)
    }
}

const MISSPELT_FORMAT: Rule<FormatField> = Rule {
    name: "misspelt-format",
    actions: Actions::DENY,
    about: "`format` is nearly `ignition` or `cloud-config`. The CRD refuses this too, but in a file it would keep \
            every other rule from running. A wholly different value passes, since it may be a newer format.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/api/bootstrap/kubeadm/v1beta2/kubeadmconfig_types.go",
    check: misspelt_format,
};

fn misspelt_format(format: &Text<'_>, findings: &mut Findings) {
    if Format::read(format).is_some() {
        return;
    }
    let letters: String = format.text().chars().filter(|c| c.is_alphanumeric()).collect();
    let meant = match letters.to_ascii_lowercase().as_str() {
        "ignition" => "ignition",
        "cloudconfig" | "cloudinit" => "cloud-config",
        _ => return,
    };
    findings
        .add(&format.path, format!("{} is not the name of a bootstrap format; write {meant}", quote(format.text())))
        .fix_in_files([Edit::set(&format.path, meant)]);
}

pub(super) const IGNITION_WITHOUT_FORMAT: Rule<Config> = Rule {
    name: "ignition-without-format",
    actions: Actions::OFF,
    about: "A config has an `ignition` block but not `format: ignition`. Cluster API's webhook refuses this too, \
            so it is only of use to `capi-check`, and not with a ClusterClass that patches the format in.",
    source: WEBHOOK,
    check: ignition_without_format,
};

fn ignition_without_format(config: &Config<'_>, findings: &mut Findings) {
    if config.format == Format::CloudConfig && config.data.has_ignition_block.is_true() {
        findings.add(
            &config.data.format.path,
            "the config has an ignition block, which needs format: ignition; set that, or remove the block",
        );
    }
}
