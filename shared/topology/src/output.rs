//! A Go template's output, read as Cluster API reads it: as YAML 1.1, of which only the first document counts.

use capi_yaml::{Dialect, Limits, Problem};
use serde_json::Value;

const LIMITS: Limits = Limits { depth: 64, alias_bytes: 1 << 20 };

pub(crate) enum Unreadable {
    /// Cluster API fails too, for this reason. It quotes nothing.
    Invalid(String),
    OverLimit,
}

pub(crate) fn read(text: &str) -> Result<Value, Unreadable> {
    // Nearly every `enabledIf` prints one of these.
    match text.trim_matches([' ', '\n']) {
        "" => return Ok(Value::Null),
        "true" => return Ok(true.into()),
        "false" => return Ok(false.into()),
        _ => {}
    }
    match capi_yaml::first_document(text, Dialect::GoYaml2, LIMITS) {
        Ok(None) => Ok(Value::Null),
        Ok(Some(node)) => serde_json::to_value(&*node).map_err(|_| Unreadable::Invalid("it has no JSON form".into())),
        Err(error) if error.problem.is_limit() => Err(Unreadable::OverLimit),
        Err(error) if error.problem == Problem::ComplexKey => {
            Err(Unreadable::Invalid("a value that begins with {{ must be in quotes".into()))
        }
        Err(error) => {
            Err(Unreadable::Invalid(format!("line {}: {}", capi_yaml::line_of(text, error.offset), error.problem)))
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn keys_are_typed_and_the_last_one_wins() {
        let value = read("on: 1\n0x10: 2\n'on': 3\na: 4\na: 1e+06\nb: '.inf'\n---\n]").ok();
        assert_eq!(value, Some(json!({"true": 1, "16": 2, "on": 3, "a": 1_000_000, "b": ".inf"})));
    }

    #[test]
    fn what_json_cannot_hold_is_invalid() {
        for text in ["a: -.inf", "~: a", "{{ a }}"] {
            assert!(matches!(read(text), Err(Unreadable::Invalid(_))), "{text}");
        }
    }
}
