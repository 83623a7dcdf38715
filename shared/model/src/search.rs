//! Searching texts for words.

/// Whether a text holds a word. In Wasm, `str::contains` spends more on getting ready than most texts take to search.
pub fn contains(text: &str, word: &str) -> bool {
    /// Up to this length, comparing at every byte is cheaper than preparing a search.
    const SHORT: usize = 48;
    let (text, word) = (text.as_bytes(), word.as_bytes());
    let Some(first) = word.first() else { return true };
    if text.len() > SHORT {
        return memchr::memmem::find(text, word).is_some();
    }
    text.windows(word.len()).any(|window| window.first() == Some(first) && window == word)
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_library() {
        for text in ["", "kube", "kube-vip", "a kube-kube-vip", &format!("{}kube-vip", "ä".repeat(40))] {
            for word in ["", "kube-vip", "vip", "vips", "ä"] {
                assert_eq!(super::contains(text, word), text.contains(word), "{word} in {text}");
            }
        }
    }
}
