//! Sets of characters, and the escapes that stand for a character or a set.

use super::{RARE_SYNTAX, eat, invalid, next_character};
use crate::error::Fault;

/// Each named set, as the first and the last character of each of its ranges.
const NAMED: [(&str, &[u8]); 14] = [
    ("alnum", b"09AZaz"),
    ("alpha", b"AZaz"),
    ("ascii", b"\0\x7f"),
    ("blank", b"\t\t  "),
    ("cntrl", b"\0\x1f\x7f\x7f"),
    ("digit", b"09"),
    ("graph", b"!~"),
    ("lower", b"az"),
    ("print", b" ~"),
    ("punct", b"!/:@[`{~"),
    ("space", b"\t\r  "),
    ("upper", b"AZ"),
    ("word", b"09AZ__az"),
    ("xdigit", b"09AFaf"),
];

#[derive(Default)]
pub(super) struct Class {
    /// One bit for each ASCII character.
    ascii: u128,
    /// The ranges that reach beyond ASCII.
    pub(super) others: Vec<(char, char)>,
    is_negated: bool,
}

impl Class {
    /// What a dot matches.
    pub(super) fn any(includes_newline: bool) -> Self {
        Self { ascii: if includes_newline { 0 } else { 1 << b'\n' }, others: Vec::new(), is_negated: true }
    }

    pub(super) fn both_cases(c: char) -> Result<Self, Fault> {
        let mut class = Self::default();
        class.add_range(c, c, true).map(|()| class)
    }

    pub(super) fn contains(&self, c: char) -> bool {
        let is_listed = match self.ascii.checked_shr(c.into()) {
            Some(bits) => bits & 1 == 1,
            None => self.others.iter().any(|&(first, last)| (first..=last).contains(&c)),
        };
        is_listed != self.is_negated
    }

    /// Reads `\d`, `\s`, `\w` or one of their opposites, if one is next.
    pub(super) fn shorthand(rest: &mut &str, ignores_case: bool) -> Option<Self> {
        let mut class = Self::default();
        class.add_shorthand(rest, ignores_case).then_some(class)
    }

    /// Reads what follows an opening square bracket.
    pub(super) fn bracketed(rest: &mut &str, ignores_case: bool) -> Result<Self, Fault> {
        let mut class = Self { is_negated: eat(rest, "^"), ..Self::default() };
        loop {
            if !class.add_named(rest, ignores_case)? && !class.add_shorthand(rest, ignores_case) {
                let first = member(rest)?;
                let last = if !rest.starts_with("-]") && eat(rest, "-") { member(rest)? } else { first };
                if last < first {
                    return Err(invalid("a range that runs backwards"));
                }
                class.add_range(first, last, ignores_case)?;
            }
            if eat(rest, "]") {
                return Ok(class);
            }
        }
    }

    fn add_range(&mut self, first: char, last: char, ignores_case: bool) -> Result<(), Fault> {
        if !last.is_ascii() {
            if ignores_case {
                return Err(RARE_SYNTAX);
            }
            self.others.push((first, last));
        }
        self.ascii |= fold(bits(first.into(), last.into()), ignores_case);
        Ok(())
    }

    fn add_set(&mut self, ranges: &[u8], is_opposite: bool, ignores_case: bool) {
        let set = ranges.as_chunks().0.iter().fold(0, |set, &[first, last]| set | bits(first.into(), last.into()));
        let set = fold(set, ignores_case);
        self.ascii |= if is_opposite { !set } else { set };
        if is_opposite {
            self.others.push(('\u{80}', char::MAX));
        }
    }

    fn add_shorthand(&mut self, rest: &mut &str, ignores_case: bool) -> bool {
        let [b'\\', letter, ..] = *rest.as_bytes() else { return false };
        let ranges: &[u8] = match letter.to_ascii_lowercase() {
            b'd' => b"09",
            b's' => b"\t\n\x0c\r  ",
            b'w' => b"09AZ__az",
            _ => return false,
        };
        *rest = rest.get(2..).unwrap_or_default();
        self.add_set(ranges, letter.is_ascii_uppercase(), ignores_case);
        true
    }

    /// Reads a set such as `[:alpha:]`, if one is next.
    fn add_named(&mut self, rest: &mut &str, ignores_case: bool) -> Result<bool, Fault> {
        let Some(inside) = rest.strip_prefix("[:") else { return Ok(false) };
        let (mut name, after) = inside.split_once(":]").ok_or(RARE_SYNTAX)?;
        let is_opposite = eat(&mut name, "^");
        let (_, ranges) = NAMED.iter().find(|(other, _)| *other == name).ok_or_else(|| invalid("an unknown class"))?;
        self.add_set(ranges, is_opposite, ignores_case);
        *rest = after;
        Ok(true)
    }
}

/// The bits of the ASCII characters from `first` to `last`.
fn bits(first: u32, last: u32) -> u128 {
    u128::MAX.checked_shl(first).unwrap_or(0) & u128::MAX >> (127 - last.min(127))
}

/// Adds the other case of each letter.
fn fold(set: u128, ignores_case: bool) -> u128 {
    let letters = if ignores_case { (set | set >> 32) & bits('A'.into(), 'Z'.into()) } else { 0 };
    set | letters | letters << 32
}

fn member(rest: &mut &str) -> Result<char, Fault> {
    match next_character(rest) {
        Some('\\') => escaped(rest),
        next => next.ok_or_else(|| invalid("an unclosed square bracket")),
    }
}

/// Reads the character that a backslash introduces.
pub(super) fn escaped(rest: &mut &str) -> Result<char, Fault> {
    let is_octal = |c: char| c.is_digit(8);
    let found = match next_character(rest) {
        Some('a') => Some('\x07'),
        Some('f') => Some('\x0c'),
        Some('n') => Some('\n'),
        Some('r') => Some('\r'),
        Some('t') => Some('\t'),
        Some('v') => Some('\x0b'),
        Some('x') if !rest.starts_with('{') => {
            let mut digit = || next_character(rest)?.to_digit(16);
            digit().zip(digit()).and_then(|(high, low)| char::from_u32(high * 16 + low))
        }
        Some('x') => {
            let (digits, after) = rest.get(1..).and_then(|inside| inside.split_once('}')).ok_or(RARE_SYNTAX)?;
            *rest = after;
            let code = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
            return code.and_then(char::from_u32).ok_or(RARE_SYNTAX);
        }
        Some('p' | 'P' | 'C' | '0') => return Err(RARE_SYNTAX),
        Some(c) if is_octal(c) && rest.starts_with(is_octal) => return Err(RARE_SYNTAX),
        other => other.filter(|c| c.is_ascii() && !c.is_ascii_alphanumeric()),
    };
    found.ok_or_else(|| invalid("an unknown escape or a back-reference"))
}
