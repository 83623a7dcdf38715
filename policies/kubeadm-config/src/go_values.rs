//! Values as Go's flag parsers read them. Where Go is stricter in a rare form, these accept it.

use std::net::IpAddr;

pub(crate) use capi_model::is_quantity;

pub(crate) fn boolean(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// A whole number, whose prefix gives its base.
pub(crate) fn integer(text: &str) -> Option<i64> {
    let digits = without_sign(text).to_ascii_lowercase().replace('_', "");
    let prefixes = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter();
    let prefixed = prefixes.filter_map(|(prefix, base)| Some((digits.strip_prefix(prefix)?, base))).next();
    let (digits, base) = prefixed.unwrap_or((&digits, if digits.starts_with('0') { 8 } else { 10 }));
    let size = i128::from(u64::from_str_radix(digits, base).ok().filter(|_| !digits.starts_with('+'))?);
    i64::try_from(if text.starts_with('-') { -size } else { size }).ok()
}

/// A duration, in seconds.
pub(crate) fn duration(text: &str) -> Option<f64> {
    let (mut rest, mut seconds) = (without_sign(text), 0.0);
    if matches!(rest, "" | "0") {
        return (rest == "0").then_some(0.0);
    }
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|character| !is_in_number(character))?);
        let (unit, after) = after.split_at(after.find(is_in_number).unwrap_or(after.len()));
        let unit = match unit {
            "ns" => 1e-9,
            "us" | "\u{b5}s" | "\u{3bc}s" => 1e-6,
            "ms" => 1e-3,
            "s" => 1.0,
            "m" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        (rest, seconds) = (after, seconds + float(number)? * unit);
    }
    Some(if text.starts_with('-') { -seconds } else { seconds })
}

/// A number with or without a fraction.
pub(crate) fn float(text: &str) -> Option<f64> {
    text.replace('_', "").parse().ok()
}

/// Whether this is an address, or empty, which leaves the default. The kubelet allows leading zeros.
pub(crate) fn is_ip(text: &str) -> bool {
    let text = text.trim();
    let is_padded = text.split('.').count() == 4 && text.split('.').all(|part| part.parse::<u8>().is_ok());
    text.is_empty() || is_padded || text.parse::<IpAddr>().is_ok()
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn is_in_number(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_gives_an_integer_its_base() {
        for (text, value) in [("0", 0), ("-1", -1), ("+60", 60), ("010", 8), ("0x1F", 31), ("1_000", 1000)] {
            assert_eq!(integer(text), Some(value), "{text}");
        }
        for text in ["", "08", "100M", "1.0", " 1", "++1", "0x", "9223372036854775808"] {
            assert_eq!(integer(text), None, "{text}");
        }
    }

    #[test]
    fn every_number_of_a_duration_has_a_unit() {
        for (text, seconds) in [("0", 0.0), ("1h30m", 5400.0), ("1.5s", 1.5), (".5m", 30.0), ("-2s", -2.0)] {
            assert_eq!(duration(text), Some(seconds), "{text}");
        }
        for text in ["", "30", "1d", "1m30", "s", "1 s", "1H", "1.2.3s"] {
            assert_eq!(duration(text), None, "{text}");
        }
    }

    #[test]
    fn a_quantity_has_one_of_kubernetes_suffixes() {
        assert!(["1", "0.5", "100m", "1Gi", "1k", "1e3", "1E"].into_iter().all(is_quantity));
        assert!(!["", "1GB", "1gi", "1K", "1 Gi"].into_iter().any(is_quantity));
    }
}
