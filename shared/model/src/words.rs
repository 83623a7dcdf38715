//! Names that differ only in how their words are joined.

/// Whether two names are equal but for case, `-` and `_`, as `maxPods` and `max-pods` are.
pub fn is_same_word(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !matches!(byte, b'-' | b'_')).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
