//! The documents of a file, told apart as kubectl does it: by lines that start with `---`, before any parsing.

use std::ops::Range;
use std::rc::Rc;

use crate::load::Loader;
use crate::mapping::Repeats;
use crate::{Dialect, Error, Limits, Node, Problem};

/// The documents of a file, as kubectl reads them. A broken document does not hide those after it.
///
/// Two things are errors here that kubectl passes over, because it loses text without a word: a key that is written
/// twice, and text between the end of a document and the next `---`.
pub struct Documents<'a> {
    text: &'a str,
    /// Where the next section starts.
    position: usize,
    loader: Loader,
    /// An error about the text that follows the document that was returned last.
    pending: Option<Error>,
}

/// A document that is valid YAML.
#[derive(Debug)]
pub struct Document {
    /// Its tree.
    pub root: Rc<Node>,
    /// Why kubectl refuses it all the same. That does not matter in a file that is meant for another program.
    pub refusal: Option<Error>,
}

impl<'a> Documents<'a> {
    /// Reads a text that has no byte order mark.
    pub fn new(text: &'a str, limits: Limits) -> Self {
        Self::starting_at(text, 0, limits)
    }

    /// Reads a text from a byte on. Offsets still count from its start.
    pub fn starting_at(text: &'a str, offset: usize, limits: Limits) -> Self {
        let loader = Loader { dialect: Dialect::GoYaml2, repeats: Repeats::Refused, limits, alias_bytes: 0 };
        Self { text, position: offset, loader, pending: None }
    }

    /// Like `next`, but it gives the tree of a document that only kubectl refuses.
    pub fn next_document(&mut self) -> Option<Result<Document, Error>> {
        while self.pending.is_none() && self.position < self.text.len() {
            let (section, refusal) = self.next_section();
            match self.loader.load(self.text, section.clone()) {
                Ok(None) => {}
                Ok(Some(loaded)) => {
                    self.pending = ignored_text(self.text, loaded.end..section.end);
                    return Some(Ok(Document { root: loaded.root, refusal: refusal.or(loaded.refusal) }));
                }
                Err(error) => {
                    // This limit is for the whole text, so every later alias would exceed it too.
                    if matches!(error.problem, Problem::TooManyAliases(_)) {
                        self.position = self.text.len();
                    }
                    return Some(Err(error));
                }
            }
        }
        self.pending.take().map(Err)
    }

    /// The bytes from one separator to the next, and what kubectl objects to while it splits them off.
    fn next_section(&mut self) -> (Range<usize>, Option<Error>) {
        let (first, mut start) = (self.position, self.position);
        let (mut refusal, mut directive, mut has_content) = (None, None, false);
        self.position = self.text.len();
        for (at, line) in lines(self.text, first..self.text.len()) {
            let Some(rest) = line.strip_prefix("---") else {
                if !has_content && line.starts_with('%') {
                    directive.get_or_insert(at);
                } else {
                    has_content = has_content || !is_blank(line);
                }
                continue;
            };
            let is_separator = matches!(rest.trim_start().chars().next(), None | Some('#'));
            let is_yaml_marker = rest.bytes().next().is_none_or(|byte| byte.is_ascii_whitespace());
            if let Some(directive) = directive.take().filter(|_| !has_content) {
                let sentence = "a manifest can have no directives; remove the line that starts with %";
                refusal = Some(Error::syntax(sentence, directive));
            } else if at > first && (is_separator || is_yaml_marker) {
                self.position = at;
                break;
            } else if !is_separator {
                let sentence = "only a comment may follow --- at the start of a line";
                refusal.get_or_insert_with(|| Error::syntax(sentence, at));
            } else if !rest.trim_ascii().is_empty() {
                // YAML would take `---# comment` for text.
                start = at + line.len();
            }
            has_content = true;
        }
        (start..self.position, refusal)
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Rc<Node>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_document()?.and_then(|document| document.refusal.map_or(Ok(document.root), Err)))
    }
}

/// The lines in a part of a text, each with its offset and its line break.
fn lines(text: &str, part: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    let start = part.start;
    text.get(part).unwrap_or_default().split_inclusive('\n').scan(start, |next, line| {
        let at = std::mem::replace(next, *next + line.len());
        Some((at, line))
    })
}

fn is_blank(line: &str) -> bool {
    matches!(line.trim_ascii_start().bytes().next(), None | Some(b'#'))
}

/// An error, if the bytes between a document's end and the next separator hold anything of worth.
fn ignored_text(text: &str, part: Range<usize>) -> Option<Error> {
    let (at, _) =
        lines(text, part).find(|(_, line)| !is_blank(line.trim_start_matches("...")) && !line.starts_with('%'))?;
    Some(Error::syntax("the document ends before this text, so kubectl ignores it; mend the indent, or add ---", at))
}
