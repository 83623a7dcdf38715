//! Numbers read from text as Go reads them, for constants and for Sprig's conversions.

use crate::error::Fault;

pub(crate) const UNUSUAL_NUMBER: Fault =
    Fault::Unknown("meets a complex, infinite, very large or hexadecimal floating-point number");

/// Reads an integer with an optional sign, a base prefix and underscores. A leading zero means octal.
pub(crate) fn parse_integer(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, prefix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, 2),
        [b'0', b'o' | b'O', ..] => (8, 2),
        [b'0', b'b' | b'B', ..] => (2, 2),
        [b'0', _, ..] => (8, 1),
        _ => (10, 0),
    };
    let digits = unsigned.get(prefix..)?;
    let digits = digits.strip_prefix('_').filter(|_| prefix > 0).unwrap_or(digits);
    let mut magnitude = 0_u64;
    for group in digits.split('_') {
        if group.is_empty() {
            return None;
        }
        for digit in group.chars() {
            magnitude = magnitude.checked_mul(radix.into())?.checked_add(digit.to_digit(radix)?.into())?;
        }
    }
    Some(if text.starts_with('-') { -i128::from(magnitude) } else { magnitude.into() })
}

/// Reads a decimal floating-point number. It is `None` if Go refuses the text, which it also does on overflow.
pub(crate) fn parse_float(text: &str) -> Result<Option<f64>, Fault> {
    let lower = text.to_ascii_lowercase();
    let unsigned = lower.strip_prefix(['+', '-']).unwrap_or(&lower);
    if matches!(unsigned, "inf" | "infinity" | "nan") || unsigned.starts_with("0x") && unsigned.contains('p') {
        return Err(UNUSUAL_NUMBER);
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let mut splits = text.match_indices('_').filter_map(|(index, _)| text.get(..index).zip(text.get(index + 1..)));
    if !splits.all(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit)) {
        return Ok(None);
    }
    Ok(text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite()))
}

/// Drops the fraction. Out of range, Go's result depends on the processor.
pub(crate) fn truncate(number: f64) -> Option<i64> {
    (i64::MIN as f64..i64::MAX as f64).contains(&number).then_some(number as i64)
}
