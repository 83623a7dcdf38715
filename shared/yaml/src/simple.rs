//! A short cut for documents in the block style that nearly all manifests and configs have. libyaml takes several times
//! as long for them.
//!
//! This reads mappings, lists, literal blocks and scalars of one line, in ASCII. At anything else, and at every error, it
//! gives up and leaves the whole document to libyaml. A test holds its trees and positions equal to libyaml's.

use std::ops::Range;
use std::rc::Rc;

use memchr::{memchr, memchr2_iter};

use crate::load::Loader;
use crate::{Dialect, Node, Scalar, Value, mapping};

/// libyaml looks no further than 1024 characters for the colon of a key.
const MAX_KEY_BYTES: usize = 1000;

/// The document, if the text is just one simple document. `offset` is added to every position.
pub(crate) fn document(loader: &Loader, text: &str, offset: usize) -> Option<Rc<Node>> {
    if !is_plain_ascii(text.as_bytes()) {
        return None;
    }
    let mut reader = Reader { loader, text, offset, at: 0, line: 0..0, children: Vec::with_capacity(32) };
    reader.go_to_token(if text.starts_with("---\n") { 4 } else { 0 });
    let root = reader.collection(0)?;
    reader.column().is_none().then_some(root)
}

fn is_plain_ascii(bytes: &[u8]) -> bool {
    // Without an early exit, the compiler tests many bytes at once.
    bytes.iter().fold(true, |is_plain, byte| is_plain & (matches!(byte, b' '..=b'~') | (*byte == b'\n')))
}

struct Reader<'a> {
    loader: &'a Loader,
    text: &'a str,
    offset: usize,
    at: usize,
    /// The line that holds `at`, without its line break.
    line: Range<usize>,
    /// The nodes of all collections that have not ended yet.
    children: Vec<Rc<Node>>,
}

