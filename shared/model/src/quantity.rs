//! Kubernetes' quantities.

/// Whether this is one of Kubernetes' quantities, such as `500Mi`.
pub fn is_quantity(text: &str) -> bool {
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let suffix = text.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.');
    let is_exponent = suffix.strip_prefix(['e', 'E']).is_some_and(|exponent| exponent.parse::<i32>().is_ok());
    let is_unit = matches!(suffix, "" | "n" | "u" | "m" | "k" | "M" | "G" | "T" | "P" | "E")
        || matches!(suffix, "Ki" | "Mi" | "Gi" | "Ti" | "Pi" | "Ei");
    text.strip_suffix(suffix).is_some_and(|number| number.parse::<f64>().is_ok()) && (is_unit || is_exponent)
}
