//! Go's durations.

/// The seconds in a duration such as `1h30m`, or `None` if Go's `time.ParseDuration` refuses its form.
pub fn duration_in_seconds(text: &str) -> Option<f64> {
    let is_in_number = |character: char| character.is_ascii_digit() || character == '.';
    let (mut rest, mut seconds) = (text.strip_prefix(['+', '-']).unwrap_or(text), 0.0);
    if matches!(rest, "" | "0") {
        return (rest == "0").then_some(0.0);
    }
    while !rest.is_empty() {
        let (number, after) = rest.split_at_checked(rest.find(|character| !is_in_number(character))?)?;
        let (unit, after) = after.split_at_checked(after.find(is_in_number).unwrap_or(after.len()))?;
        let unit = match unit {
            "ns" => 1e-9,
            "us" | "\u{b5}s" | "\u{3bc}s" => 1e-6,
            "ms" => 1e-3,
            "s" => 1.0,
            "m" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        (rest, seconds) = (after, seconds + number.parse::<f64>().ok()? * unit);
    }
    Some(if text.starts_with('-') { -seconds } else { seconds })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_of_a_duration_has_a_unit() {
        for (text, seconds) in [("0", 0.0), ("1h30m", 5400.0), ("1.5s", 1.5), (".5m", 30.0), ("-2s", -2.0)] {
            assert_eq!(duration_in_seconds(text), Some(seconds), "{text}");
        }
        for text in ["", "30", "1d", "1m30", "s", "1 s", "1H", "1.2.3s"] {
            assert_eq!(duration_in_seconds(text), None, "{text}");
        }
    }
}
