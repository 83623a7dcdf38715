//! The ways in which a string is written into the generated YAML.

use std::fmt::Write;

/// What follows every value, so that a value which runs on into the next entry is noticed.
pub(super) const NEXT_KEY: &str = "next";

/// How a string is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// As it is, where YAML expects a value.
    Bare,
    /// Between single quotes, with nothing escaped.
    SingleQuoted,
    /// In double quotes, with Go's escapes.
    GoQuoted,
    /// As a literal block, with this indent on every line.
    Block(usize),
    /// As it is, on a line of a literal block.
    Line,
    /// As go-yaml writes a value of kubeadm's configuration.
    Marshalled,
}

/// A string's surroundings.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The YAML before the value. Only the columns matter, so the keys are stand-ins.
    pub(crate) head: &'static str,
    pub(crate) style: Style,
}

impl Frame {
    /// A document that holds the text.
    pub(crate) fn write(self, text: &str) -> String {
        let mut document = String::with_capacity(self.head.len() + text.len() + 16);
        document.push_str(self.head);
        match self.style {
            Style::Bare | Style::Line => document.push_str(text),
            Style::SingleQuoted => document.extend(["'", text, "'"]),
            Style::GoQuoted => push_double_quoted(&mut document, text),
            Style::Block(indent) => push_block(&mut document, text, indent),
            Style::Marshalled => match Quoting::of(text) {
                Quoting::None => document.push_str(text),
                Quoting::Single => document.extend(["'", &text.replace('\'', "''"), "'"]),
                Quoting::Double => push_double_quoted(&mut document, text),
                Quoting::Block => {
                    document.push_str("|2\n          ");
                    push_block(&mut document, text, 10);
                }
            },
        }
        document.extend(["\n", NEXT_KEY, ": 0\n"]);
        document
    }

    /// The value as it stands in a document, unless the frame around it is damaged.
    pub(crate) fn value_in(self, document: &str) -> Option<&str> {
        document.strip_prefix(self.head)?.strip_suffix(": 0\n")?.strip_suffix(NEXT_KEY)?.strip_suffix('\n')
    }

    /// How many lists and mappings hold the value.
    pub(super) fn depth(self) -> usize {
        self.head.matches([':', '-']).count()
    }

    /// The line of the value, counted from 1, that holds a byte of its document.
    pub(crate) fn line_at(self, document: &str, offset: usize) -> usize {
        let value = document.get(self.head.len()..).unwrap_or_default();
        capi_yaml::line_of(value, offset.saturating_sub(self.head.len()))
    }

    /// Whether the text is put in single quotes, which doubles those that it has.
    pub(crate) fn doubles_single_quotes(self, text: &str) -> bool {
        self.style == Style::Marshalled && Quoting::of(text) == Quoting::Single
    }
}

/// The form that go-yaml chooses for a string.
#[derive(PartialEq, Eq)]
enum Quoting {
    None,
    Single,
    Double,
    Block,
}

impl Quoting {
    fn of(text: &str) -> Self {
        let needs_escape = |c: char| (c.is_control() && c != '\n') || c > '\u{ffff}';
        let starts_like_yaml = text.starts_with(|first| "#,[]{}&*!|>'\"%@` ".contains(first))
            || ["- ", "? ", "---", "..."].iter().any(|start| text.starts_with(start));
        if text.contains(needs_escape) || text.contains(" \n") || (text.contains('\n') && text.ends_with(' ')) {
            Self::Double
        } else if text.contains('\n') {
            Self::Block
        } else if starts_like_yaml || text.contains(": ") || text.contains(" #") || text.ends_with([':', ' ']) {
            Self::Single
        } else {
            Self::None
        }
    }
}

fn push_block(document: &mut String, text: &str, indent: usize) {
    for piece in text.split_inclusive('\n') {
        document.push_str(piece);
        if piece.ends_with('\n') {
            document.extend(std::iter::repeat_n(' ', indent));
        }
    }
}

fn push_double_quoted(document: &mut String, text: &str) {
    document.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => document.extend(character.escape_default()),
            ' '..='~' => document.push(character),
            _ if character.is_whitespace() || super::plain::is_refused_by_yaml(character) => {
                _ = write!(document, "\\u{:04x}", u32::from(character));
            }
            _ => document.push(character),
        }
    }
    document.push('"');
}
