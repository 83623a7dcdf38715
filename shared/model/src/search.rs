//! Searching and comparing texts. In Wasm, the standard library compares one byte at a time, and spends more on
//! getting a search ready than most texts take to search.

/// Whether a text holds a word.
pub fn contains(text: &str, word: &str) -> bool {
    /// Up to this length, comparing wherever the first byte fits is cheaper than preparing a search.
    const SHORT: usize = 256;
    let (text, word) = (text.as_bytes(), word.as_bytes());
    let Some(&first) = word.first() else { return true };
    if text.len() > SHORT || word.len() > SHORT / 2 {
        // Preparing takes as long as the word is, however short the text.
        return word.len() <= text.len() && memchr::memmem::find(text, word).is_some();
    }
    let Some(starts) = text.get(..(text.len() + 1).saturating_sub(word.len())) else { return false };
    let mut start = 0;
    while let Some(at) = position(starts, start, first) {
        if text.get(at..at + word.len()).is_some_and(|window| window.last() == word.last() && same_bytes(window, word))
        {
            return true;
        }
        start = at + 1;
    }
    false
}

/// The text before the first of this ASCII character, and the text after it.
#[inline]
pub fn split_at_first(text: &str, character: u8) -> Option<(&str, &str)> {
    let at = position(text.as_bytes(), 0, character)?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}

/// The parts of a text between the occurrences of an ASCII character.
pub fn split_at_each(text: &str, character: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let parts = split_at_first(text, character);
        rest = parts.map(|(_, after)| after);
        Some(parts.map_or(text, |(before, _)| before))
    })
}

/// The first place of a byte from `at` on, searched eight at a time.
#[inline(always)]
pub(crate) fn position(bytes: &[u8], mut at: usize, wanted: u8) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    while let Some(word) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        // The lowest byte that is zero here gets its top bit set below.
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(wanted));
        let matches = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if matches != 0 {
            return Some(at + matches.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    bytes.get(at..)?.iter().position(|byte| *byte == wanted).map(|offset| at + offset)
}

/// `==`, at a fraction of its cost.
#[inline]
pub fn is_same_text(ours: &str, theirs: &str) -> bool {
    ours.len() == theirs.len() && same_bytes(ours.as_bytes(), theirs.as_bytes())
}

/// Compares slices of one length, in words. The last word may overlap the one before it.
fn same_bytes(ours: &[u8], theirs: &[u8]) -> bool {
    if let (Some(our_end), Some(their_end)) = (ours.last_chunk::<8>(), theirs.last_chunk()) {
        let same = |a: &[u8; 8], b: &[u8; 8]| u64::from_ne_bytes(*a) == u64::from_ne_bytes(*b);
        return same(our_end, their_end)
            && ours.as_chunks().0.iter().zip(theirs.as_chunks().0).all(|(a, b)| same(a, b));
    }
    let ends =
        |bytes: &[u8]| Some((u32::from_ne_bytes(*bytes.first_chunk()?), u32::from_ne_bytes(*bytes.last_chunk()?)));
    match (ends(ours), ends(theirs)) {
        (Some(ours), Some(theirs)) => ours == theirs,
        _ => ours.iter().zip(theirs).all(|(a, b)| a == b),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_agree_with_the_standard_library() {
        let long = format!("{}kube-vip", "ä".repeat(80));
        for text in ["", "-", "kube", "kube-vip", "a kube-kube-vip", "-ä--a long enough word-", &long] {
            for word in ["", "kube-vip", "vip", "vips", "ä", "long enough"] {
                assert_eq!(contains(text, word), text.contains(word), "{word} in {text}");
            }
            assert_eq!(split_at_first(text, b'-'), text.split_once('-'));
            assert!(split_at_each(text, b'-').eq(text.split('-')), "{text}");
        }
    }

    #[test]
    fn a_difference_is_noticed_at_every_place_and_length() {
        for length in 0..40 {
            let text = "a".repeat(length);
            assert!(is_same_text(&text, &text.clone()) && !is_same_text(&text, &(text.clone() + "a")));
            for at in 0..length {
                assert!(!is_same_text(&text, &[&text[..at], "b", &text[at + 1..]].concat()), "{at} of {length}");
            }
        }
    }
}
