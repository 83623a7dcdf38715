//! Whether a text is JSON or YAML, decided as kubectl decides it.
//!
//! A text that starts with a bracket is first read as a stream of JSON values. If that fails before two values have
//! been read, the rest is read as YAML.

use capi_yaml::{Document, Documents, Error, Limits, Problem};

use super::json;

/// Why a document could not be read.
pub(super) struct Broken {
    pub(super) error: Error,
    /// `JSON` or `YAML`.
    pub(super) language: &'static str,
}

enum State<'a> {
    Json { offset: usize, count: usize },
    Yaml(Documents<'a>),
    Done,
}

pub(super) fn read(text: &str, limits: Limits) -> impl Iterator<Item = Result<Document, Broken>> {
    let in_json = |error| Broken { error, language: "JSON" };
    let in_yaml = |error| Broken { error, language: "YAML" };
    let mut state = if text.trim_start().starts_with(['{', '[']) {
        State::Json { offset: 0, count: 0 }
    } else {
        State::Yaml(Documents::new(text, limits))
    };
    std::iter::from_fn(move || {
        let (offset, count) = match &mut state {
            State::Json { offset, count } => (*offset, *count),
            State::Yaml(documents) => return Some(documents.next_document()?.map_err(in_yaml)),
            State::Done => return None,
        };
        let rest = text.get(offset..).map(str::trim_ascii_start).filter(|rest| !rest.is_empty())?;
        let json_error = match json::read_value(text, offset, limits.depth) {
            Ok(json::Read { root, repeated_key }) => {
                state = State::Json { offset: root.span.end, count: count + 1 };
                return Some(repeated_key.map(in_json).map_or(Ok(Document { root, refusal: None }), Err));
            }
            Err(error) => error,
        };
        if count > 1 {
            state = State::Done;
            return Some(Err(in_json(json_error)));
        }
        let mut documents = Documents::starting_at(text, offset, limits);
        let first = documents.next_document()?;
        state = State::Yaml(documents);
        Some(first.map_err(|error| match error.problem {
            Problem::Syntax(_) if looks_like_json(rest) => in_json(json_error),
            _ => in_yaml(error),
        }))
    })
}

/// YAML in braces seldom has quotes around its first key.
fn looks_like_json(text: &str) -> bool {
    text.trim_start_matches(|character: char| character.is_whitespace() || "{[".contains(character)).starts_with('"')
}
