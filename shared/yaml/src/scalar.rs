//! Scalars, typed as go-yaml types them.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use crate::{Error, Problem};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

/// A scalar's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scalar {
    text: Box<str>,
    typing: Typing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Typing {
    BySpelling,
    AlwaysText,
    Undecodable(Flaw),
}

/// Why a value that is well-formed YAML cannot be decoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    DuplicateKey,
    ComplexKey,
    UnusableKey,
    InvalidMerge,
    AliasInsideItsAnchor,
    InvalidBinary,
    WrongTag,
}

impl Flaw {
    pub(crate) fn at(self, offset: usize) -> Error {
        let problem = match self {
            Self::DuplicateKey => Problem::DuplicateKey,
            Self::ComplexKey => Problem::ComplexKey,
            Self::UnusableKey => Problem::Syntax("a key is null or a huge number; put it in quotes".into()),
            Self::InvalidMerge => Problem::InvalidMerge,
            Self::AliasInsideItsAnchor => Problem::UnknownAlias,
            Self::InvalidBinary => Problem::Syntax("a !!binary value is not valid base64".into()),
            Self::WrongTag => Problem::Syntax("a value is not of the type that its tag names".into()),
        };
        Error { problem, offset }
    }
}

/// A scalar's value.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Typed<'a> {
    Null,
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(&'a str),
}

impl Scalar {
    /// A scalar whose type follows from its spelling, as if it had no quotes.
    pub fn bare(text: Box<str>) -> Self {
        Self { text, typing: Typing::BySpelling }
    }

    /// A string.
    pub fn quoted(text: Box<str>) -> Self {
        Self { text, typing: Typing::AlwaysText }
    }

    pub(crate) fn undecodable(flaw: Flaw) -> Self {
        Self { text: Box::default(), typing: Typing::Undecodable(flaw) }
    }

    /// Go ignores the tags that it does not know.
    pub(crate) fn tagged(text: Box<str>, tag: &str) -> Result<Self, Flaw> {
        let bare = Self::bare(text);
        match (tag.strip_prefix("tag:yaml.org,2002:").unwrap_or_default(), bare.typed()) {
            ("binary", _) => decode_binary(&bare.text).map(Self::quoted).ok_or(Flaw::InvalidBinary),
            ("null", Typed::Null)
            | ("bool", Typed::Bool(_))
            | ("int" | "float", Typed::Integer(_))
            | ("float", Typed::Float(_))
            | ("merge", Typed::Text("<<")) => Ok(bare),
            ("float", _) if bare.is_infinite_or_nan() => Ok(bare),
            ("null" | "bool" | "int" | "float", _) => Err(Flaw::WrongTag),
            _ => Ok(Self::quoted(bare.text)),
        }
    }

    /// The text, whatever its type.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value: a bare `0644` is 420, and a bare `yes` is true.
    pub fn typed(&self) -> Typed<'_> {
        match &*self.text {
            text if self.typing != Typing::BySpelling => Typed::Text(text),
            "" | "~" | "null" | "Null" | "NULL" => Typed::Null,
            "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Typed::Bool(true),
            "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Typed::Bool(false),
            text if text.starts_with(|first| matches!(first, '0'..='9' | '+' | '-' | '.')) => {
                number(text).unwrap_or(Typed::Text(text))
            }
            text => Typed::Text(text),
        }
    }

    pub(crate) fn is_merge_key(&self) -> bool {
        &*self.text == "<<" && self.typing == Typing::BySpelling
    }

    pub(crate) fn is_infinite_or_nan(&self) -> bool {
        let unsigned = self.text.strip_prefix(['+', '-']).unwrap_or(&self.text);
        self.typing == Typing::BySpelling
            && (matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(&*self.text, ".nan" | ".NaN" | ".NAN"))
    }

    pub(crate) fn flaw(&self) -> Option<Flaw> {
        if let Typing::Undecodable(flaw) = self.typing { Some(flaw) } else { None }
    }
}

/// Go skips line breaks in base64, and its JSON has U+FFFD for each byte that is not UTF-8.
fn decode_binary(text: &str) -> Option<Box<str>> {
    let bytes = BASE64.decode(text.replace(['\r', '\n'], "")).ok()?;
    let mut decoded = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        decoded += chunk.valid();
        decoded.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    Some(decoded.into())
}

fn number(text: &str) -> Option<Typed<'static>> {
    // After a leading point, Go takes an underscore only between digits.
    let is_stray =
        |(at, _)| ![at - 1, at + 1].iter().all(|at| text.as_bytes().get(*at).is_some_and(u8::is_ascii_digit));
    if text.starts_with('.') && text.match_indices('_').any(is_stray) {
        return None;
    }
    let plain = text.replace('_', "");
    let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(&plain);
    let (digits, radix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (unsigned.get(2..)?, 16),
        [b'0', b'o' | b'O', ..] => (unsigned.get(2..)?, 8),
        [b'0', b'b' | b'B', ..] => (unsigned.get(2..)?, 2),
        [b'0', ..] => (unsigned, 8),
        _ => (unsigned, 10),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+')).map(i128::from);
    let integer = magnitude.map(|value| if plain.starts_with('-') { -value } else { value });
    // With a sign, Go reads an int64. Without one, a uint64 will do.
    match integer.filter(|value| unsigned.len() == plain.len() || i64::try_from(*value).is_ok()) {
        Some(value) => Some(Typed::Integer(value)),
        None => plain.parse().ok().filter(|value: &f64| value.is_finite()).map(Typed::Float),
    }
}

#[cfg(test)]
mod tests {
    use super::Typed::*;
    use super::*;

    /// The values are those that kubectl 1.34 gives.
    #[test]
    fn bare_scalars_are_typed_as_by_kubectl() {
        for (text, value) in [
            ("0644", Integer(420)),
            ("0o17", Integer(15)),
            ("08", Float(8.0)),
            ("1_000", Integer(1000)),
            ("-0x1F", Integer(-31)),
            ("0b11", Integer(3)),
            ("1e3", Float(1000.0)),
            (".5", Float(0.5)),
            ("1.10", Float(1.1)),
            ("y", Bool(true)),
            ("Off", Bool(false)),
            ("~", Null),
            ("1:30", Text("1:30")),
            ("2001-01-01", Text("2001-01-01")),
            ("1.33.0", Text("1.33.0")),
            ("_1", Text("_1")),
            ("-", Text("-")),
            ("-inf", Text("-inf")),
        ] {
            assert_eq!(Scalar::bare(text.into()).typed(), value, "{text}");
        }
    }

    #[test]
    fn quotes_and_tags_decide_the_type() {
        assert_eq!(Scalar::quoted("1".into()).typed(), Text("1"));
        assert_eq!(Scalar::tagged("1".into(), "tag:yaml.org,2002:str").unwrap().typed(), Text("1"));
        assert_eq!(Scalar::tagged("1".into(), "tag:yaml.org,2002:int").unwrap().typed(), Integer(1));
    }
}
