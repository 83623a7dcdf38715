//! What can be told of the documents that are broken or are templates.

use std::collections::BTreeSet;

/// The values of the `name` keys in the documents that hold these lines. With no lines, the whole text counts.
pub(super) fn names(text: &str, lines: &BTreeSet<usize>) -> Vec<String> {
    let (mut names, mut first_line) = (Vec::new(), 1);
    for document in text.split("\n---") {
        let last_line = first_line + document.matches('\n').count();
        // A document that ends too early is blamed on the separator after it.
        if lines.is_empty() || lines.range(first_line..=last_line + 1).next().is_some() {
            let words = document.split(|character: char| character.is_whitespace() || ":,\"'[]{}".contains(character));
            let (words, mut previous) = (words.filter(|word| !word.is_empty()), "");
            names.extend(words.filter(|word| std::mem::replace(&mut previous, word) == "name").map(str::to_owned));
        }
        first_line = last_line + 1;
    }
    names
}
