//! Values with parts that are filled in on the node, such as `{{ a | b(c, d) }}` or `$(a)`.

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
}
