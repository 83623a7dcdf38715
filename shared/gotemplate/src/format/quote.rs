//! Strings in quotes, as `%q` prints them.

use super::Output;
use crate::error::Fault;
use crate::unicode;

/// Writes `text` between two of `mark`, with Go's escapes.
pub(crate) fn quote(output: &mut Output, text: &str, mark: char) -> Result<(), Fault> {
    output.push_char(mark)?;
    for c in text.chars() {
        let code = u32::from(c);
        match c {
            _ if c == mark || c == '\\' => output.push_char('\\').and_then(|()| output.push_char(c)),
            ' '..='~' => output.push_char(c),
            '\x07' => output.push("\\a"),
            '\x08' => output.push("\\b"),
            '\t' => output.push("\\t"),
            '\n' => output.push("\\n"),
            '\x0b' => output.push("\\v"),
            '\x0c' => output.push("\\f"),
            '\r' => output.push("\\r"),
            _ if c.is_ascii() => output.push(&format!("\\x{code:02x}")),
            _ if unicode::is_printable(c)? => output.push_char(c),
            _ => output.push(&format!("\\u{code:04x}")),
        }?;
    }
    output.push_char(mark)
}
