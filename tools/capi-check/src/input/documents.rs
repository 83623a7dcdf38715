//! Where a text's documents are, and whether each is JSON or YAML, decided as kubectl decides it.
//!
//! A text that starts with a bracket is first read as a stream of JSON values. If that fails before two values have
//! been read, the rest is read as YAML.

use std::ops::Range;

use capi_yaml::{Document, Documents, Error, Limits, Problem};

use super::json;

/// A document's tree takes about ten times as much.
pub(crate) const MAX_DOCUMENT_BYTES: usize = 64 << 20;
/// Aliases may expand to so many times the size of their document. kubectl gives up at about the same point. A limit
/// in bytes alone would let many small documents ask for any amount of work.
pub(super) const MAX_EXPANSION: usize = 256;

/// Why a document could not be read.
pub(super) struct Broken {
    pub(super) error: Error,
    /// `JSON` or `YAML`.
    pub(super) language: &'static str,
}

/// A part of a text that can be read without the rest. It is nearly always one document.
pub(super) struct Piece {
    pub(super) bytes: Range<usize>,
    pub(super) language: Language,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Json,
    Yaml,
    /// YAML, or else JSON with a fault in it.
    Unclear,
}

pub(super) fn read(text: &str, limits: Limits) -> impl Iterator<Item = Result<Document, Broken>> {
    split(text).into_iter().flat_map(move |piece| piece.read(text, limits))
}

/// The limits for a document of this size.
pub(super) fn in_proportion(limits: Limits, bytes: usize) -> Limits {
    Limits { alias_bytes: limits.alias_bytes.min(bytes.saturating_mul(MAX_EXPANSION)), ..limits }
}

/// Finds the pieces, and builds no tree.
pub(super) fn split(text: &str) -> Vec<Piece> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    let mut language = if text.trim_start().starts_with(['{', '[']) { Language::Json } else { Language::Yaml };
    while language == Language::Json {
        if text[start..].trim_ascii_start().is_empty() {
            return pieces;
        }
        match json::end_of_value(text, start) {
            Err(_) if pieces.len() < 2 => language = Language::Unclear,
            end => {
                let end = end.unwrap_or(text.len());
                pieces.push(Piece { bytes: std::mem::replace(&mut start, end)..end, language });
            }
        }
    }
    for end in separators(text, start).chain([text.len()]) {
        let bytes = std::mem::replace(&mut start, end)..end;
        pieces.push(Piece { bytes, language: std::mem::replace(&mut language, Language::Yaml) });
    }
    pieces
}

/// The lines after an offset that surely start a new document. [`Documents`] finds any others.
fn separators(text: &str, offset: usize) -> impl Iterator<Item = usize> {
    let mut previous = offset;
    text[offset..].match_indices("\n---").map(move |(at, _)| offset + at + 1).filter(move |&at| {
        let stands_alone = matches!(text.as_bytes().get(at + "---".len()), Some(b'\n' | b' '));
        let section = &text[std::mem::replace(&mut previous, at)..at];
        // A directive belongs to the document after it.
        stands_alone && !section.starts_with('%') && !section.contains("\n%")
    })
}

impl Piece {
    /// `text` is the whole text, from whose start all places count.
    pub(super) fn read(&self, text: &str, limits: Limits) -> Vec<Result<Document, Broken>> {
        let in_json = |error| Broken { error, language: "JSON" };
        let in_yaml = |error| Broken { error, language: "YAML" };
        let (start, limits) = (self.bytes.start, in_proportion(limits, self.bytes.len()));
        let is_meant_as_json = match self.language {
            Language::Unclear => looks_like_json(&text[start..]),
            language => language == Language::Json,
        };
        if self.bytes.len() > MAX_DOCUMENT_BYTES {
            // A download that broke off is better told so.
            let fault = is_meant_as_json.then(|| json::end_of_value(text, start).err()).flatten();
            return vec![Err(in_json(
                fault.unwrap_or(Error { problem: Problem::TooLong(MAX_DOCUMENT_BYTES), offset: start }),
            ))];
        }
        if self.language == Language::Json {
            let document = json::read_value(text, start, limits.depth).and_then(|json::Read { root, repeated_key }| {
                repeated_key.map_or(Ok(Document { root, refusal: None }), Err)
            });
            return vec![document.map_err(in_json)];
        }
        let mut documents = Documents::starting_at(&text[..self.bytes.end], start, limits);
        let mut documents = Vec::from_iter(std::iter::from_fn(|| Some(documents.next_document()?.map_err(in_yaml))));
        if let Some(Err(first)) = documents.first_mut().filter(|_| is_meant_as_json)
            && matches!(first.error.problem, Problem::Syntax(_))
            && let Err(error) = json::read_value(text, start, limits.depth)
        {
            *first = in_json(error);
        }
        documents
    }
}

/// YAML in braces seldom has quotes around its first key.
fn looks_like_json(text: &str) -> bool {
    text.trim_start_matches(|character: char| character.is_whitespace() || "{[".contains(character)).starts_with('"')
}
