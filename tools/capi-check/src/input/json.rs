//! JSON as a tree with positions. serde_json parses it, and a cursor follows along to say where each value is.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use capi_yaml::{Entry, Error, Node, Problem, Scalar, Value};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

pub(super) struct Read {
    pub(super) root: Rc<Node>,
    pub(super) repeated_key: Option<Error>,
}

/// The value that follows an offset.
pub(super) fn read_value(text: &str, offset: usize, max_depth: usize) -> Result<Read, Error> {
    let rest = text.get(offset..).unwrap_or_default();
    let mut deserializer = serde_json::Deserializer::from_str(rest);
    // The cursor has a limit of its own, the same as for YAML.
    deserializer.disable_recursion_limit();
    let mut cursor = Cursor { text, offset, depth: 0, max_depth, repeated_key: None };
    match cursor.deserialize(&mut deserializer) {
        Ok(root) => Ok(Read { root, repeated_key: cursor.repeated_key }),
        Err(_) if cursor.depth > max_depth => {
            Err(Error { problem: Problem::TooDeep(max_depth), offset: cursor.offset })
        }
        Err(error) => Err(syntax_error(&error, text, offset)),
    }
}

/// Where the value that follows an offset ends. This builds no tree.
pub(super) fn end_of_value(text: &str, offset: usize) -> Result<usize, Error> {
    let mut deserializer = serde_json::Deserializer::from_str(text.get(offset..).unwrap_or_default());
    let value = <&RawValue>::deserialize(&mut deserializer).map_err(|error| syntax_error(&error, text, offset))?;
    Ok(bytes_of(value, text).end)
}

/// The place of a value in the text from which it is borrowed.
pub(super) fn bytes_of(value: &RawValue, text: &str) -> Range<usize> {
    let start = value.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + value.get().len()
}

/// serde_json's error, when it had started to read at `start`.
fn syntax_error(error: &serde_json::Error, text: &str, start: usize) -> Error {
    let lines = text.get(start..).unwrap_or_default().split_inclusive('\n').take(error.line().saturating_sub(1));
    let end = start + lines.map(str::len).sum::<usize>() + error.column();
    let (message, last) = (error.to_string(), text.floor_char_boundary(end.saturating_sub(1)));
    let (sentence, offset) = match text.get(last..).and_then(|rest| rest.chars().next()) {
        // It stops before a control character, and after any other that it does not expect.
        _ if message.starts_with("control character") => {
            ("a string holds a tab, a line break or another control character; escape it".into(), end)
        }
        Some(character) if capi_yaml::is_false_space(character) => (capi_yaml::describe_false_space(character), last),
        _ => (message.split(" at line ").next().unwrap_or_default().into(), last),
    };
    Error { problem: Problem::Syntax(sentence), offset }
}

struct Cursor<'a> {
    text: &'a str,
    /// The end of the last token that serde_json has read.
    offset: usize,
    depth: usize,
    max_depth: usize,
    repeated_key: Option<Error>,
}

impl Cursor<'_> {
    /// Moves to the next value or closing bracket, and gives its first byte.
    fn skip_separators(&mut self) -> Option<u8> {
        let rest = self.text.as_bytes().get(self.offset..)?;
        let skipped = rest.iter().position(|byte| !byte.is_ascii_whitespace() && !matches!(byte, b',' | b':'))?;
        self.offset += skipped;
        rest.get(skipped).copied()
    }
}

impl<'a> DeserializeSeed<'a> for &mut Cursor<'a> {
    type Value = Rc<Node>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Rc<Node>, D::Error> {
        let (first, start) = (self.skip_separators(), self.offset);
        let value = if matches!(first, Some(b'{' | b'[')) {
            self.depth += 1;
            if self.depth > self.max_depth {
                return Err(de::Error::custom("too deep"));
            }
            self.offset += 1;
            let value = deserializer.deserialize_any(&mut *self)?;
            self.skip_separators();
            self.offset += 1;
            self.depth -= 1;
            value
        } else {
            let written = <&RawValue>::deserialize(deserializer)?.get();
            self.offset += written.len();
            Value::Scalar(scalar(written).map_err(de::Error::custom)?)
        };
        Ok(Rc::new(Node { value, span: start..self.offset, is_anchored: false }))
    }
}

impl<'a> Visitor<'a> for &mut Cursor<'a> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Value::List(items.into()))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = access.next_key_seed(&mut *self)? {
            entries.push(Entry { key, value: access.next_value_seed(&mut *self)? });
        }
        if let Some(entry) = capi_yaml::repeated_key(&entries) {
            self.repeated_key.get_or_insert(Error { problem: Problem::DuplicateKey, offset: entry.key.span.start });
        }
        Ok(Value::Map(entries.into()))
    }
}

/// JSON's numbers, booleans and null mean the same as bare YAML.
fn scalar(written: &str) -> serde_json::Result<Scalar> {
    match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        None => Ok(Scalar::bare(written.into())),
        Some(text) if !text.contains('\\') => Ok(Scalar::quoted(text.into())),
        Some(_) => serde_json::Deserializer::from_str(written).deserialize_bytes(Unescaped).map(Scalar::quoted),
    }
}

/// Reads a string as bytes, because serde_json refuses half a surrogate pair in text. Go makes it U+FFFD.
struct Unescaped;

impl Visitor<'_> for Unescaped {
    type Value = Box<str>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Box<str>, E> {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            // A surrogate comes as three invalid bytes, of which this is the first.
            if chunk.invalid().starts_with(&[0xed]) {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        Ok(text.into())
    }
}
