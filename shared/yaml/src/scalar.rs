//! Scalars, typed as go-yaml types them.

/// A scalar's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scalar {
    text: Box<str>,
    /// Whether its type follows from its spelling.
    is_resolved: bool,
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
    pub(crate) fn new(text: Box<str>, is_plain: bool, tag: Option<&str>) -> Self {
        let is_typed = |tag: &str| {
            matches!(tag.strip_prefix("tag:yaml.org,2002:"), Some("int" | "float" | "bool" | "null" | "merge"))
        };
        Self { text, is_resolved: tag.map_or(is_plain, is_typed) }
    }

    /// The text, whatever its type.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value: a bare `0644` is 420, and a bare `yes` is true.
    pub fn typed(&self) -> Typed<'_> {
        match &*self.text {
            text if !self.is_resolved => Typed::Text(text),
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
        self.is_resolved && &*self.text == "<<"
    }
}

fn number(text: &str) -> Option<Typed<'static>> {
    let plain = if text.starts_with('.') { text.into() } else { text.replace('_', "") };
    let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(&plain);
    let (digits, radix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (unsigned.get(2..)?, 16),
        [b'0', b'o' | b'O', ..] => (unsigned.get(2..)?, 8),
        [b'0', b'b' | b'B', ..] => (unsigned.get(2..)?, 2),
        [b'0', ..] => (unsigned, 8),
        _ => (unsigned, 10),
    };
    match u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+')).map(i128::from) {
        Some(value) => Some(Typed::Integer(if plain.starts_with('-') { -value } else { value })),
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
            assert_eq!(Scalar::new(text.into(), true, None).typed(), value, "{text}");
        }
    }

    #[test]
    fn quotes_and_tags_decide_the_type() {
        assert_eq!(Scalar::new("1".into(), false, None).typed(), Text("1"));
        assert_eq!(Scalar::new("1".into(), true, Some("tag:yaml.org,2002:str")).typed(), Text("1"));
        assert_eq!(Scalar::new("1".into(), false, Some("tag:yaml.org,2002:int")).typed(), Integer(1));
    }
}
