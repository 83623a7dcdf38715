//! Variables that a config's commands export.

use std::cell::LazyCell;

use capi_engine::{Actions, Findings, Rule};

use super::shell_script::Commands;
use crate::shell;

pub(super) const SPACED_EXPORT: Rule<Commands> = Rule {
    name: "spaced-export",
    actions: Actions::WARN,
    about: "A command exports a variable with a space beside its `=`, as a template easily prints it. The variable \
            does not get its value, and the shell takes the value for another name. Where `sh` is dash, as on Ubuntu, \
            a value that is no name also ends the script. An empty value before another assignment, a name in capitals \
            or a comment passes.",
    source: "https://github.com/vmware-tanzu/tanzu-framework/commit/986bff729",
    check: spaced_export,
};

fn spaced_export(Commands { config, .. }: &Commands<'_>, findings: &mut Findings) {
    let (scripts, is_for_windows) = (config.scripts(), LazyCell::new(|| shell::is_for_windows(config)));
    for command in scripts.at_boot.iter().chain(scripts.before_start.iter()).chain(scripts.after_start.iter()) {
        if let Some(index) = command.text().lines().position(is_spaced_export)
            && !*is_for_windows
        {
            let line = index + 1;
            let message = format!(
                "line {line}: a space beside the = keeps the value from the variable, and can end the script; remove \
                 the space"
            );
            findings.add(&command.path, message).token_on_line(command.text(), line, "export");
        }
    }
}

fn is_spaced_export(line: &str) -> bool {
    let is_name = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let mut words = line.split_whitespace();
    let (Some("export"), Some(first), Some(next)) = (words.next(), words.next(), words.next()) else { return false };
    let Some(name) = first.strip_suffix('=') else { return is_name(first) && next.starts_with('=') };
    let is_variable = match next.split_once('=') {
        Some((other, _)) => is_name(other),
        None => is_name(next) && next == next.to_ascii_uppercase() && !next.starts_with(|c: char| c.is_ascii_digit()),
    };
    // A Jinja tag may strip the space before it.
    is_name(name) && !is_variable && !next.starts_with(['#', ';', '&', '|', '\\', '{', '>'])
}
