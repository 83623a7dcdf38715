//! New values as YAML, in the style of what is around them.

use std::ops::Range;

use capi_yaml::{Dialect, Limits};
use serde_json::Value;

use super::change::string;
use super::splice::Splice;
use crate::escape;
use crate::written::{Style, Written};

/// What a value is written into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Block,
    /// Inside `{ }` or `[ ]`.
    Flow,
    Json,
}

/// A value on one line.
pub(super) fn inline(value: &Value, setting: Setting) -> String {
    let inner = if setting == Setting::Json { setting } else { Setting::Flow };
    match value {
        Value::String(text) => word(text, setting),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(|item| inline(item, inner))).join(", ")),
        Value::Object(members) => {
            let members = members.iter().map(|(key, value)| format!("{}: {}", word(key, inner), inline(value, inner)));
            format!("{{{}}}", Vec::from_iter(members).join(", "))
        }
        _ => value.to_string(),
    }
}

/// An entry of a mapping whose keys have this indent.
pub(super) fn entry(key: &str, value: &Value, setting: Setting, indent: usize) -> String {
    format!("{}:{}", word(key, setting), after_colon(value, setting, indent))
}

/// What follows the colon of a key that has this indent.
pub(super) fn after_colon(value: &Value, setting: Setting, indent: usize) -> String {
    match value.as_object().filter(|members| setting == Setting::Block && !members.is_empty()) {
        Some(members) => {
            let (line, indent) = (format!("\n{}", " ".repeat(indent + 2)), indent + 2);
            members.iter().flat_map(|(key, value)| [line.clone(), entry(key, value, setting, indent)]).collect()
        }
        None => format!(" {}", inline(value, setting)),
    }
}

/// Replaces a part of a string and keeps its style. If that style cannot hold the result, all of it is put in quotes.
pub(super) fn within(written: &Written, old: &str, part: Range<usize>, new: &str, setting: Setting) -> Option<Splice> {
    let whole = || [&old[..part.start], new, &old[part.end..]].concat();
    let in_place = written.around(old, &part).and_then(|[in_value, range]| {
        let new = [&old[in_value.start..part.start], new, old.get(part.end..in_value.end)?].concat();
        let text = match written.style {
            Style::DoubleQuoted => escape::quoted(&new).strip_prefix('"')?.strip_suffix('"')?.into(),
            _ if new.contains(char::is_control) => return None,
            Style::SingleQuoted => new.replace('\'', "''"),
            Style::Plain if !is_plain(&whole(), setting) => return None,
            Style::Plain | Style::Block => new,
        };
        Some(Splice { range, text })
    });
    in_place.or_else(|| {
        let (whole, range) = (whole(), written.span.clone());
        let text = match written.style {
            Style::SingleQuoted if !whole.contains(char::is_control) => format!("'{}'", whole.replace('\'', "''")),
            // Its lines would become one, and a comment after its `|` would be lost.
            Style::Block => return None,
            _ => escape::quoted(&whole),
        };
        Some(Splice { range, text })
    })
}

/// The part of a string that has to be replaced to get another, and what replaces it.
pub(super) fn difference<'n>(old: &str, new: &'n str) -> (Range<usize>, &'n str) {
    let length = |(one, other): (char, char)| (one == other).then(|| one.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(length).sum();
    let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(length).sum();
    (start..old.len() - end, &new[start..new.len() - end])
}

fn word(text: &str, setting: Setting) -> String {
    if is_plain(text, setting) { text.into() } else { escape::quoted(text) }
}

/// Whether the text is read back as itself without quotes.
fn is_plain(text: &str, setting: Setting) -> bool {
    let document = match setting {
        Setting::Block => format!("- {text}"),
        Setting::Flow => format!("[{text}]"),
        Setting::Json => return false,
    };
    let list = capi_yaml::first_document(&document, Dialect::GoYaml2, Limits { depth: 1, alias_bytes: 0 });
    list.ok().flatten().is_some_and(|list| matches!(list.items(), [only] if string(only) == Some(text)))
}
