//! Text that cloud-init takes for Jinja and cannot render.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::Bootstrap;

use crate::jinja::{self, Fault, Place, Problem, Rendering};

pub(crate) const RULES: [Rule<Template>; 1] = [BROKEN_JINJA];

/// A config of any bootstrap provider whose data is marked as a Jinja template.
pub(crate) struct Template<'a> {
    context: &'a Context<'a>,
    config: Bootstrap<'a>,
}

impl Subject for Template<'static> {
    type View<'a> = Template<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Template<'a>> {
        Bootstrap::of(context.object).filter(Bootstrap::is_jinja_template).map(|config| Template { context, config })
    }
}

const BROKEN_JINJA: Rule<Template> = Rule {
    name: "broken-jinja",
    actions: Actions::DENY,
    about: "Under cloud-config, a file, command or flag is not valid Jinja, so cloud-init drops the whole document. \
            Go templates and the shell's `${#name}` are the usual causes. It denies only what Jinja2 surely refuses, \
            and is silent where the machines' provider keeps Jinja from running. It warns where that provider is not \
            known, when a later `#}` turns `${#` into a comment, and past the parser's limits.",
    source: "https://github.com/canonical/cloud-init/blob/04eacd06e/cloudinit/handlers/jinja_template.py",
    check: broken_jinja,
};

fn broken_jinja(Template { context, config }: &Template<'_>, findings: &mut Findings) {
    let problems = jinja::problems(config, context.is_initialized_control_plane);
    if problems.is_empty() {
        return;
    }
    let rendering = Rendering::of(context, config);
    if rendering == Rendering::Never {
        return;
    }
    for Problem { field, place, line, fault, is_certain } in problems {
        let (what, remedy) = (description(fault, place), remedy(fault, place, rendering));
        let (message, file) = match place {
            Place::File(path) => (format!("line {line}: {what}; {remedy}"), path),
            _ => (format!("{what}; {remedy}"), ""),
        };
        findings.add(&field.path, message).subject(file).only_warn_if(!is_certain || rendering != Rendering::Surely);
    }
}

fn description(fault: Fault, place: Place<'_>) -> String {
    match fault {
        Fault::UnclosedComment => "{# opens a Jinja comment, so cloud-init drops the whole config",
        Fault::Backslash if place == Place::Command => {
            "double quotes and line breaks in a command are escaped, which Jinja refuses in a tag"
        }
        Fault::UnbalancedBlock => "a Jinja block lacks its start or end tag, so cloud-init drops the whole config",
        Fault::SwallowedText => "Jinja deletes everything from {# to the next #}",
        Fault::Limit(limit) => return format!("the Jinja was not checked, since it exceeds the limit of {limit}"),
        Fault::InvalidTag | Fault::Backslash | Fault::Doubtful => {
            "a tag is not valid Jinja, so cloud-init drops the whole config"
        }
    }
    .into()
}

/// `{% raw %}` is safe only in a command. Elsewhere Jinja removes the line break after `{% endraw %}`, which joins two
/// lines or even two files.
fn remedy(fault: Fault, place: Place<'_>, rendering: Rendering) -> &'static str {
    let is_comment = matches!(fault, Fault::UnclosedComment | Fault::SwallowedText);
    match (fault, place) {
        (Fault::Limit(_), _) => "simplify it",
        (Fault::UnbalancedBlock, _) => "add it",
        (Fault::Backslash, Place::Command) => "use single quotes",
        // Where Jinja does not run, an escape would reach the node as it is.
        (_, Place::File(_)) if rendering != Rendering::Surely => {
            "if its provider runs Jinja, encode the file as base64"
        }
        _ if rendering != Rendering::Surely => "if its provider runs Jinja, move this into a base64 file",
        (_, Place::Command) => "wrap it in {% raw %} and {% endraw %}",
        (_, Place::File(_)) if is_comment => r#"encode the file as base64, or write {{ "{#" }} for {#"#,
        (_, Place::File(_)) => r#"encode the file as base64, or write {{ "{{" }} for a literal {{"#,
        _ if is_comment => r#"write {{ "{#" }} for {#"#,
        _ => r#"correct it, or write {{ "{{" }} for a literal {{"#,
    }
}
