//! The position in a script, and what lies between words: blanks, comments, line breaks and here-documents.

use super::{Fault, MAX_DEPTH};

/// Longer ones come before their prefixes.
const OPERATORS: [&str; 10] = [";;&", ";;", ";&", ";", "&&", "&", "||", "|&", "|", ")"];

/// Why reading ends early.
pub(super) enum Stop {
    /// A fault, and the byte at which it starts.
    Fault(Fault, usize),
    /// Shells read what comes next in different ways, so nothing is sure from here on.
    Unsure,
}

pub(super) type Step<T = ()> = Result<T, Stop>;

/// A here-document whose text starts on the next line.
pub(super) struct HereDocument {
    pub(super) offset: usize,
    pub(super) delimiter: String,
    pub(super) is_quoted: bool,
    pub(super) strips_tabs: bool,
}

/// Reads a script once, from left to right, and builds no tree.
#[derive(Default)]
pub(super) struct Cursor<'s> {
    pub(super) text: &'s str,
    pub(super) at: usize,
    /// Where each item of the config's lists starts.
    pub(super) item_starts: &'s [usize],
    /// Where the command that starts the node is.
    pub(super) node_start: Option<usize>,
    /// Whether that command was read as a command, or put into a here-document on purpose.
    pub(super) has_met_node_start: bool,
    /// Where the outermost command began. A shell runs none of it until it has read all of it.
    pub(super) command_start: usize,
    /// The first quote or here-document of that command that runs on into a later item. It is the likely cause of
    /// whatever goes wrong after it.
    pub(super) runaway: Option<(Fault, usize)>,
    /// The `runaway` that took in the command that starts the node.
    pub(super) swallower: Option<usize>,
    /// Whether some shell might get past a fault that is found from here on.
    pub(super) is_in_doubt: bool,
    pub(super) pending: Vec<HereDocument>,
    pub(super) substitutions: usize,
    pub(super) depth: usize,
}

impl<'s> Cursor<'s> {
    pub(super) fn rest(&self) -> &'s [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    pub(super) fn since(&self, start: usize) -> &'s str {
        self.text.get(start..self.at).unwrap_or_default()
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub(super) fn eat(&mut self, expected: &str) -> bool {
        let is_next = self.rest().starts_with(expected.as_bytes());
        self.at += if is_next { expected.len() } else { 0 };
        is_next
    }

    /// Moves to the first byte that passes a test, or to the end.
    pub(super) fn skip_to(&mut self, is_wanted: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest.iter().position(|byte| is_wanted(*byte)).unwrap_or(rest.len());
    }

    /// Skips blanks, continued lines and a comment.
    pub(super) fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b' ' | b'\t', ..] => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                [b'#', ..] => self.skip_to(|byte| byte == b'\n'),
                _ => return,
            }
        }
    }

    /// Skips line breaks too, with the here-documents that follow them. Says whether there was one.
    pub(super) fn skip_lines(&mut self) -> Step<bool> {
        let mut has_line_break = false;
        loop {
            self.skip_blanks();
            if !self.eat("\n") {
                return Ok(has_line_break);
            }
            has_line_break = true;
            for document in std::mem::take(&mut self.pending) {
                self.skip_here_document(&document)?;
            }
        }
    }

    fn skip_here_document(&mut self, document: &HereDocument) -> Step {
        let mut is_continued = false;
        while self.peek().is_some() {
            let start = self.at;
            self.skip_to(|byte| byte == b'\n');
            let line = self.since(start);
            let line = if document.strips_tabs { line.trim_start_matches('\t') } else { line };
            self.eat("\n");
            match line.strip_prefix(&document.delimiter) {
                Some("") if is_continued => return Err(Stop::Unsure),
                Some("") => {
                    // An item that starts with the delimiter was written to end this very document.
                    let is_deliberate = self.item_starts.binary_search(&start).is_ok();
                    if is_deliberate {
                        self.has_met_node_start |= self.covers_node_start(document.offset);
                    } else {
                        self.note_span(Fault::UnendedHereDocument, document.offset, start);
                    }
                    return Ok(());
                }
                // bash lets the parenthesis of `$(` follow the delimiter.
                Some(tail) if self.substitutions > 0 && tail.contains(')') => return Err(Stop::Unsure),
                _ => {}
            }
            is_continued = !document.is_quoted && line.ends_with('\\');
        }
        Err(Stop::Fault(Fault::UnendedHereDocument, document.offset))
    }

    fn covers_node_start(&self, start: usize) -> bool {
        self.node_start.is_some_and(|node_start| (start..self.at).contains(&node_start))
    }

    /// Notes a quote or a here-document that has just ended, and the fault that it is if it should have ended earlier.
    pub(super) fn note_span(&mut self, fault: Fault, start: usize, end: usize) {
        let next_item = self.item_starts.get(self.item_starts.partition_point(|item| *item <= start));
        if next_item.is_some_and(|next_item| *next_item <= end) {
            let (_, cause) = *self.runaway.get_or_insert((fault, start));
            if self.covers_node_start(start) {
                self.swallower = Some(cause);
            }
        }
    }

    /// The next word if it could be a keyword, without moving on.
    pub(super) fn keyword(&self) -> &'s str {
        const LONGEST: usize = "function".len();
        let rest = self.rest();
        let ends_at = |index: &usize| match rest.get(*index..) {
            Some([b'\\', b'\n', ..] | []) | None => true,
            Some([b'<' | b'>', b'(', ..]) => false,
            Some([byte, ..]) => ends_word(*byte),
        };
        (0..=LONGEST).find(ends_at).and_then(|length| self.text.get(self.at..self.at + length)).unwrap_or_default()
    }

    pub(super) fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.keyword() == keyword && self.eat(keyword)
    }

    /// The operator that comes next, or `""`.
    pub(super) fn operator(&self) -> &'static str {
        match self.rest() {
            rest @ [b';' | b'&' | b'|' | b')', ..] => {
                OPERATORS.into_iter().find(|operator| rest.starts_with(operator.as_bytes())).unwrap_or_default()
            }
            _ => "",
        }
    }

    pub(super) fn eat_operator(&mut self, wanted: &[&str]) -> bool {
        let operator = self.operator();
        wanted.contains(&operator) && self.eat(operator)
    }

    /// Reads something one level deeper. Every recursion passes through here.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        if self.depth == MAX_DEPTH {
            return Err(Stop::Fault(Fault::TooDeep, self.at));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}

pub(super) fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>')
}
