//! Values with parts that are filled in later, such as `{{ a | b(c, d) }}` or `$(a)`.

/// Whether a value has the marks of a part that Jinja, a shell, `sed` or a provider will replace. Nothing is known of
/// the final text of such a value.
pub fn has_placeholder(value: &str) -> bool {
    let bytes = value.as_bytes();
    bytes.iter().enumerate().any(|(at, byte)| match byte {
        b'{' | b'}' | b'$' | b'@' | b'%' | b'<' | b'`' => true,
        b'_' | b'[' => bytes.get(at + 1) == Some(byte),
        _ => false,
    })
}

/// Splits at the separators that are outside braces and parentheses.
pub fn split_outside_placeholders(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    text.split(move |character| {
        match character {
            '{' | '(' => depth += 1,
            '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == separator && depth == 0
    })
    // A flag's value may have a fault in every second byte.
    .take_while(|_| !crate::budget::is_spent())
}
