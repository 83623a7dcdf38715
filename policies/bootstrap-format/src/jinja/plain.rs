//! Tags like `{{ ds.meta_data.hostname }}`. Most configs have no other kind, and need no parser.

use std::borrow::Cow;

use super::names::V1_KEYS;
use super::{SAMPLE, after_braces};

/// Whether every tag only prints a piece of instance data.
pub(crate) fn has_only_plain_tags(text: &str) -> bool {
    after_braces(text).all(|rest| match rest.as_bytes().first() {
        Some(b'%' | b'#') => false,
        Some(b'{') => {
            let inner = rest.get(1..).unwrap_or_default().trim_start_matches(' ');
            let tail = inner.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.');
            let dotted = inner.get(..inner.len() - tail.len()).unwrap_or_default();
            is_instance_data(dotted) && tail.trim_start_matches(' ').starts_with("}}")
        }
        _ => true,
    })
}

fn is_instance_data(dotted: &str) -> bool {
    match dotted.strip_prefix("ds.") {
        Some(keys) => keys.split('.').all(|key| key.starts_with(|first: char| first.is_ascii_alphabetic())),
        None => V1_KEYS.contains(&dotted.strip_prefix("v1.").unwrap_or(dotted)),
    }
}

/// A text that [has only plain tags](has_only_plain_tags), with a word in place of each.
pub(crate) fn fill_plain_tags(text: &str) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once("{{") else { return text.into() };
    let after_tags = rest.split("{{").map(|piece| piece.split_once("}}").map_or(piece, |(_, after)| after));
    std::iter::once(start).chain(after_tags.flat_map(|after| [SAMPLE, after])).collect()
}
