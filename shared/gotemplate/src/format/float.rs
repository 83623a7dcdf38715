//! The digits of a float, in Go's notations.

/// The steps that finding a float's digits costs.
pub(crate) const STEPS: usize = 10;

/// The magnitude of a float in decimal: the first of `digits` stands for ten to the power of `exponent`.
pub(crate) struct Digits {
    pub(crate) digits: String,
    pub(crate) exponent: i32,
}

impl Digits {
    /// The fewest digits that read back as the same float.
    pub(crate) fn shortest(number: f64) -> Self {
        let number = number.abs();
        let shortest = Self::read(&format!("{number:e}"));
        if shortest.digits.len() > 15 {
            // When two candidates are equally close, Rust rounds up and Go takes the even one.
            let even = format!("{number:.*e}", shortest.digits.len() - 1);
            if even.parse() == Ok(number) {
                return Self::read(&even);
            }
        }
        shortest
    }

    /// Exactly `count` digits, or one if `count` is zero.
    pub(crate) fn rounded(number: f64, count: usize) -> Self {
        Self::read(&format!("{:.*e}", count.saturating_sub(1), number.abs()))
    }

    fn read(scientific: &str) -> Self {
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
        Self {
            digits: mantissa.chars().filter(char::is_ascii_digit).collect(),
            exponent: exponent.parse().unwrap_or(0),
        }
    }

    /// As in `1.5e+06`, with at least `width` digits in the exponent.
    pub(crate) fn scientific(&self, width: usize) -> String {
        let (first, rest) = self.digits.split_at_checked(1).unwrap_or_default();
        let point = if rest.is_empty() { "" } else { "." };
        let sign = if self.exponent < 0 { '-' } else { '+' };
        format!("{first}{point}{rest}e{sign}{:0width$}", self.exponent.unsigned_abs())
    }

    /// As in `1500000` or `0.015`.
    pub(crate) fn positional(&self) -> String {
        let digits = &self.digits;
        let magnitude = self.exponent.unsigned_abs() as usize;
        match digits.split_at_checked(magnitude + 1) {
            _ if self.exponent < 0 => format!("0.{}{digits}", "0".repeat(magnitude - 1)),
            Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
            _ => format!("{digits:0<0$}", magnitude + 1),
        }
    }
}

/// The magnitude as `%g` and `%v` print it.
pub(crate) fn general(number: f64, precision: Option<usize>) -> String {
    let mut digits = precision.map_or_else(|| Digits::shortest(number), |count| Digits::rounded(number, count));
    digits.digits.truncate(digits.digits.trim_end_matches('0').len().max(1));
    let first_too_large = precision.map_or(6, |count| count.max(1) as i32);
    if (-4..first_too_large).contains(&digits.exponent) { digits.positional() } else { digits.scientific(2) }
}

/// The magnitude as `encoding/json` prints it.
pub(crate) fn json(number: f64) -> String {
    let digits = Digits::shortest(number);
    if (-6..21).contains(&digits.exponent) { digits.positional() } else { digits.scientific(1) }
}
