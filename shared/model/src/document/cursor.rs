//! Finding where JSON values end, without reading them.
//!
//! Most of a request is `managedFields`, the last-applied annotation and `status`, which no rule reads. serde_json
//! checks every byte that it skips, at several times the cost. The host has serialised the request itself, so this only
//! follows quotes and brackets. Whatever a rule reads is parsed by serde_json afterwards.

use super::blocks;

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
    let quote = next_quote(bytes, at)?;
    if bytes.get(quote - 1) == Some(&b'\\') { blocks::end_of_string(bytes, at) } else { Some(quote + 1) }
}

/// The next quote, searched eight at a time. Strings are short, so setting `memchr` up would cost more.
#[inline(always)]
fn next_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    while let Some(word) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        // The lowest byte that is zero here gets its top bit set below.
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(b'"'));
        let matches = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if matches != 0 {
            return Some(at + matches.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    bytes.get(at..)?.iter().position(|byte| *byte == b'"').map(|offset| at + offset)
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
