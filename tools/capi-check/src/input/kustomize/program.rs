//! The one place that runs another program, and only for `--kustomize`.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::input::files::real_path;

const PROGRAMS: [(&str, &str); 2] = [("kustomize", "build"), ("kubectl", "kustomize")];
const MAX_CAUSE_CHARS: usize = 300;

pub(super) enum Failure {
    NoProgram,
    /// Why the overlay was not built.
    Overlay(String),
}

/// What an overlay builds. Plugins and Helm stay off. As in Flux, it may read files outside its own folder.
pub(super) fn build(folder: &Path) -> Result<String, Failure> {
    for (program, verb) in PROGRAMS {
        let mut command = Command::new(program);
        // An absolute path is taken neither for a flag nor for a repository's address.
        command.args([verb, "--load-restrictor", "LoadRestrictionsNone"]).arg(real_path(folder)).stdin(Stdio::null());
        return match command.output() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            Err(error) => Err(Failure::Overlay(format!("cannot run {program}: {error}"))),
            Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
            Ok(output) => Err(Failure::Overlay(format!(
                "this overlay does not build: {}; for all of the message, run {program} {verb} {}",
                cause(&String::from_utf8_lossy(&output.stderr)),
                folder.display()
            ))),
        };
    }
    Err(Failure::NoProgram)
}

/// kustomize's error, up to where it starts to repeat a patch or an object, which may hold a secret.
fn cause(errors: &str) -> String {
    let mut lines = errors.lines().filter(|line| !line.starts_with("# Warning") && !line.trim().is_empty());
    let line = lines.next().unwrap_or("it gives no reason");
    let end = ["`", "{", "map[", "[patch:", "\\n"].iter().filter_map(|start| line.find(start)).min();
    let line = line[..end.unwrap_or(line.len())].trim_start_matches("Error: ").trim_start_matches("error: ");
    // Each kustomization on the way adds to the start, and the cause comes last.
    let excess = line.chars().count().saturating_sub(MAX_CAUSE_CHARS);
    let cause: String = line.trim_end_matches([' ', ':']).chars().skip(excess).collect();
    if excess > 0 { format!("...{cause}") } else { cause }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_repeats_no_patch() {
        let errors =
            "# Warning: 'bases' is deprecated.\nError: trouble configuring a builtin: `\npatch: 'token: Zq7'\n`";
        assert_eq!(cause(errors), "trouble configuring a builtin");
        assert_eq!(cause("error: missing kind in object {map[token:Zq7]}"), "missing kind in object");
    }
}
