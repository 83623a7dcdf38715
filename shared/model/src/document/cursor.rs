//! Finding where JSON values end, without reading them.
//!
//! Most of a request is `managedFields`, the last-applied annotation and `status`, which no rule reads. serde_json
//! checks every byte that it skips, at several times the cost. The host has serialised the request itself, so this only
//! follows quotes and brackets. Whatever a rule reads is parsed by serde_json afterwards.

use super::blocks;
use crate::search::position;

/// A position in a JSON text.
#[derive(Debug)]
pub struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Reads a whole text with `read`, which must leave nothing but white space.
    pub fn read_all<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut cursor = Self { text, at: 0 };
        read(&mut cursor).filter(|_| cursor.peek().is_none())
    }

    /// The text of one member of a mapping. What follows it is not read.
    pub fn member(mapping: &'a str, wanted: &str) -> Option<&'a str> {
        let mut found = None;
        Self { text: mapping, at: 0 }.members(|key, cursor| {
            let value = cursor.value()?;
            found = (key == wanted).then_some(value);
            found.is_none().then_some(())
        });
        found
    }

    /// Whether the next value is a mapping.
    pub fn is_at_mapping(&mut self) -> bool {
        self.peek() == Some(b'{')
    }

    /// Reads a mapping, and gives its text. `each` gets every key, and must consume that key's value. Escapes in a key
    /// are left as they are: no serialiser uses one in a name that the model looks for.
    pub fn members(&mut self, mut each: impl FnMut(&'a str, &mut Self) -> Option<()>) -> Option<&'a str> {
        self.take(b'{')?;
        let start = self.at - 1;
        if self.take(b'}').is_none() {
            loop {
                let key = self.key()?;
                self.take(b':')?;
                each(key, self)?;
                if self.take(b',').is_none() {
                    break self.take(b'}')?;
                }
            }
        }
        self.text.get(start..self.at)
    }

    /// Reads a list. `each` gets every index, and must consume that item.
    pub fn items(&mut self, mut each: impl FnMut(usize, &mut Self) -> Option<()>) -> Option<()> {
        self.take(b'[')?;
        let mut index = 0;
        while self.take(b']').is_none() {
            if index > 0 {
                self.take(b',')?;
            }
            each(index, self)?;
            index += 1;
        }
        Some(())
    }

    /// Skips a value, and gives its text.
    pub fn value(&mut self) -> Option<&'a str> {
        let (first, bytes, start) = (self.peek()?, self.text.as_bytes(), self.at);
        self.at = match first {
            b'"' => end_of_string(bytes, start + 1)?,
            b'{' | b'[' => blocks::end_of_collection(bytes, start + 1)?,
            _ => start + bytes.get(start..)?.iter().position(|byte| matches!(byte, b',' | b'}' | b']' | ..=b' '))?,
        };
        self.text.get(start..self.at).filter(|text| !text.is_empty())
    }

    fn key(&mut self) -> Option<&'a str> {
        self.take(b'"')?;
        let start = self.at;
        self.at = end_of_string(self.text.as_bytes(), start)?;
        self.text.get(start..self.at - 1)
    }

    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    fn take(&mut self, byte: u8) -> Option<()> {
        (self.peek() == Some(byte)).then(|| self.at += 1)
    }
}

/// The position after the quote that ends a string. Most strings are short, and have no quote inside.
#[inline(always)]
fn end_of_string(bytes: &[u8], at: usize) -> Option<usize> {
    let quote = position(bytes, at, b'"')?;
    if bytes.get(quote - 1) == Some(&b'\\') { blocks::end_of_string(bytes, at) } else { Some(quote + 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Option<Vec<(String, &str)>> {
        let mut members = Vec::new();
        Cursor::read_all(text, |cursor| {
            cursor.members(|key, cursor| cursor.value().map(|value| members.push((key.into(), value))))
        })?;
        Some(members)
    }

    #[test]
    fn quotes_and_brackets_inside_strings_end_nothing() {
        let members =
            split(r#" { "ab" : "}\"\\" , "ä":[{"]":"\\\"{ long enough for a word"}],"c":-1.5e3, "d": {} } "#).unwrap();
        let expected =
            [("ab", r#""}\"\\""#), ("ä", r#"[{"]":"\\\"{ long enough for a word"}]"#), ("c", "-1.5e3"), ("d", "{}")];
        assert_eq!(members, expected.map(|(key, value)| (key.to_owned(), value)));
    }

    #[test]
    fn a_text_that_is_cut_short_or_runs_on_is_refused() {
        for text in
            ["", "[]", "{", r#"{"a"}"#, r#"{"a":}"#, r#"{"a":1,}"#, r#"{"a":"b\"}"#, r#"{"a":[[]}"#, "{a:1}", "{} x"]
        {
            assert_eq!(split(text), None, "{text}");
        }
    }
}
