//! What breaks a cloud-config.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Format;

use super::sources::WEBHOOK;
use crate::config::Config;
use crate::jinja::{self, Fault, Problem};

pub(super) const BROKEN_JINJA: Rule<Config> = Rule {
    name: "broken-jinja",
    actions: Actions::DENY,
    about: "Under cloud-config, a file, command or kubeadm value is not valid Jinja, so cloud-init drops the \
            whole document. Go templates and the shell's `${#name}` are the usual causes. It denies only what \
            Jinja2 surely refuses. It warns when a later `#}` turns `${#` into a comment, and past the parser's \
            limits.",
    source: "https://github.com/canonical/cloud-init/blob/04eacd06e/cloudinit/handlers/jinja_template.py",
    check: broken_jinja,
};

fn broken_jinja(config: &Config<'_>, findings: &mut Findings) {
    // The Equinix provider renders bootstrap data as a Go template first, and its own templates rely on that.
    let is_for_equinix = config.braced.iter().any(|text| text.text().starts_with("equinixmetal://"));
    if config.format != Format::CloudConfig || is_for_equinix {
        return;
    }
    for Problem { field, file, line, fault, is_certain } in jinja::problems(config) {
        let place = if file.is_some() { format!("line {line}: ") } else { String::new() };
        let escape = if file.is_some() {
            "wrap it in {% raw %} and {% endraw %}, or encode the file"
        } else {
            "wrap it in {% raw %} and {% endraw %}"
        };
        let message = match fault {
            Fault::UnclosedComment => {
                format!("{{# opens a Jinja comment, so cloud-init drops the whole config; {escape}")
            }
            Fault::Backslash if file.is_none() => "double quotes and line breaks in a command are escaped, which \
                                                   Jinja refuses in a tag; use single quotes"
                .into(),
            Fault::UnbalancedBlock => {
                "a Jinja block lacks its start or end tag, so cloud-init drops the whole config; add it".into()
            }
            Fault::SwallowedText => format!("Jinja deletes everything from {{# to the next #}}; {escape}"),
            Fault::Limit(limit) => format!("the Jinja was not checked, since it exceeds the limit of {limit}"),
            Fault::InvalidTag | Fault::Backslash | Fault::Doubtful => {
                format!("a tag is not valid Jinja, so cloud-init drops the whole config; {escape}")
            }
        };
        findings.add(&field.path, place + &message).subject(file.unwrap_or_default()).only_warn_if(!is_certain);
    }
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
        findings.add(&config.data.format.path, "must be ignition when there is an ignition block");
    }
}
