//! Keeps the user's text, such as a file's name, from acting on a terminal or a CI runner.

use std::borrow::Cow;
use std::fmt::Write;
use std::io;

use serde::Serialize;
use serde_json::Value;

/// One line of text, with escapes such as `\n` and `\u{1b}` for whatever is not plain text.
pub(crate) fn line(text: &str) -> Cow<'_, str> {
    replace_unsafe(text, |escaped, character| match character {
        '\n' | '\r' | '\t' => escaped.extend(character.escape_default()),
        _ => escaped.extend(character.escape_unicode()),
    })
}

/// Indented JSON. It is safe to print, and a JSON parser reads the original text from it.
pub(crate) fn json(value: &Value) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write_json(value, &mut bytes);
    String::from_utf8(bytes).unwrap_or_default()
}

/// The same, written as it is made.
pub(crate) fn write_json(value: &impl Serialize, out: &mut dyn io::Write) -> io::Result<()> {
    let mut lines = JsonLines { line: Vec::new(), out };
    serde_json::to_writer_pretty(&mut lines, value)?;
    io::Write::write_all(&mut lines, b"\n")
}

/// Escapes JSON line by line. No line of it starts with `::`, and `serde_json` has escaped the line breaks in strings.
struct JsonLines<'a> {
    line: Vec<u8>,
    out: &'a mut dyn io::Write,
}

impl io::Write for JsonLines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(end) = bytes.iter().position(|byte| *byte == b'\n') else {
            self.line.extend_from_slice(bytes);
            return Ok(bytes.len());
        };
        self.line.extend_from_slice(&bytes[..end]);
        self.out.write_all(json_escapes(&String::from_utf8_lossy(&self.line)).as_bytes())?;
        self.out.write_all(b"\n")?;
        self.line.clear();
        Ok(end + 1)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A string in double quotes, which both JSON and YAML read as the original text.
pub(crate) fn quoted(text: &str) -> String {
    json_escapes(&Value::from(text).to_string()).into_owned()
}

fn json_escapes(json: &str) -> Cow<'_, str> {
    replace_unsafe(json, |escaped, character| {
        for unit in character.encode_utf16(&mut [0; 2]) {
            // Writing to a string cannot fail.
            let _ = write!(escaped, "\\u{unit:04x}");
        }
    })
}

fn replace_unsafe(text: &str, escape: impl Fn(&mut String, char)) -> Cow<'_, str> {
    let is_unsafe =
        |(at, character): (usize, char)| is_invisible(character) || (character == '#' && starts_command(&text[at..]));
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~') & (byte != b'#'));
    if is_plain || !text.char_indices().any(is_unsafe) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if is_unsafe((at, character)) { escape(&mut escaped, character) } else { escaped.push(character) }
    }
    escaped.into()
}

/// Control characters, line separators, and the marks that reorder or hide the text around them.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{ffff}')
}

/// Runners look for `##[error]` (GitHub), `##vso[…]` (Azure) and `##teamcity[…]` anywhere in a line. GitHub's
/// `::error::` counts only at the start of one, where the user's text never stands.
fn starts_command(text: &str) -> bool {
    text.strip_prefix("##")
        .is_some_and(|rest| rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('['))
}
