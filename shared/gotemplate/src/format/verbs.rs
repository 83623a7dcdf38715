//! Writes one value under one verb of `printf`.

use super::float::{self, Digits};
use super::{Output, quote};
use crate::context::Context;
use crate::error::Fault;
use crate::limits::Limit;
use crate::value::{IntegerType, Value};

pub(super) const RARE_FORMAT: Fault = Fault::Unknown("is given a rare verb or flag");

/// A verb with its flags, as in `%-8.2f`.
#[derive(Clone, Copy)]
pub(super) struct Verb {
    pub(super) letter: char,
    pub(super) has_plus: bool,
    pub(super) has_space: bool,
    /// The flag `#`.
    pub(super) is_alternate: bool,
    pub(super) aligns_left: bool,
    pub(super) pads_with_zeros: bool,
    pub(super) width: usize,
    pub(super) precision: Option<usize>,
}

impl Verb {
    pub(super) const PLAIN: Self = Self {
        letter: 'v',
        has_plus: false,
        has_space: false,
        is_alternate: false,
        aligns_left: false,
        pads_with_zeros: false,
        width: 0,
        precision: None,
    };

    /// With `%v`, a plus asks for the names of a struct's fields, and not for a sign.
    pub(super) fn with_letter(self, letter: char) -> Self {
        Self { letter, has_plus: self.has_plus && letter != 'v', ..self }
    }

    fn pad(self, output: &mut Output, text: &str) -> Result<(), Fault> {
        if self.width == 0 {
            return output.push(text);
        }
        let missing = self.width.saturating_sub(text.chars().count());
        if self.aligns_left {
            output.push(text)?;
            return output.repeat(" ", missing);
        }
        output.repeat(if self.pads_with_zeros { "0" } else { " " }, missing)?;
        output.push(text)
    }

    /// Zeros go between the sign and the digits.
    fn pad_number(self, output: &mut Output, is_negative: bool, digits: &str) -> Result<(), Fault> {
        let sign = match self {
            _ if is_negative => "-",
            Self { has_plus: true, .. } => "+",
            Self { has_space: true, .. } => " ",
            _ => "",
        };
        if self.width == 0 || self.pads_with_zeros {
            output.push(sign)?;
            Self { width: self.width.saturating_sub(sign.len()), ..self }.pad(output, digits)
        } else {
            self.pad(output, &format!("{sign}{digits}"))
        }
    }

    /// A precision is the most characters that a string may have.
    fn cut(self, text: &str) -> &str {
        let end = self.precision.and_then(|count| text.char_indices().nth(count));
        end.and_then(|(end, _)| text.get(..end)).unwrap_or(text)
    }
}

pub(super) fn write(
    context: &mut Context,
    output: &mut Output,
    value: &Value,
    verb: Verb,
    depth: usize,
) -> Result<(), Fault> {
    Limit::ValueDepth.check(depth)?;
    context.spend(2)?;
    context.spend_on_bytes(verb.width + verb.precision.unwrap_or(0) * 8)?;
    match (value, verb.letter) {
        _ if verb.is_alternate => alternate(context, output, value, verb, depth),
        (Value::Absent | Value::Null, _) if depth > 0 => output.push("<nil>"),
        (Value::Absent | Value::Null, 'v' | 'T') => verb.pad(output, "<nil>"),
        (Value::Absent | Value::Null, letter) => output.push(&format!("%!{letter}(<nil>)")),
        (_, 'T') => verb.pad(output, verb.cut(value.go_type())),
        (Value::Bool(truth), 'v' | 't') => verb.pad(output, if *truth { "true" } else { "false" }),
        (Value::Integer(_, number), 'v' | 'd' | 'b' | 'o' | 'x' | 'X' | 'c' | 'q') => integer(output, *number, verb),
        (Value::Float(number), 'v' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G') => {
            // Exact digits take longer, the further the number is from one.
            let is_exact = verb.precision.is_some() || !matches!(verb.letter, 'v' | 'g' | 'G');
            let binary_exponent = (number.abs().to_bits() >> 52).abs_diff(1023) as usize;
            context.spend(float::STEPS + if is_exact && *number != 0.0 { binary_exponent } else { 0 })?;
            real(output, *number, verb)
        }
        (Value::Text(text), 'v' | 's' | 'q' | 'x' | 'X') => string(context, output, text, verb),
        (Value::Version(version), 'v' | 's' | 'q') => string(context, output, &version.to_string(), verb),
        (Value::Float(_), 'b' | 'x' | 'X') | (Value::Version(_), _) => Err(RARE_FORMAT),
        (Value::List(list), _) => {
            output.push("[")?;
            for (index, item) in context.items(list)?.iter().enumerate() {
                output.push(if index > 0 { " " } else { "" })?;
                write(context, output, item, verb, depth + 1)?;
            }
            output.push("]")
        }
        (Value::Map(map), _) => {
            output.push("map[")?;
            for (index, (key, item)) in context.entries(map).iter().enumerate() {
                output.push(if index > 0 { " " } else { "" })?;
                write(context, output, &Value::Text(key.clone()), verb, depth + 1)?;
                output.push(":")?;
                write(context, output, item, verb, depth + 1)?;
            }
            output.push("]")
        }
        // A verb that does not suit the value is no error. Go prints a complaint in its place.
        (_, letter) => {
            output.push(&format!("%!{letter}({}=", value.go_type()))?;
            write(context, output, value, Verb { letter: 'v', ..verb }, depth)?;
            output.push(")")
        }
    }
}

