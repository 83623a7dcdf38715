//! What go-yaml accepts and libyaml does not, respelt so that libyaml reads it as Go does.
//!
//! | Go accepts | libyaml is given |
//! |---|---|
//! | `"it\'s"` | `"it's"`, and a space after it |
//! | `[2001:db8::, a]` | `[2001:db8:_, a]`; the colon is put back in the tree |
//! | `,`, `[` and `]` in a tag | `~` in their place |
//! | in v3, tabs before some comments | spaces |
//!
//! The same characters are ordinary text inside other scalars. To tell the two apart, libyaml first scans a copy in
//! which all of them are made harmless, and its tokens say which ones matter. The text keeps its length, so spans stay
//! right. None of this runs unless libyaml has refused the text as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Dialect;
use crate::events::{Parser, Style, Token};

/// How many bytes go-yaml v3 looks ahead for a comment.
const COMMENT_LOOKAHEAD: usize = 512;
/// libyaml reads at most 1,024 characters ahead to see whether a key begins, and so no more tokens than this.
const TOKEN_LOOKAHEAD: usize = 1_100;
/// What only Go allows in a tag.
const GO_TAG_BYTES: &[u8] = b",[]";

pub(crate) struct Respelt {
    pub(crate) text: String,
    /// What to undo in a scalar, by the offset at which libyaml will see it end.
    changes: BTreeMap<usize, Change>,
}

enum Change {
    FinalColon,
    ShorterBy(usize),
}

impl Respelt {
    /// The respellings to try, in order. Tags come last, because making them harmless can hide the end of a list
    /// such as `[a !b]`.
    pub(crate) fn attempts(text: &str, dialect: Dialect, most_depth: usize) -> impl Iterator<Item = Self> {
        [false, true].into_iter().filter_map(move |with_tags| {
            let harmless = made_harmless(text.as_bytes());
            let harmless = if with_tags { with_harmless_tags(harmless)? } else { harmless };
            Self::new(text, &String::from_utf8(harmless).ok().filter(|harmless| harmless != text)?, dialect, most_depth)
        })
    }

    /// `None` if there is nothing to respell.
    fn new(text: &str, harmless: &str, dialect: Dialect, most_depth: usize) -> Option<Self> {
        let (mut bytes, mut changes) = (text.as_bytes().to_vec(), BTreeMap::new());
        let (mut previous, mut previous_end) = (Token::Marker, 0);
        for (token, span) in tokens_within(harmless, most_depth) {
            if dialect == Dialect::GoYaml3 {
                let is_after_break = previous_end > 0 && bytes.get(previous_end - 1) == Some(&b'\n');
                let gap = bytes.get_mut(previous_end..span.start)?;
                untab_comments(gap, previous != Token::Marker && !is_after_break);
            }
            (previous, previous_end) = (token, span.end);
            match (token, bytes.get_mut(span.clone())?) {
                (Token::Tag, tag) => replace(tag, GO_TAG_BYTES, b'~'),
                // A colon that is a token of its own is no part of a scalar.
                (Token::Scalar(Style::Plain), [_, .., last @ b':']) if harmless.as_bytes()[span.end - 1] != b':' => {
                    *last = b'_';
                    changes.insert(span.end, Change::FinalColon);
                }
                (Token::Scalar(Style::DoubleQuoted), scalar) => {
                    if let removed @ 1.. = unescape_single_quotes(scalar) {
                        changes.insert(span.end - removed, Change::ShorterBy(removed));
                    }
                }
                _ => {}
            }
        }
        String::from_utf8(bytes).ok().filter(|respelt| respelt != text).map(|text| Self { text, changes })
    }

    /// Undoes the respelling in the text of the scalar that ends at `end`, and gives its true end.
    pub(crate) fn restore(&self, text: &mut Box<str>, style: Style, end: usize) -> usize {
        match (self.changes.get(&end), style) {
            (Some(Change::FinalColon), Style::Plain) => {
                if let Some(before) = text.strip_suffix('_') {
                    *text = [before, ":"].concat().into();
                }
                end
            }
            (Some(Change::ShorterBy(removed)), Style::DoubleQuoted) => end + removed,
            _ => end,
        }
    }
}

