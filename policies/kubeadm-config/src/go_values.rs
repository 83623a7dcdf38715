//! Values as Go's flag parsers read them. Where Go is stricter in a rare form, these accept it.

use std::net::IpAddr;

pub(crate) use capi_model::{duration_in_seconds as duration, is_quantity};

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
    fn a_quantity_has_one_of_kubernetes_suffixes() {
        assert!(["1", "0.5", "100m", "1Gi", "1k", "1e3", "1E"].into_iter().all(is_quantity));
        assert!(!["", "1GB", "1gi", "1K", "1 Gi"].into_iter().any(is_quantity));
    }
}
