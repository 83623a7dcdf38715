//! Configs for Windows. cloudbase-init gives their commands to cmd.exe, and no field says so.

use capi_model::kubeadm::{Format, is_control_plane};
use capi_model::{Bootstrap, Text};

/// Text that gives a Windows config away, in any of its fields.
const MARKS: [&str; 11] =
    ["windows", "powershell", "pwsh", "npipe:", ".ps1", ".exe", ".bat", ".cmd", "$env:", "administrators", "hklm"];

/// How commands of cmd.exe start.
#[rustfmt::skip]
const COMMANDS: [&str; 27] = [
    "rem ", "::", "@", "cmd ", "call ", "goto ", "if exist ", "if not ", "if defined ", "if errorlevel ", "if /i ",
    "for /", "for %", "set /", "setx ", "net ", "netsh ", "nssm ", "reg ", "sc ", "wmic ", "schtasks ", "icacls ",
    "copy ", "del ", "echo.", "choco ",
];

/// Whether anything in a config suggests Windows. A wrong yes only leaves its script unchecked.
pub(crate) fn is_for_windows(config: &Bootstrap<'_>) -> bool {
    if config.format() != Some(Format::CloudConfig) || is_control_plane(config.object.kind) {
        return false;
    }
    let commands = [config.early_commands(), config.late_commands()].concat();
    commands.iter().map(Text::text).flat_map(str::lines).any(is_windows_command) || config.any_text(has_mark)
}

fn has_mark(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let is_drive = |word: &str| matches!(word.as_bytes(), [b'a'..=b'z', b':', b'/' | b'\\', ..]);
    MARKS.iter().any(|mark| capi_model::contains(&text, mark))
        || text.split([' ', '"', '\'', '=', '>', '(']).any(is_drive)
}

fn is_windows_command(line: &str) -> bool {
    let is_name = |name: &str| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let has_variable = line
        .split('%')
        .skip(1)
        .collect::<Vec<_>>()
        .split_last()
        .is_some_and(|(_, between)| between.iter().any(|name| is_name(name)));
    let is_capitalized = |word: &str| matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]);
    let is_cmdlet =
        |word: &str| word.split_once('-').is_some_and(|(verb, noun)| is_capitalized(verb) && is_capitalized(noun));
    let lower_case = line.trim_start().to_ascii_lowercase();
    has_variable
        || line.split([' ', '(']).find(|word| !word.is_empty()).is_some_and(is_cmdlet)
        || COMMANDS.iter().any(|start| lower_case.starts_with(start))
}
