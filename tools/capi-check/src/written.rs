//! How a string is written in its file, so that a byte of the value can be found in the text.

use std::ops::Range;

use capi_yaml::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    /// After `|` or `>`.
    Block,
}

/// A scalar as it stands in the text.
pub(crate) struct Written {
    pub(crate) style: Style,
    /// Its bytes, with quotes but without an anchor or a tag.
    pub(crate) span: Range<usize>,
    /// Each character of the value that is no white space: its byte in the value, and its bytes in the text. Only white
    /// space is changed by indents and folding, so these pair up in every style.
    characters: Vec<(usize, Range<usize>)>,
}

impl Written {
    /// `None` if the node is no scalar, or the text does not spell its value, as with `!!binary`.
    pub(crate) fn of(text: &str, node: &Node) -> Option<Self> {
        let value = node.scalar()?.text();
        let span = start_of(text, node)..node.span.end;
        let whole = text.get(span.clone())?;
        let (style, body) = match whole.bytes().next() {
            Some(b'\'') => (Style::SingleQuoted, span.start + 1..span.end - 1),
            Some(b'"') => (Style::DoubleQuoted, span.start + 1..span.end - 1),
            Some(b'|' | b'>') => (Style::Block, span.start + whole.find('\n').unwrap_or(whole.len())..span.end),
            _ => (Style::Plain, span.clone()),
        };
        let (mut rest, mut characters) = (text.get(body.clone())?, Vec::new());
        let mut in_value = value.char_indices().filter(|(_, character)| !is_space(*character));
        while let Some(first) = rest.chars().next() {
            let (length, is_blank) = match (style, first) {
                (Style::SingleQuoted, '\'') => (2, false),
                (Style::DoubleQuoted, '\\') => escape(rest)?,
                _ => (first.len_utf8(), is_space(first)),
            };
            if !is_blank {
                let (offset, character) = in_value.next()?;
                if character != first && first != '\\' {
                    return None;
                }
                let start = body.end - rest.len();
                characters.push((offset, start..start + length));
            }
            rest = rest.get(length..)?;
        }
        in_value.next().is_none().then_some(Self { style, span, characters })
    }

    /// Where the first character from this byte of the value on is written, or else the last of all.
    pub(crate) fn position(&self, offset: usize) -> Option<usize> {
        let index = self.characters.partition_point(|(at, _)| *at < offset);
        self.characters.get(index).or(self.characters.last()).map(|(_, written)| written.start)
    }

    /// The least part of the value that holds these bytes and can be found in the text, and its bytes in the text.
    pub(crate) fn around(&self, value: &str, part: &Range<usize>) -> Option<[Range<usize>; 2]> {
        let first = self.characters.partition_point(|(at, _)| *at <= part.start).checked_sub(1)?;
        let end_of = |at: usize| value.ceil_char_boundary(at + 1);
        let last = self.characters.partition_point(|(at, _)| end_of(*at) < part.end).max(first);
        let ((start, from), (last, to)) = (self.characters.get(first)?, self.characters.get(last)?);
        Some([*start..end_of(*last), from.start..to.end])
    }
}

/// Where a node starts, after its anchor and its tag.
pub(crate) fn start_of(text: &str, node: &Node) -> usize {
    let mut rest = text.get(node.span.clone()).unwrap_or_default();
    while rest.starts_with(['&', '!']) {
        rest = rest.trim_start_matches(|character| !is_space(character)).trim_start_matches(is_space);
    }
    node.span.end - rest.len()
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

/// The length of the escape that starts a text, and whether it stands for white space or for nothing.
fn escape(text: &str) -> Option<(usize, bool)> {
    let letter = text.chars().nth(1)?;
    let digits = match letter {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ => return Some((1 + letter.len_utf8(), is_space(letter) || matches!(letter, 'n' | 'r' | 't'))),
    };
    let code = u32::from_str_radix(text.get(2..2 + digits)?, 16).ok()?;
    // JSON writes some characters as two escapes.
    let is_pair = (0xd800..0xdc00).contains(&code) && text.get(6..8) == Some("\\u");
    Some((if is_pair { 12 } else { 2 + digits }, char::from_u32(code).is_some_and(is_space)))
}

#[cfg(test)]
mod tests {
    use capi_yaml::{Documents, Limits};

    use super::*;

    #[test]
    fn a_word_is_found_in_every_style() {
        for scalar in [
            "one\n  two word end",
            "'it''s\n  ''word'' end'",
            r#""\t\"ä\u00e4\x20\\\n word end""#,
            "\"one \\\n  word\"",
            "&a !!str one word",
            "|+2 # a comment\n   one\n\n  word\n\n",
            ">-\n  one\n  two\n\n    word",
        ] {
            let text = format!("key: {scalar}\n");
            let root = Documents::new(&text, Limits { depth: 2, alias_bytes: 0 }).next().unwrap().unwrap();
            let (value, written) = (root.text("key"), Written::of(&text, root.get("key").unwrap()).unwrap());
            let at = value.find("word").unwrap();
            assert_eq!(written.position(at), text.find("word"), "{scalar}");
            let [in_value, in_text] = written.around(value, &(at..at + 4)).unwrap();
            assert_eq!((&value[in_value], &text[in_text]), ("word", "word"), "{scalar}");
        }
    }
}
