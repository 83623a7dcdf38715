//! Sizes, times and other small values, as the transpiler parses them.

const MEBIBYTE: i64 = 1 << 20;

/// A partition's size or start, in MiB. `10GB` means `10GiB`.
pub(crate) fn mebibytes(text: &str) -> Result<i64, &'static str> {
    let bytes_with = |suffix: &str| {
        quantity(text, |unit| {
            let power =
                ["K", "M", "G", "T", "P", "E"].iter().position(|prefix| unit.strip_suffix(suffix) == Some(prefix));
            if unit == "B" { Some(1.0) } else { power.map(|power| (1_u64 << (10 * (power + 1))) as f64) }
        })
    };
    match bytes_with("iB").or_else(|| bytes_with("B")).map(|bytes| bytes as i64) {
        None | Some(..0) => Err("needs a unit such as MiB or GiB, as in 10GiB, or else 0"),
        Some(bytes) if bytes % MEBIBYTE != 0 => Err("must be a whole number of MiB"),
        Some(bytes) => Ok(bytes / MEBIBYTE),
    }
}

/// The sum of numbers that each have a unit. Only 0 needs none.
fn quantity(text: &str, scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0.0);
    }
    let mut sum = 0.0;
    loop {
        let (number, tail) = rest.split_at_checked(rest.find(|character| !is_numeric(character))?)?;
        let (unit, tail) = tail.split_at_checked(tail.find(is_numeric).unwrap_or(tail.len()))?;
        sum += number.parse::<f64>().ok()? * scale(unit)?;
        if tail.is_empty() {
            return Some(if text.starts_with('-') { -sum } else { sum });
        }
        rest = tail;
    }
}

/// Whether this is a time such as `04:00`, alone or after a day such as `Sun`.
pub(crate) fn is_weekly_time(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let (day, time) = words.next().zip(words.next()).unwrap_or(("sun", text));
    let is_below = |digits: &str, limit: u8| !digits.starts_with('+') && digits.parse().is_ok_and(|n: u8| n < limit);
    ["sun", "mon", "tue", "wed", "thu", "fri", "sat"].iter().any(|known| known.eq_ignore_ascii_case(day))
        && time.split_once(':').is_some_and(|(hour, minute)| {
            hour.len() <= 2 && is_below(hour, 24) && minute.len() == 2 && is_below(minute, 60)
        })
}

pub(crate) fn is_guid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

/// The major and minor of a version that has all three numbers.
pub(crate) fn release(text: &str) -> Option<(u64, u64)> {
    let mut numbers = text.split(['-', '+']).next()?.splitn(3, '.').map(|number| number.parse().ok());
    let (major, minor, _patch) = (numbers.next()??, numbers.next()??, numbers.next()??);
    Some((major, minor))
}
