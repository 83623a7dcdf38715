//! Cheap tests that spare nearly every field from being read back.

/// Whether YAML surely reads a text without quotes as one scalar with that text, apart from final white space.
pub(crate) fn is_plain_scalar(text: &str) -> bool {
    let bytes = text.trim_end_matches(['\n', ' ']).as_bytes();
    let starts_plainly = match bytes {
        [b'-', second, ..] => *second != b' ',
        [first, ..] => first.is_ascii_alphanumeric() || b"/$_^.".contains(first),
        [] => true,
    };
    starts_plainly
        && bytes.iter().enumerate().all(|(at, byte)| match byte {
            b':' => bytes.get(at + 1).is_some_and(|next| *next != b' '),
            b'#' | b'{' | b'}' => false,
            _ => (b' '..=b'~').contains(byte),
        })
}

/// Whether a literal block surely gives the text back. PyYAML lets a block start with a tab, and Go does not.
pub(super) fn is_plain_block(text: &str, may_start_with_tab: bool) -> bool {
    let first = text.bytes().find(|byte| *byte != b'\n');
    first != Some(b' ') && (may_start_with_tab || first != Some(b'\t')) && !has_odd_character(text)
}

/// Whether a text has a character that YAML refuses, or a line break other than a line feed.
pub(super) fn has_odd_character(text: &str) -> bool {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let is_ordinary = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    // This tests eight bytes at once. A byte outside the printable range sets a top bit.
    let is_printable = |word: u64| (word.wrapping_sub(ONES * 0x20) | word.wrapping_add(ONES) | word) & (ONES << 7) == 0;
    let (words, rest) = text.as_bytes().as_chunks::<8>();
    let is_ascii_text =
        words.iter().all(|word| is_printable(u64::from_le_bytes(*word)) || word.iter().all(is_ordinary))
            && rest.iter().all(is_ordinary);
    !is_ascii_text && text.contains(|character| is_refused_by_yaml(character) || is_odd_line_break(character))
}

/// Whether no YAML document may hold the character.
pub(super) fn is_refused_by_yaml(character: char) -> bool {
    (character.is_control() && !matches!(character, '\t' | '\n' | '\r' | '\u{85}'))
        || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Whether YAML ends a line at a character that Cluster API does not indent after.
pub(super) fn is_odd_line_break(character: char) -> bool {
    matches!(character, '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_odd_character_is_found_at_every_place_in_a_word() {
        for (character, is_odd) in
            [('\0', true), ('\r', true), ('\x7f', true), ('\u{9b}', true), ('\t', false), ('ä', false)]
        {
            for at in 0..20 {
                let text = format!("{}{character}{}", "~".repeat(at), " ".repeat(20 - at));
                assert_eq!(has_odd_character(&text), is_odd, "{text:?}");
            }
        }
    }
}