impl Reader<'_> {
    fn byte(&self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    /// `None` at the end of the text, which sorts before every column.
    fn column(&self) -> Option<usize> {
        (self.at < self.text.len()).then(|| self.at - self.line.start)
    }

    fn is_space_or_end(&self, at: usize) -> bool {
        matches!(self.byte(at), None | Some(b' ' | b'\n'))
    }

    /// Whether this character is next, and stands alone.
    fn is_at(&self, indicator: u8) -> bool {
        self.byte(self.at) == Some(indicator) && self.is_space_or_end(self.at + 1)
    }

    fn skip_spaces(&mut self) {
        while self.byte(self.at) == Some(b' ') {
            self.at += 1;
        }
    }

    /// Goes to the first character of a line that is not a space.
    fn enter_line(&mut self, start: usize) {
        self.at = start.min(self.text.len());
        self.line.start = self.at;
        self.skip_spaces();
        let rest = self.text.as_bytes().get(self.at..).unwrap_or_default();
        self.line.end = self.at + memchr(b'\n', rest).unwrap_or(rest.len());
    }

    /// Goes past blank lines and comments.
    fn go_to_token(&mut self, line_start: usize) {
        self.enter_line(line_start);
        while matches!(self.byte(self.at), Some(b'\n' | b'#')) {
            self.enter_line(self.line.end + 1);
        }
    }

    /// Goes to the next token, and says whether that took it past the end of the line.
    fn leaves_line(&mut self) -> bool {
        let before = self.at;
        self.skip_spaces();
        let is_at_end = self.at == self.line.end || (self.at > before && self.byte(self.at) == Some(b'#'));
        if is_at_end {
            self.go_to_token(self.line.end + 1);
        }
        is_at_end
    }

    fn node(&self, value: Value, span: Range<usize>) -> Rc<Node> {
        Rc::new(Node { value, span: self.offset + span.start..self.offset + span.end, is_anchored: false })
    }

    fn collection(&mut self, depth: usize) -> Option<Rc<Node>> {
        let (start, column, first) = (self.at, self.column()?, self.children.len());
        let is_list = self.is_at(b'-');
        if depth >= self.loader.limits.depth {
            return None;
        }
        while self.column() == Some(column) && self.is_at(b'-') == is_list {
            if !is_list {
                let key = self.scalar().filter(|key| key.span.len() <= MAX_KEY_BYTES && self.is_at(b':'))?;
                self.children.push(key);
            }
            let value = self.value(column, is_list, depth + 1)?;
            self.children.push(value);
        }
        if self.column() > Some(column) || (self.column() == Some(column) && !is_list) {
            return None;
        }
        let children = self.children.drain(first..);
        let value = if is_list {
            Value::List(children.collect())
        } else {
            let mut refusal = None;
            let entries = mapping::entries(children, self.loader.dialect, self.loader.repeats, &mut refusal).ok();
            Value::Map(entries.filter(|_| refusal.is_none())?.into())
        };
        Some(self.node(value, start..self.at))
    }

    /// What follows the dash or the colon at which the reader stands, in a collection at this column.
    fn value(&mut self, column: usize, is_item: bool, depth: usize) -> Option<Rc<Node>> {
        self.at += 1;
        let after_indicator = self.at;
        if self.leaves_line() {
            // A key's list need not be indented.
            let is_list_of_key = !is_item && self.column() == Some(column) && self.is_at(b'-');
            return if self.column() > Some(column) || is_list_of_key {
                self.collection(depth)
            } else {
                Some(self.node(Value::Scalar(Scalar::bare("".into())), after_indicator..after_indicator))
            };
        }
        let start = self.at;
        let node = match self.text.as_bytes().get(start..)? {
            [b'|', ..] => return self.literal_block(column),
            [b'{', b'}', ..] => self.empty(Value::Map(Box::default()), depth)?,
            [b'[', b']', ..] => self.empty(Value::List(Box::default()), depth)?,
            _ if is_item && (self.is_at(b'-') || self.is_at_key()) => return self.collection(depth),
            _ => self.scalar()?,
        };
        let is_refused =
            self.loader.dialect == Dialect::GoYaml2 && node.scalar().is_some_and(Scalar::is_infinite_or_nan);
        (!is_refused && self.leaves_line()).then_some(node)
    }

    fn empty(&mut self, collection: Value, depth: usize) -> Option<Rc<Node>> {
        self.at += 2;
        (depth < self.loader.limits.depth).then(|| self.node(collection, self.at - 2..self.at))
    }

    fn is_at_key(&self) -> bool {
        self.end_of_scalar().is_some_and(|end| self.byte(end) == Some(b':'))
    }

    fn scalar(&mut self) -> Option<Rc<Node>> {
        let (start, end) = (self.at, self.end_of_scalar()?);
        let scalar = match self.byte(start)? {
            b'"' | b'\'' => Scalar::quoted(self.text.get(start + 1..end - 1)?.into()),
            _ => Scalar::bare(self.text.get(start..end)?.into()),
        };
        self.at = end;
        Some(self.node(Value::Scalar(scalar), start..end))
    }

    /// Where the scalar ends that starts here, if it has no escapes.
    fn end_of_scalar(&self) -> Option<usize> {
        let line = self.text.as_bytes().get(self.at..self.line.end)?;
        let length = match line {
            [quote @ (b'"' | b'\''), rest @ ..] => {
                memchr2_iter(*quote, b'\\', rest).next().filter(|at| rest.get(*at) == Some(quote))? + 2
            }
            [b'-' | b'?' | b':'] | [b'-' | b'?' | b':', b' ', ..] => return None,
            [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..] => return None,
            [b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>' | b'%' | b'@' | b'`', ..] => {
                return None;
            }
            _ => {
                let ends_scalar = |at: &usize| match line.get(*at) {
                    Some(b':') => self.is_space_or_end(self.at + at + 1),
                    _ => line.get(at.wrapping_sub(1)) == Some(&b' '),
                };
                let end = memchr2_iter(b':', b'#', line).find(ends_scalar).unwrap_or(line.len());
                line.get(..end)?.trim_ascii_end().len()
            }
        };
        Some(self.at + length)
    }

    fn literal_block(&mut self, column: usize) -> Option<Rc<Node>> {
        let start = self.at;
        let keeps_line_break = match self.text.get(start..self.line.end)? {
            "|" => true,
            "|-" => false,
            _ => return None,
        };
        self.enter_line(self.line.end + 1);
        let indent = self.column().filter(|indent| *indent > column && self.at < self.line.end)?;
        let (mut content, mut length) = (String::new(), 0);
        while self.line.start < self.text.len() {
            let has_content = self.line.len() > indent && self.at - self.line.start >= indent;
            if has_content {
                content += self.text.get(self.line.start + indent..self.line.end)?;
                length = content.len() + usize::from(keeps_line_break && self.line.end < self.text.len());
            } else if self.byte(self.at) != Some(b'\n') {
                break;
            }
            content.push('\n');
            self.enter_line(self.line.end + 1);
        }
        content.truncate(length);
        let node = self.node(Value::Scalar(Scalar::quoted(content.into())), start..self.line.start);
        self.go_to_token(self.line.start);
        Some(node)
    }
}

#[cfg(test)]
mod tests;
