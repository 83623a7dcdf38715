//! JSON values as YAML.
//!
//! The YAML crates write YAML 1.2, and so leave `yes` and `on` unquoted, which kubectl reads as booleans. They would
//! also start a line with whatever a file's content starts with, such as a CI runner's command.

use serde_json::Value;

use crate::escape;

const INDENT: &str = "  ";
/// The words that YAML 1.1 does not read as strings.
const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

/// One document, with its separator.
pub(super) fn document(value: &Value) -> String {
    let mut yaml = "---\n".to_owned();
    write(&mut yaml, value, 0);
    yaml
}

/// Writes whole lines. The first one is indented already.
fn write(yaml: &mut String, value: &Value, depth: usize) {
    let indent = |position| INDENT.repeat(if position == 0 { 0 } else { depth });
    match value {
        Value::Object(members) if !members.is_empty() => {
            for (position, (key, member)) in members.iter().enumerate() {
                yaml.extend([&indent(position), &one_line(key), ":"]);
                let is_block = member.as_object().is_some_and(|members| !members.is_empty())
                    || member.as_array().is_some_and(|items| !items.is_empty());
                if is_block {
                    yaml.extend(["\n", &INDENT.repeat(depth + 1)]);
                } else {
                    yaml.push(' ');
                }
                write(yaml, member, depth + 1);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (position, item) in items.iter().enumerate() {
                yaml.extend([&indent(position), "- "]);
                write(yaml, item, depth + 1);
            }
        }
        Value::String(text) if fits_a_block(text) => {
            yaml.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
            for line in text.lines() {
                yaml.extend([&INDENT.repeat(if line.is_empty() { 0 } else { depth }), line, "\n"]);
            }
        }
        Value::String(text) => yaml.extend([&one_line(text), "\n"]),
        other => yaml.extend([&other.to_string(), "\n"]),
    }
}

fn one_line(text: &str) -> String {
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte))
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text));
    if is_plain { text.into() } else { escape::quoted(text) }
}

fn fits_a_block(text: &str) -> bool {
    let is_safe =
        |line: &str| !line.trim_start().starts_with("::") && line.split('\t').all(|piece| escape::line(piece) == piece);
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && !text.ends_with("\n\n")
        && text.split('\n').all(is_safe)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn kubectl_reads_back_what_was_written() {
        let pieces = [
            "", "a", "On", "0644", "1e3", " ", "\t", "\n", "\r", "- ", ": ", " #", "::a", "##[b]", "\u{85}", "---", "é",
        ];
        for first in pieces {
            for second in pieces {
                for text in pieces.map(|third| [first, second, third].concat()) {
                    let value = json!({"a": [text, {&text: text, "b": [[text], [], {}]}, 1.5, null], "c": text});
                    let yaml = document(&value);
                    assert_eq!(capi_cases::parse_documents(&yaml).expect(&yaml), [value], "{yaml}");
                    assert!(
                        !yaml.lines().any(|line| line.trim_start().starts_with("::") || line.contains("##[")),
                        "{yaml}"
                    );
                }
            }
        }
    }
}
