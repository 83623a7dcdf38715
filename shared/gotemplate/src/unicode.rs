//! Go's answers about characters. Go and Rust follow different releases of Unicode, so only long-settled blocks have one.

use crate::error::Fault;

pub(crate) const RARE_CHARACTER: Fault =
    Fault::Unknown("meets a character whose Unicode properties are not known here");

const LETTERS: &[(u32, u32)] = &[
    (0xC0, 0xD6),
    (0xD8, 0xF6),
    (0xF8, 0x2AF),
    (0x38E, 0x3A1),
    (0x3A3, 0x3F5),
    (0x400, 0x481),
    (0x3041, 0x3096),
    (0x30A1, 0x30FA),
    (0x4E00, 0x9FFF),
    (0xAC00, 0xD7A3),
];

const PRINTABLE: &[(u32, u32)] = &[
    (0x20, 0x7E),
    (0xA1, 0xAC),
    (0xAE, 0x377),
    (0x384, 0x38A),
    (0x38C, 0x38C),
    (0x38E, 0x3A1),
    (0x3A3, 0x52F),
    (0x5D0, 0x5EA),
    (0x61E, 0x6DC),
    (0x900, 0x97F),
    (0xE01, 0xE3A),
    (0xE3F, 0xE5B),
    (0x1E00, 0x1EFF),
    (0x2010, 0x2027),
    (0x2030, 0x205E),
    (0x20A0, 0x20BF),
    (0x2100, 0x218B),
    (0x2190, 0x2426),
    (0x2460, 0x2B73),
    (0x3001, 0x303F),
    (0x3041, 0x3096),
    (0x3099, 0x30FF),
    (0x3400, 0x9FFF),
    (0xAC00, 0xD7A3),
    (0xFE00, 0xFE0F),
    (0xFF01, 0xFFBE),
    (0xFFFC, 0xFFFD),
    (0x1F300, 0x1F6D7),
    (0x1F900, 0x1F9FF),
];

const UNPRINTABLE: &[(u32, u32)] = &[
    (0, 0x1F),
    (0x7F, 0xA0),
    (0xAD, 0xAD),
    (0x2000, 0x200F),
    (0x2028, 0x202F),
    (0x205F, 0x206F),
    (0x3000, 0x3000),
    (0xE000, 0xF8FF),
    (0xFEFF, 0xFEFF),
];

fn within(ranges: &[(u32, u32)], c: char) -> bool {
    ranges.iter().any(|&(first, last)| (first..=last).contains(&u32::from(c)))
}

/// Whether a name in a template may contain the character.
pub(crate) fn is_name_part(c: char) -> Result<bool, Fault> {
    match c {
        _ if c.is_ascii() => Ok(c.is_ascii_alphanumeric() || c == '_'),
        _ if within(LETTERS, c) => Ok(true),
        _ if c.is_alphanumeric() => Err(RARE_CHARACTER),
        _ => Ok(false),
    }
}

/// Whether Go leaves the character unescaped in a quoted string.
pub(crate) fn is_printable(c: char) -> Result<bool, Fault> {
    match c {
        _ if within(PRINTABLE, c) => Ok(true),
        _ if within(UNPRINTABLE, c) => Ok(false),
        _ => Err(RARE_CHARACTER),
    }
}

pub(crate) fn upper(c: char) -> Result<char, Fault> {
    match c {
        // Go never maps one character to several.
        'ß' => Ok(c),
        _ if c.is_ascii() => Ok(c.to_ascii_uppercase()),
        _ => settled_mapping(c, c.to_uppercase()),
    }
}

pub(crate) fn lower(c: char) -> Result<char, Fault> {
    if c.is_ascii() { Ok(c.to_ascii_lowercase()) } else { settled_mapping(c, c.to_lowercase()) }
}

fn settled_mapping(c: char, mut mapping: impl Iterator<Item = char>) -> Result<char, Fault> {
    match (mapping.next(), mapping.next()) {
        (Some(mapped), None) if mapped == c || within(PRINTABLE, c) && within(PRINTABLE, mapped) => Ok(mapped),
        _ => Err(RARE_CHARACTER),
    }
}
