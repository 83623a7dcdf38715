//! JSON, as Go's `encoding/json` writes and reads it.

use super::Parameter::{Any, Text};
use super::{Arguments, Function, Outcome, fixed};
use crate::context::{Context, ITEM_BYTES};
use crate::data::from_json;
use crate::error::Fault;
use crate::format::{self, Output, float};
use crate::limits::Limit;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["toJson", "mustToJson"], &[Any], |context, args| encode(context, args, Style::Compact)),
    fixed(&["toPrettyJson", "mustToPrettyJson"], &[Any], |context, args| encode(context, args, Style::Indented)),
    fixed(&["toRawJson", "mustToRawJson"], &[Any], |context, args| encode(context, args, Style::Raw)),
    fixed(&["fromJson"], &[Text], |context, args| Ok(decode(context, args.text(0))?.unwrap_or(Value::Null))),
    fixed(&["mustFromJson"], &[Text], |context, args| {
        decode(context, args.text(0))?.ok_or(Fault::fails("is given text that is not JSON; correct that text"))
    }),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Compact,
    Indented,
    /// Compact, and without escapes for `<`, `>` and `&`.
    Raw,
}

struct Encoder {
    output: Output,
    style: Style,
}

fn encode(context: &mut Context, args: Arguments, style: Style) -> Outcome {
    let mut encoder = Encoder { output: Output::default(), style };
    encoder.value(context, args.get(0), 0)?;
    encoder.output.into_value(context)
}

impl Encoder {
    fn value(&mut self, context: &mut Context, value: &Value, depth: usize) -> Result<(), Fault> {
        Limit::ValueDepth.check(depth)?;
        context.spend(2)?;
        match value {
            Value::Bool(_) | Value::Integer(..) => format::print(context, &mut self.output, value),
            Value::Float(number) => {
                context.spend(float::STEPS)?;
                self.output.push(if number.is_sign_negative() { "-" } else { "" })?;
                self.output.push(&float::json(*number))
            }
            Value::Text(text) => self.string(text),
            Value::Version(version) => self.string(&version.to_string()),
            Value::List(list) if !list.is_nil => {
                let items = context.items(list)?;
                self.output.push("[")?;
                for (index, item) in items.iter().enumerate() {
                    self.start_item(index, depth + 1)?;
                    self.value(context, item, depth + 1)?;
                }
                self.close("]", items.len(), depth)
            }
            Value::Map(map) if !map.is_nil => {
                let entries = context.entries(map);
                self.output.push("{")?;
                for (index, (key, item)) in entries.iter().enumerate() {
                    self.start_item(index, depth + 1)?;
                    self.string(key)?;
                    self.output.push(if self.style == Style::Indented { ": " } else { ":" })?;
                    self.value(context, item, depth + 1)?;
                }
                self.close("}", entries.len(), depth)
            }
            _ => self.output.push("null"),
        }
    }

    fn start_item(&mut self, index: usize, depth: usize) -> Result<(), Fault> {
        self.output.push(if index > 0 { "," } else { "" })?;
        self.new_line(depth)
    }

    fn close(&mut self, bracket: &str, count: usize, depth: usize) -> Result<(), Fault> {
        if count > 0 {
            self.new_line(depth)?;
        }
        self.output.push(bracket)
    }

    fn new_line(&mut self, depth: usize) -> Result<(), Fault> {
        if self.style == Style::Indented {
            self.output.push("\n")?;
            self.output.repeat("  ", depth)?;
        }
        Ok(())
    }

    fn string(&mut self, text: &str) -> Result<(), Fault> {
        let output = &mut self.output;
        output.push("\"")?;
        for c in text.chars() {
            match c {
                '"' => output.push("\\\""),
                '\\' => output.push("\\\\"),
                '\x08' => output.push("\\b"),
                '\t' => output.push("\\t"),
                '\n' => output.push("\\n"),
                '\x0c' => output.push("\\f"),
                '\r' => output.push("\\r"),
                '<' | '>' | '&' if self.style == Style::Raw => output.push_char(c),
                '\0'..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                    output.push(&format!("\\u{:04x}", u32::from(c)))
                }
                _ => output.push_char(c),
            }?;
        }
        output.push("\"")
    }
}

/// The value, or `None` if the text is not JSON.
fn decode(context: &mut Context, text: &str) -> Result<Option<Value>, Fault> {
    const UNUSUAL_JSON: Fault = Fault::Unknown("is given JSON that Go may read differently");
    // Every second byte can start a value.
    context.allocate(text.len().saturating_mul(ITEM_BYTES))?;
    if text.contains("$serde_json::") {
        return Err(UNUSUAL_JSON);
    }
    match serde_json::from_str(text) {
        Ok(json) => {
            let value = from_json(&json, 0);
            Limit::ValueDepth.check(value.depth())?;
            Ok(Some(value))
        }
        // Skipping a value checks only its syntax. Go also reads lone surrogates, huge numbers and deep nesting.
        Err(_) if serde_json::from_str::<&serde_json::value::RawValue>(text).is_ok() => Err(UNUSUAL_JSON),
        Err(_) => Ok(None),
    }
}
