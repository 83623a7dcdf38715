//! What cloud-init's Python makes of a string.

/// What PyYAML reads a scalar without quotes as, if not as a string: "a number", for example.
pub(super) fn type_of_bare(text: &str) -> Option<&'static str> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some("null"),
        "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Some("true"),
        "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Some("false"),
        _ if !text.starts_with(|first| matches!(first, '0'..='9' | '+' | '-' | '.')) => None,
        _ if is_number(text) => Some("a number"),
        _ if text.split('-').map(str::len).eq([4, 2, 2]) && has_only(text, "0123456789-") => Some("a date"),
        _ => None,
    }
}

const DECIMAL: &str = "0123456789_";

fn has_only(text: &str, allowed: &str) -> bool {
    !text.is_empty() && text.chars().all(|character| allowed.contains(character))
}

/// YAML 1.1's numbers, which include `1:30` in base 60 and exclude `1e3`.
fn is_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_whole = |digits: &str| {
        let is_sixtieth =
            |part: &str| part.len() <= 2 && has_only(part, "0123456789") && (part.len() < 2 || part < "60");
        let mut parts = digits.split(':');
        let is_first = |part: &str| has_only(part, DECIMAL) && !part.starts_with('_');
        parts.next().is_some_and(is_first) && parts.all(is_sixtieth)
    };
    if let Some((whole, fraction)) = unsigned.split_once('.') {
        let (digits, exponent) = fraction.split_once(['e', 'E']).unwrap_or((fraction, "+0"));
        let has_exponent = exponent.strip_prefix(['+', '-']).is_some_and(|power| has_only(power, "0123456789"));
        let has_digits = match whole {
            "" => text == unsigned && has_only(digits, DECIMAL) && !digits.starts_with('_'),
            _ => is_whole(whole) && (digits.is_empty() || has_only(digits, DECIMAL)),
        };
        return has_digits && has_exponent;
    }
    match unsigned.split_at_checked(2) {
        Some(("0x", digits)) => has_only(digits, "0123456789abcdefABCDEF_"),
        Some(("0b", digits)) => has_only(digits, "01_"),
        _ if unsigned.starts_with('0') => has_only(unsigned, "01234567_"),
        _ => is_whole(unsigned),
    }
}

/// Whether `int(text, 8)` gives a number.
pub(super) fn is_octal(text: &str) -> bool {
    let text = text.trim();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let digits = unsigned.strip_prefix("0o").or(unsigned.strip_prefix("0O")).unwrap_or(unsigned);
    digits.split('_').all(|group| has_only(group, "01234567"))
}

/// What `base64.b64decode` does with a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Decoding {
    Decodes,
    /// It drops characters that are not base64, or that follow the padding, and decodes the rest.
    DropsText,
    Fails,
}

pub(crate) fn decode_base64(text: &str) -> Decoding {
    let (mut digits, mut padding, mut drops_text, mut has_ended) = (0_usize, 0, false, false);
    for byte in text.bytes() {
        match byte {
            b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9' | b'+' | b'/' if !has_ended => (digits, padding) = (digits + 1, 0),
            b'=' if digits % 4 >= 2 => {
                padding += 1;
                has_ended |= digits % 4 + padding >= 4;
            }
            b'=' | b' ' | b'\n' | b'\r' | b'\t' => {}
            0x80.. => return Decoding::Fails,
            _ => drops_text = true,
        }
    }
    match (has_ended || digits.is_multiple_of(4), drops_text) {
        (false, _) => Decoding::Fails,
        (true, true) => Decoding::DropsText,
        (true, false) => Decoding::Decodes,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_those_of_pyyaml() {
        for text in ["0", "007", "-1", "1_000", "0x1F", "0b11", "1:30", "1.", "1.5e+3", ".5"] {
            assert_eq!(type_of_bare(text), Some("a number"), "{text}");
        }
        for text in ["08", "0o17", "1e3", "1.5e3", "0:0", "1:60", "1000:1000", "192.0.2.1", "-m", "-.5", "y", "."] {
            assert_eq!(type_of_bare(text), None, "{text}");
        }
    }

    #[test]
    fn base64_is_as_lenient_as_in_python() {
        for (text, decoding) in [
            ("cGVh cgo=\n", Decoding::Decodes),
            ("cGVhcg===", Decoding::Decodes),
            ("cGVhcgo", Decoding::Fails),
            ("cGVhcg=", Decoding::Fails),
            ("cGVhä", Decoding::Fails),
            ("-__-cGVh", Decoding::DropsText),
            ("cg==cg==", Decoding::DropsText),
        ] {
            assert_eq!(decode_base64(text), decoding, "{text}");
        }
    }
}