/// The flag `#`, which adds the prefix of a base, or with `%v` writes Go's own syntax.
fn alternate(context: &mut Context, output: &mut Output, value: &Value, verb: Verb, depth: usize) -> Result<(), Fault> {
    if verb.width > 0 || verb.precision.is_some() || verb.has_plus || verb.has_space {
        return Err(RARE_FORMAT);
    }
    let plain = |letter| Verb::PLAIN.with_letter(letter);
    match (value, verb.letter) {
        (Value::Integer(IntegerType::Uint8 | IntegerType::Uint64, number), 'v')
        | (Value::Integer(_, number @ 0..), 'x') => output.push(&format!("{number:#x}")),
        (Value::Integer(_, number @ 1..), 'o') => output.push(&format!("0{number:o}")),
        (Value::Absent | Value::Null, 'v') if depth > 0 => output.push("interface {}(nil)"),
        (Value::Text(_), 'v') => write(context, output, value, plain('q'), depth),
        (Value::List(list), 'v') if !list.is_nil => {
            output.push(&format!("{}{{", value.go_type()))?;
            for (index, item) in context.items(list)?.iter().enumerate() {
                output.push(if index > 0 { ", " } else { "" })?;
                write(context, output, item, verb, depth + 1)?;
            }
            output.push("}")
        }
        (Value::Map(map), 'v') if !map.is_nil => {
            output.push(&format!("{}{{", value.go_type()))?;
            for (index, (key, item)) in context.entries(map).iter().enumerate() {
                output.push(if index > 0 { ", " } else { "" })?;
                string(context, output, key, plain('q'))?;
                output.push(":")?;
                write(context, output, item, verb, depth + 1)?;
            }
            output.push("}")
        }
        (Value::Absent | Value::Null | Value::Bool(_) | Value::Integer(..) | Value::Float(_), 'v') => {
            write(context, output, value, plain('v'), depth)
        }
        _ => Err(RARE_FORMAT),
    }
}

fn integer(output: &mut Output, number: i64, verb: Verb) -> Result<(), Fault> {
    let magnitude = number.unsigned_abs();
    let digits = match verb.letter {
        'c' | 'q' => {
            let c = u32::try_from(number).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
            let text = c.to_string();
            return if verb.letter == 'c' { verb.pad(output, &text) } else { quoted(output, &text, '\'', verb) };
        }
        'b' => format!("{magnitude:b}"),
        'o' => format!("{magnitude:o}"),
        'x' => format!("{magnitude:x}"),
        'X' => format!("{magnitude:X}"),
        _ => magnitude.to_string(),
    };
    let with_spaces = Verb { pads_with_zeros: false, ..verb };
    match verb.precision {
        None => verb.pad_number(output, number < 0, &digits),
        Some(0) if number == 0 => with_spaces.pad(output, ""),
        Some(count) => with_spaces.pad_number(output, number < 0, &format!("{digits:0>count$}")),
    }
}

fn real(output: &mut Output, number: f64, verb: Verb) -> Result<(), Fault> {
    let mut digits = match verb.letter {
        'e' | 'E' => Digits::rounded(number, verb.precision.unwrap_or(6) + 1).scientific(2),
        'f' | 'F' => format!("{:.*}", verb.precision.unwrap_or(6), number.abs()),
        _ => float::general(number, verb.precision),
    };
    if verb.letter.is_ascii_uppercase() {
        digits.make_ascii_uppercase();
    }
    verb.pad_number(output, number.is_sign_negative(), &digits)
}

fn string(context: &mut Context, output: &mut Output, text: &str, verb: Verb) -> Result<(), Fault> {
    context.spend_on_bytes(text.len())?;
    match verb.letter {
        'q' => quoted(output, verb.cut(text), '"', verb),
        'x' | 'X' if verb.has_space => Err(RARE_FORMAT),
        'x' | 'X' => {
            let mut digits = Output::default();
            for byte in text.bytes().take(verb.precision.unwrap_or(usize::MAX)) {
                context.spend(2)?;
                digits.push(&if verb.letter == 'x' { format!("{byte:02x}") } else { format!("{byte:02X}") })?;
            }
            verb.pad(output, digits.as_str())
        }
        _ => verb.pad(output, verb.cut(text)),
    }
}

fn quoted(output: &mut Output, text: &str, mark: char, verb: Verb) -> Result<(), Fault> {
    if verb.has_plus && !text.is_ascii() {
        return Err(RARE_FORMAT);
    }
    let mut quoted = Output::default();
    quote(&mut quoted, text, mark)?;
    verb.pad(output, quoted.as_str())
}
