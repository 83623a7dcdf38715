//! Errors whose cause cannot be seen: tabs, and characters that only look like a space.

use crate::{Error, Problem};

/// A wrong space is often noticed only a line or two later.
const LINES_SEARCHED: usize = 3;

/// Whether a character looks like a space, or like nothing, and yet is ordinary text for YAML.
pub fn is_false_space(character: char) -> bool {
    matches!(
        character,
        '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{205f}' | '\u{2060}' | '\u{3000}' | '\u{feff}'
    )
}

/// A sentence that names such a character, and says what to do about it.
pub fn describe_false_space(character: char) -> String {
    let (name, remedy) = match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "replace it with an ordinary space"),
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => ("an invisible character", "remove it"),
        _ => ("a typographic space", "replace it with an ordinary space"),
    };
    format!("{name} (U+{:04X}) does not count as a space; {remedy}", u32::from(character))
}

/// Names a tab or a false space, if one explains the error. `text` begins at the offset `start`.
pub(crate) fn blame(text: &str, start: usize, error: Error) -> Error {
    let Some((before, after)) = text.split_at_checked(error.offset - start) else { return error };
    let found = match (&error.problem, after.chars().next()) {
        (Problem::Syntax(_), Some('\t')) => {
            return Error::syntax("a tab cannot indent; replace it with spaces", error.offset);
        }
        (Problem::Syntax(_) | Problem::DuplicateKey, Some(next)) if is_false_space(next) => Some((before.len(), next)),
        (Problem::Syntax(_), _) => {
            let line_end = before.len() + after.find('\n').unwrap_or(after.len());
            last_false_space(text.get(..line_end).unwrap_or_default())
        }
        _ => None,
    };
    found.map_or(error, |(at, character)| Error::syntax(&describe_false_space(character), start + at))
}

/// A false space that indents one of the last lines, or that follows its key.
fn last_false_space(text: &str) -> Option<(usize, char)> {
    let lines = text.rsplit('\n').scan(text.len() + 1, |next_start, line| {
        *next_start -= line.len() + 1;
        Some((*next_start, line))
    });
    lines.filter(|(_, line)| !line.trim_ascii().is_empty()).take(LINES_SEARCHED).find_map(|(start, line)| {
        let content = line.trim_start_matches([' ', '-']);
        let value = content.split_once(':').filter(|(key, _)| !key.contains([' ', '#'])).map(|(_, value)| value);
        [Some(content), value].into_iter().flatten().find_map(|rest| {
            let character = rest.chars().next().filter(|character| is_false_space(*character))?;
            Some((start + line.len() - rest.len(), character))
        })
    })
}
