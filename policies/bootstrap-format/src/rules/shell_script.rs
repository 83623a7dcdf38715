//! The script that a config's commands share with the command that starts the node.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::Bootstrap;
use capi_model::kubeadm::Format;

use super::exports::SPACED_EXPORT;
use crate::jinja::Rendering;
use crate::shell::{self, Fault, MAX_DEPTH, Problem, Script};

pub(crate) const RULES: [Rule<Commands>; 2] = [BROKEN_SCRIPT, SPACED_EXPORT];

/// A config of any bootstrap provider.
pub(crate) struct Commands<'a> {
    context: &'a Context<'a>,
    pub(super) config: Bootstrap<'a>,
    format: Format,
}

impl Subject for Commands<'static> {
    type View<'a> = Commands<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Commands<'a>> {
        Bootstrap::of(context.object).and_then(|config| Some(Commands { context, format: config.format()?, config }))
    }
}

const BROKEN_SCRIPT: Rule<Commands> = Rule {
    name: "broken-script",
    actions: Actions::DENY_IN_PREVIEW,
    about: "The commands share one shell script with the command that starts the node, and an unclosed quote, block \
            or here-document, or another syntax error, keeps that command from running. It only warns of a fault \
            after that command or in `bootCommands`, of an early `exit`, and where a placeholder or another shell \
            might change the result. Configs for Windows are not judged.",
    source: "https://github.com/canonical/cloud-init/blob/04eacd06e/cloudinit/util.py",
    check: broken_script,
};

fn broken_script(Commands { context, config, format }: &Commands<'_>, findings: &mut Findings) {
    let (format, commands) = (*format, config.scripts());
    let main = Script { format, before: &commands.before_start, after: Some(&commands.after_start) };
    let boot = (format == Format::CloudConfig).then_some(Script { format, before: &commands.at_boot, after: None });
    let problems: Vec<_> = boot.iter().chain([&main]).filter_map(Script::problem).collect();
    if problems.is_empty() || shell::is_for_windows(config) {
        return;
    }
    for problem in problems {
        let is_fatal = problem.is_certain && problem.stops_node;
        // Some providers that do without cloud-init run each command alone, which ends its here-document.
        let may_run_alone = is_fatal
            && (problem.fault, format) == (Fault::UnendedHereDocument, Format::CloudConfig)
            && Rendering::of(context, config) != Rendering::Surely;
        let token = match problem.fault {
            Fault::Unclosed(token, _) | Fault::Unexpected(token) => token,
            Fault::UnendedHereDocument => "<<",
            Fault::Swallowed | Fault::Exits | Fault::TooDeep => "",
        };
        findings
            .add(&problem.command.path, message(&problem))
            .token_on_line(problem.command.text(), problem.line, token)
            .only_warn_if(!is_fatal || may_run_alone);
    }
}

fn message(Problem { fault, line, stops_node, .. }: &Problem<'_, '_>) -> String {
    let result = if *stops_node { "the node is never started" } else { "the script stops here" };
    let text = match fault {
        Fault::Unclosed(quote @ ("'" | "\"" | "`"), _) => {
            format!("the quote {quote} is not closed, so {result}; close it, or put a backslash before it")
        }
        Fault::Unclosed(opening, closing) => format!("`{opening}` has no `{closing}`, so {result}; add it"),
        Fault::UnendedHereDocument => format!(
            "a here-document never ends, so {}; put its end word alone on a line, with no space around it",
            if *stops_node { result } else { "it takes in the rest of the script" }
        ),
        Fault::Unexpected("") => format!("a command cannot go on like this, so {result}; look for a missing `;`"),
        Fault::Unexpected(token) => {
            format!("the shell does not expect `{token}` here, so {result}; complete the command, or quote the text")
        }
        Fault::Swallowed => "a quote, a here-document or a final backslash runs on into the command that starts the \
                             node; end it here"
            .into(),
        Fault::Exits => {
            "exit or exec ends the script before the node is started; move this into a file, and run that".into()
        }
        Fault::TooDeep => format!("the script was not checked, since it exceeds the depth limit of {MAX_DEPTH} levels"),
    };
    format!("line {line}: {text}")
}
