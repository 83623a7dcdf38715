//! Text that cloud-init takes for Jinja and cannot render.

use capi_engine::{Actions, Findings, Rule};

use super::sources::JINJA_HANDLER;
use crate::jinja::{Fault, Problem, Rendering};
use crate::readback::{Delivery, Needs, Role};

pub(super) const BROKEN_JINJA: Rule<Delivery> = Rule {
    name: "broken-jinja",
    actions: Actions::DENY,
    about: "Under cloud-config, a file, command, flag or other field is not valid Jinja, so cloud-init drops the whole document. \
            Go templates and the shell's `${#name}` are the usual causes. So are single quotes in a value of kubeadm's that starts with `{{`, since \
            the generated YAML doubles them. It denies only what Jinja2 surely refuses, \
            and is silent where the machines' provider keeps Jinja from running. It warns where that provider is not \
            known, when a later `#}` turns `${#` into a comment, and past the parser's limits.",
    source: JINJA_HANDLER,
    check: broken_jinja,
};

fn broken_jinja(delivery: &Delivery<'_>, findings: &mut Findings) {
    for &Problem { slot, line, place, fault, is_certain } in &delivery.jinja().problems {
        let (Some(slot), rendering) = (delivery.slots.get(slot), delivery.has(Needs::Jinja)) else { continue };
        if rendering == Rendering::Never {
            return;
        }
        let (what, remedy) = (description(fault, slot.role), remedy(fault, slot.role, rendering));
        let (message, file) = match slot.is_content() {
            true => (format!("line {line}: {what}; {remedy}"), slot.subject),
            false => (format!("{what}; {remedy}"), ""),
        };
        findings
            .add(&slot.field.path, message)
            .subject(file)
            .token_at(slot.field.text(), place.shown_tag(slot))
            .only_warn_if(!is_certain || rendering != Rendering::Surely);
    }
}

fn description(fault: Fault, role: Role) -> String {
    match fault {
        Fault::UnclosedComment => "{# opens a Jinja comment, so cloud-init drops the whole config",
        Fault::Backslash if role == Role::Command => {
            "double quotes and line breaks in a command are escaped, which Jinja refuses in a tag"
        }
        Fault::UnbalancedBlock => "a Jinja block lacks its start or end tag, so cloud-init drops the whole config",
        Fault::DoubledQuotes => "the generated YAML doubles this value's single quotes, which breaks its Jinja tag",
        Fault::LeadingZero => "Jinja 3 refuses a number with a leading zero, so cloud-init drops the whole config",
        Fault::SwallowedText => "Jinja deletes everything from {# to the next #}",
        Fault::Limit(limit) => return format!("the Jinja was not checked, since it exceeds the limit of {limit}"),
        Fault::InvalidTag | Fault::Backslash | Fault::Doubtful => {
            "a tag in braces is not valid Jinja, so cloud-init drops the whole config"
        }
    }
    .into()
}

/// `{% raw %}` is safe only in a command. Elsewhere Jinja removes the line break after `{% endraw %}`, which joins two
/// lines or even two files.
fn remedy(fault: Fault, role: Role, rendering: Rendering) -> &'static str {
    let is_comment = matches!(fault, Fault::UnclosedComment | Fault::SwallowedText);
    match (fault, role) {
        (Fault::Limit(_), _) => "simplify it",
        (Fault::UnbalancedBlock, _) => "add it",
        (Fault::LeadingZero, _) => "remove the zero, or put the number in quotes",
        (Fault::DoubledQuotes, _) => "use double quotes inside the tag",
        (Fault::Backslash, Role::Command) => "use single quotes",
        (_, Role::EncodedContent) => "encode the content",
        // Where Jinja does not run, an escape would reach the node as it is.
        (_, Role::Content) if rendering != Rendering::Surely => "if its provider runs Jinja, encode the file as base64",
        _ if rendering != Rendering::Surely => "if its provider runs Jinja, move this into a base64 file",
        (_, Role::Command) => "wrap it in {% raw %} and {% endraw %}",
        (_, Role::Content) if is_comment => r#"encode the file as base64, or write {{ "{#" }} for {#"#,
        (_, Role::Content) => r#"encode the file as base64, or write {{ "{{" }} for a literal {{"#,
        _ if is_comment => r#"write {{ "{#" }} for {#"#,
        _ => r#"correct it, or write {{ "{{" }} for a literal {{"#,
    }
}
