//! Why a field does not arrive as written. Reading back tells that it does not, and this finds the words for it.

use super::plain::{is_odd_line_break, is_refused_by_yaml};

/// What in a field's text disturbs the generated YAML.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A character that YAML refuses, and its line.
    ControlCharacter(char, usize),
    /// A line break of YAML's that is no line feed, and its line.
    OddLineBreak(char, usize),
    CrLf,
    /// The first line is indented, and whether a later one is indented less.
    Indent {
        is_uneven: bool,
    },
    LeadingSpaces,
    LeadingTab,
    LineBreak,
    Colon,
    Comment,
    Tab,
    /// The first character means something to YAML.
    FirstCharacter,
    Quote,
    /// YAML reads the spelling as a number or the like.
    Spelling,
    NotOctal,
    /// YAML of the author's own, in a place that takes plain text.
    OwnYaml,
    /// Jinja removes white space beside a tag.
    JinjaTrim,
    /// Jinja prints text that needed an indent or an escape.
    JinjaOutput,
    /// `{% raw %}` leaves a blank line before `#!`.
    BlankBeforeShebang,
}

impl Cause {
    /// The cause in a text that is written as a literal block. `is_first` says that it starts the block.
    pub(super) fn in_block(text: &str, is_first: bool) -> Self {
        let mut indents = text.lines().filter_map(|line| line.bytes().position(|byte| byte != b' '));
        let first_character = text.trim_start_matches('\n').chars().next().filter(|_| is_first);
        match (indents.next().filter(|_| is_first), odd_character(text), first_character) {
            (Some(first @ 1..), ..) if indents.any(|indent| indent < first) => Self::Indent { is_uneven: true },
            (_, Some(cause), _) => cause,
            (Some(first @ 1..), ..) if !has_wider_blank_start(text, first) => Self::Indent { is_uneven: false },
            (_, _, Some(' ')) => Self::LeadingSpaces,
            (_, _, Some('\t')) if !text.contains('\r') => Self::LeadingTab,
            _ => Self::CrLf,
        }
    }

    /// The cause in a text that is written without quotes.
    pub(super) fn in_bare(text: &str) -> Self {
        let text = text.trim_ascii();
        let is_indicator = |first: char| "[]{},&*!|>%@`".contains(first);
        odd_character(text).unwrap_or(match text {
            _ if text.contains('\n') => Self::LineBreak,
            _ if text.starts_with(['"', '\'']) => Self::Quote,
            _ if text.starts_with(is_indicator) || text.starts_with("- ") || text.starts_with("? ") => {
                Self::FirstCharacter
            }
            "-" | "?" => Self::FirstCharacter,
            _ if text.contains(": ") || text.ends_with(':') => Self::Colon,
            _ if text.starts_with('#') || text.contains(" #") => Self::Comment,
            _ if text.contains('\t') => Self::Tab,
            _ => Self::Spelling,
        })
    }
}

/// Whether a blank line before the first line of text has more spaces than that line's indent.
fn has_wider_blank_start(text: &str, indent: usize) -> bool {
    text.lines().take_while(|line| line.bytes().all(|byte| byte == b' ')).any(|line| line.len() > indent)
}

/// The first character that YAML refuses, or else the first line break that gets no indent after it.
fn odd_character(text: &str) -> Option<Cause> {
    let line = |at| capi_yaml::line_of(text, at);
    if let Some((at, character)) = text.char_indices().find(|(_, character)| is_refused_by_yaml(*character)) {
        return Some(Cause::ControlCharacter(character, line(at)));
    }
    let is_before_line_feed = |at: usize| text.as_bytes().get(at..at + 2) == Some(b"\r\n");
    let (at, character) = text.char_indices().find(|(at, c)| is_odd_line_break(*c) && !is_before_line_feed(*at))?;
    Some(Cause::OddLineBreak(character, line(at)))
}
