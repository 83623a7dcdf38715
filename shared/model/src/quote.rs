//! Names and values as messages show them.

use std::fmt::{self, Write};

/// A value in double quotes, escaped and cut short.
#[derive(Debug, Clone, Copy)]
pub struct Quoted<'a> {
    text: &'a str,
    limit: usize,
}

/// Quotes a name or a value. Never pass it file content, a command or a credential.
pub fn quote(text: &str) -> Quoted<'_> {
    Quoted { text, limit: 64 }
}

/// Quotes an id that the reader has to copy, and so needs whole.
pub fn quote_id(text: &str) -> Quoted<'_> {
    Quoted { text, limit: 200 }
}

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_char('"')?;
        let mut characters = self.text.chars();
        for character in characters.by_ref().take(self.limit) {
            match character {
                ' '..='~' if !matches!(character, '"' | '\\') => formatter.write_char(character)?,
                _ => write!(formatter, "{}", character.escape_debug())?,
            }
        }
        formatter.write_str(if characters.next().is_some() { "...\"" } else { "\"" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_on_one_short_line() {
        assert_eq!(quote("it's\n\"ä\"\u{1b}\u{2028}").to_string(), r#""it's\n\"ä\"\u{1b}\u{2028}""#);
        assert_eq!(quote(&"ä".repeat(65)).to_string(), format!("\"{}...\"", "ä".repeat(64)));
    }
}
