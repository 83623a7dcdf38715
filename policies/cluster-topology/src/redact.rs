//! Keeping variables' values out of messages.
//!
//! The other policies' rules quote what they find, such as an image's name. A variable may hold a credential, and on an
//! update of a class the message goes to somebody other than the Cluster's owner.

use serde_json::Value;

pub(crate) const HIDDEN: &str = "…";
/// Two texts that share this many characters in a row are taken to have one source.
const SHARED_CHARS: usize = 6;
/// A shorter value would be found in every other message, and is hidden only where it is quoted whole.
const MIN_BYTES: usize = 4;

/// The message, without anything that stems from one of these texts. The `names` of objects stay.
pub(crate) fn without_texts(message: &str, texts: &[&str], names: &[&str]) -> String {
    let mut result = String::new();
    let mut rest = message;
    while let Some((before, quoted, after)) = split_at_quotes(rest) {
        let is_hidden = !names.contains(&quoted) && texts.iter().any(|text| stems_from(quoted, text));
        result.extend([hide_unquoted(before, texts).as_str(), "\"", if is_hidden { HIDDEN } else { quoted }, "\""]);
        rest = after;
    }
    result + &hide_unquoted(rest, texts)
}

/// Every string in these values.
pub(crate) fn texts_in<'v>(values: impl IntoIterator<Item = &'v Value>) -> Vec<&'v str> {
    let mut texts = Vec::new();
    values.into_iter().for_each(|value| collect_texts(value, &mut texts));
    texts
}

fn collect_texts<'v>(value: &'v Value, texts: &mut Vec<&'v str>) {
    match value {
        Value::String(text) if !text.is_empty() => texts.push(text),
        Value::Array(items) => items.iter().for_each(|item| collect_texts(item, texts)),
        Value::Object(members) => members.values().for_each(|member| collect_texts(member, texts)),
        _ => {}
    }
}

/// What precedes the first quoted text, that text with its escapes, and what follows it.
fn split_at_quotes(message: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = message.split_once('"')?;
    let mut is_escaped = false;
    let (quoted, after) = rest.split_once(|character| {
        let is_end = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    })?;
    Some((before, quoted, after))
}

/// A rule may quote a value whole, cut short, in part, or within a repaired form of it.
fn stems_from(quoted: &str, text: &str) -> bool {
    let bounds: Vec<_> = quoted.char_indices().map(|(start, _)| start).chain([quoted.len()]).collect();
    let mut runs =
        bounds.iter().zip(bounds.iter().skip(SHARED_CHARS)).filter_map(|(start, end)| quoted.get(*start..*end));
    quoted == text
        || (quoted.len() >= MIN_BYTES && text.contains(quoted))
        || (text.len() >= MIN_BYTES && quoted.contains(text))
        || runs.any(|run| text.contains(run))
}

/// Outside quotes stand a rule's own words, and things like address ranges. Plain words are left, so that a variable
/// with the value `ignition` does not blank out the advice.
fn hide_unquoted(words: &str, texts: &[&str]) -> String {
    let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let hidden = texts.iter().filter(|text| text.len() >= MIN_BYTES && !is_plain(text));
    hidden.fold(
        words.into(),
        |words: String, text| if words.contains(text) { words.replace(text, HIDDEN) } else { words },
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_is_hidden_whole_in_part_and_in_advice() {
        let value = json!({"id": "aws://zone/i-0123456", "ranges": ["10.1.0.0/16"], "format": "ignition", "tier": "a"});
        let hide = |message| without_texts(message, &texts_in([&value]), &["zone/i-0123456-xxxxx"]);
        assert_eq!(hide(r#"not "aws://zone/i-01..."; write "aws:///zone/i-0123456""#), r#"not "…"; write "…""#);
        assert_eq!(hide(r#"10.1.0.0/16 has "a" and "say \"zone/i-0\"", not "b""#), r#"… has "…" and "…", not "b""#);
        assert_eq!(
            hide(r#"set format: ignition in "zone/i-0123456-xxxxx""#),
            r#"set format: ignition in "zone/i-0123456-xxxxx""#
        );
    }
}