/// The tokens that libyaml reads before the text is refused for its depth. It looks at every open bracket for each
/// token, so going on would take quadratic time.
fn tokens_within(text: &str, most_depth: usize) -> impl Iterator<Item = (Token, Range<usize>)> {
    let (mut depth, mut past_the_limit) = (0_usize, 0);
    // Tokens without text only mark where blocks start and end.
    let tokens = Parser::new(text).tokens().filter(|(token, span)| !span.is_empty() || *token == Token::StreamEnd);
    tokens.take_while(move |(token, _)| {
        match token {
            Token::Opening => depth += 1,
            Token::Closing => depth = depth.saturating_sub(1),
            _ => {}
        }
        past_the_limit += usize::from(past_the_limit > 0 || depth > most_depth);
        past_the_limit <= TOKEN_LOOKAHEAD
    })
}

/// A copy in which libyaml finds the tokens that Go finds in the text.
fn made_harmless(text: &[u8]) -> Vec<u8> {
    let mut copy = text.to_vec();
    let mut is_escaped = false;
    for (at, byte) in text.iter().enumerate() {
        let (before, after) = (&text[..at], &text[at + 1..]);
        match (byte, after.first()) {
            (b'\\', Some(b'\'')) if !is_escaped => copy[at] = b'_',
            (b':', Some(b',' | b']' | b'}')) => copy[at] = b'_',
            (b'#', _) => {
                let spaces = before.iter().rev().take_while(|byte| byte.is_ascii_whitespace()).count();
                replace(&mut copy[at - spaces..at], b"\t", b' ');
            }
            _ => {}
        }
        is_escaped = *byte == b'\\' && !is_escaped;
    }
    copy
}

/// The text with every word that may be a tag made harmless too; `None` if that changes nothing.
fn with_harmless_tags(mut text: Vec<u8>) -> Option<Vec<u8>> {
    let is_tag_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_;/?:@&=+$,.!~*()[]%".contains(byte);
    let mut is_changed = false;
    for word in text.split_mut(u8::is_ascii_whitespace) {
        let tail = word.len() - word.iter().rev().take_while(|byte| is_tag_byte(byte)).count();
        let starts_tag = |at: &usize| word[*at] == b'!' && (*at == 0 || b"[{,:?".contains(&word[at - 1]));
        if let Some(start) = (tail..word.len()).find(starts_tag) {
            is_changed |= word[start..].iter().any(|byte| GO_TAG_BYTES.contains(byte));
            replace(&mut word[start..], GO_TAG_BYTES, b'~');
        }
    }
    is_changed.then_some(text)
}

fn replace(bytes: &mut [u8], old: &[u8], new: u8) {
    bytes.iter_mut().filter(|byte| old.contains(byte)).for_each(|byte| *byte = new);
}

/// Removes the backslash of each `\'`, fills the end with spaces, and gives their number.
fn unescape_single_quotes(scalar: &mut [u8]) -> usize {
    let (mut length, mut is_escaped) = (0, false);
    for at in 0..scalar.len() {
        let byte = scalar[at];
        length -= usize::from(is_escaped && byte == b'\'');
        scalar[length] = byte;
        length += 1;
        is_escaped = byte == b'\\' && !is_escaped;
    }
    scalar[length..].fill(b' ');
    scalar.len() - length
}

/// Turns the tabs that go-yaml v3 skips into spaces, in the space and comments between two tokens.
///
/// It skips those between a token and a comment on its line, unless the token is a marker such as `-`. From any other
/// comment it skips to the next, if only space lies between them.
fn untab_comments(mut gap: &mut [u8], mut may_follow_token: bool) {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let mut follows_comment = false;
    while let Some(start) = gap.iter().position(|byte| *byte == b'#') {
        let (space, rest) = gap.split_at_mut(start);
        let follows_token = may_follow_token && !space.iter().any(is_break);
        if (follows_token || follows_comment) && start < COMMENT_LOOKAHEAD {
            replace(space, b"\t", b' ');
        }
        (may_follow_token, follows_comment) = (false, !follows_token);
        let end = rest.iter().position(is_break).unwrap_or(rest.len());
        gap = &mut rest[end..];
    }
}
