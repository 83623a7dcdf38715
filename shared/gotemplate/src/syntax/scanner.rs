//! A position in the source, and the small pieces that can be read there.

use super::Span;
use crate::error::{Error, Fault, Phase};
use crate::unicode;

pub(super) const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

pub(super) struct Scanner<'a> {
    pub(super) source: &'a str,
    pub(super) offset: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn rest(&self) -> &'a str {
        self.source.get(self.offset..).unwrap_or_default()
    }

    pub(super) fn bytes(&self) -> &'a [u8] {
        self.source.as_bytes().get(self.offset..).unwrap_or_default()
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.offset).copied()
    }

    pub(super) fn since(&self, start: usize) -> Span {
        Span { start, end: self.offset }
    }

    /// Moves past the next byte if it is one of `choices`.
    pub(super) fn eat(&mut self, choices: &[u8]) -> bool {
        let found = self.peek().is_some_and(|byte| choices.contains(&byte));
        self.offset += usize::from(found);
        found
    }

    pub(super) fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> bool {
        let count = self.bytes().iter().take_while(|&&byte| wanted(byte)).count();
        self.offset += count;
        count > 0
    }

    pub(super) fn skip_spaces(&mut self) -> bool {
        self.skip_while(is_space)
    }

    /// Reads the text up to the next action, and that action's opening. The flag says whether there is an action.
    pub(super) fn text_and_opening(&mut self) -> (Span, bool) {
        let start = self.offset;
        loop {
            self.offset += self.rest().find('{').unwrap_or(self.rest().len());
            let mut text = self.since(start);
            match self.bytes() {
                [] => return (text, false),
                [b'{', b'{', b'-', next, ..] if is_space(*next) => {
                    text.end = start + text.of(self.source).trim_end_matches(SPACES).len();
                    self.offset += 4;
                    return (text, true);
                }
                [b'{', b'{', ..] => {
                    self.offset += 2;
                    return (text, true);
                }
                _ => self.offset += 1,
            }
        }
    }

    /// Skips a comment and the end of its action, if one starts here.
    pub(super) fn comment(&mut self) -> Result<bool, Error> {
        let Some(inside) = self.rest().strip_prefix("/*") else { return Ok(false) };
        let length = inside.find("*/").ok_or_else(|| self.fails("", "a comment is never closed; end it with */}}"))?;
        self.offset += length + 4;
        if matches!(self.bytes(), [space, b'-', ..] if is_space(*space)) {
            self.offset += 1;
        }
        if self.closing() { Ok(true) } else { Err(self.fails("", "a comment must fill its action; end it with */}}")) }
    }

    pub(super) fn is_at_closing(&self) -> bool {
        match self.bytes() {
            [b'}', b'}', ..] => true,
            [b'-', b'}', b'}', ..] => self.source.get(..self.offset).is_some_and(|before| before.ends_with(SPACES)),
            _ => false,
        }
    }

    /// Moves past the end of an action, if it is here.
    pub(super) fn closing(&mut self) -> bool {
        if !self.is_at_closing() {
            return false;
        }
        let trims = self.eat(b"-");
        self.offset += 2;
        if trims {
            self.skip_spaces();
        }
        true
    }

    /// Reads letters, digits and underscores, of which there may be none.
    pub(super) fn word(&mut self) -> Result<&'a str, Error> {
        let start = self.offset;
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if self.peek().is_some_and(|byte| !byte.is_ascii()) {
            for c in self.rest().chars() {
                if !unicode::is_name_part(c).map_err(|fault| self.error("the parser", fault))? {
                    break;
                }
                self.offset += c.len_utf8();
            }
        }
        Ok(self.since(start).of(self.source))
    }

    /// Whether a name may end here.
    pub(super) fn is_at_boundary(&self) -> bool {
        match self.bytes() {
            [] | [b'.' | b',' | b'|' | b':' | b'(' | b')', ..] | [b'}', b'}', ..] => true,
            [byte, ..] => is_space(*byte),
        }
    }

    pub(super) fn error(&self, name: &str, fault: Fault) -> Error {
        fault.at(Phase::Parse, self.source, self.offset, name)
    }

    pub(super) fn fails(&self, name: &str, words: &'static str) -> Error {
        self.error(name, Fault::fails(words))
    }

    /// The error for whatever is here, with advice on the usual mistakes.
    pub(super) fn unexpected(&self) -> Error {
        let words = match self.peek() {
            None => "an action is never closed; end it with }}",
            Some(b'}') if self.is_at_closing() => "a value is missing before }}; add one",
            Some(b'}') => "an action ends with a single brace; end it with }}",
            Some(b'-') if self.is_at_closing() => "a value is missing before -}}; add one",
            Some(b'-') => "a name cannot contain a dash; read such a key with index, as in (index .labels \"a-b\")",
            Some(b'[') => "there are no square brackets in templates; use index, as in (index .list 0)",
            Some(b'=' | b'<' | b'>' | b'!' | b'&') => {
                "there are no operators in templates; call eq, ne, lt, gt, and, or or not, as in (eq .a .b), \
                 and put a space before the = of an assignment"
            }
            Some(b'/') => "a slash is out of place; a comment starts with {{/* or {{- /*",
            Some(b')') => "a closing parenthesis is out of place; remove it, or put a value in parentheses",
            _ => "an action has a character that is out of place; separate values with spaces, and quote text",
        };
        self.fails("", words)
    }
}
