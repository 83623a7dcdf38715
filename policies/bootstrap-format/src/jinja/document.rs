//! The cloud-config as one template, which is how cloud-init renders it.

use std::ops::Range;

use capi_model::{Bootstrap, Text};

use super::after_braces;
use super::fields::{self, Place};
use super::syntax::{self, Fault};

/// A fault, and the field that holds it.
pub(crate) struct Problem<'a> {
    pub(crate) field: Text<'a>,
    pub(crate) place: Place<'a>,
    pub(crate) line: usize,
    pub(crate) fault: Fault,
    /// Whether Jinja2 surely refuses the document.
    pub(crate) is_certain: bool,
}

/// A field, and where it is in the document.
struct Part<'a> {
    field: Text<'a>,
    place: Place<'a>,
    range: Range<usize>,
}

/// The faults in a config. With `only_joins`, those that only the first machine would meet are not certain.
pub(crate) fn problems<'a>(config: &Bootstrap<'a>, only_joins: bool) -> Vec<Problem<'a>> {
    if !config.any_text(|text| !has_only_plain_tags(text)) {
        return Vec::new();
    }
    // Text that is not seen here may supply the other end of a block.
    let has_unseen_text = config.files().iter().any(|file| file.is_from_secret || file.is_go_template)
        || config.additional_texts().iter().any(|text| text.text().contains("{%"));
    let parts = fields::with_braces(config).into_iter().map(|(field, place)| Part { field, place, range: 0..0 });
    let (unread, read) = parts.partition(|part| only_joins && fields::is_only_on_first_machine(&part.field));
    let mut problems = in_document(unread, has_unseen_text);
    problems.iter_mut().for_each(|problem| problem.is_certain = false);
    problems.extend(in_document(read, has_unseen_text));
    problems
}

/// The first fault in the document, and one for each later field that is broken by itself.
fn in_document<'a>(mut parts: Vec<Part<'a>>, has_unseen_text: bool) -> Vec<Problem<'a>> {
    if parts.iter().all(|part| has_only_plain_tags(part.field.text())) {
        return Vec::new();
    }
    let document = render(&mut parts);
    let problem = |part: &Part<'a>, offset: usize, fault, is_certain| {
        let before = document.get(part.range.start..offset).unwrap_or_default();
        Problem {
            field: part.field.clone(),
            place: part.place,
            line: capi_yaml::line_of(before, before.len()),
            fault,
            is_certain,
        }
    };
    let index_at = |offset| parts.partition_point(|part| part.range.start <= offset).saturating_sub(1);

    let (offset, fault) = match syntax::check(&document) {
        Err(first) => first,
        Ok(comments) => {
            let mut places: Vec<_> = comments.into_iter().map(|offset| (index_at(offset), offset)).collect();
            places.dedup_by_key(|(index, _)| *index);
            let swallowed = |(index, offset)| Some(problem(parts.get(index)?, offset, Fault::SwallowedText, false));
            return places.into_iter().filter_map(swallowed).collect();
        }
    };
    let is_certain = fault.fails_in_jinja2() && !(fault.is_of_structure() && has_unseen_text);
    let mut rest = parts.iter().skip(index_at(offset));
    let mut problems: Vec<_> = rest.next().map(|part| problem(part, offset, fault, is_certain)).into_iter().collect();
    // The parser stops at one fault. Without the others, repairing it would make the next one look new.
    for part in rest {
        if let Some(Err((offset, fault))) = document.get(part.range.clone()).map(syntax::check)
            && fault.fails_in_jinja2()
            && !fault.is_of_structure()
        {
            problems.push(problem(part, part.range.start + offset, fault, is_certain));
        }
    }
    problems.retain(|problem| problem.fault != Fault::Doubtful);
    problems
}

/// Whether every tag is like `{{ ds.meta_data.hostname }}`. Most configs have no other kind, and need no parser.
fn has_only_plain_tags(text: &str) -> bool {
    let is_name = |name: &str| name.starts_with(|first: char| first.is_ascii_alphabetic()) && name != "not";
    after_braces(text).all(|rest| match rest.as_bytes().first() {
        Some(b'%' | b'#') => false,
        Some(b'{') => {
            let inner = rest.get(1..).unwrap_or_default().trim_start_matches(' ');
            let tail = inner.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.');
            let dotted = inner.get(..inner.len() - tail.len()).unwrap_or_default();
            dotted.split('.').all(is_name) && tail.trim_start_matches(' ').starts_with("}}")
        }
        _ => true,
    })
}

fn render(parts: &mut [Part<'_>]) -> String {
    let mut document = String::new();
    for part in parts {
        let is_command = part.place == Place::Command;
        document.push_str(if is_command { "  - \"" } else { "-   content: |\n" });
        let start = document.len();
        if is_command {
            push_go_quoted(&mut document, part.field.text());
            document.push('"');
        } else {
            document.push_str(part.field.text());
        }
        document.push('\n');
        part.range = start..document.len();
    }
    // Python takes more characters for white space than minijinja does.
    let is_rare_space = |c: char| (c.is_whitespace() && !c.is_ascii_whitespace()) || ('\x1c'..='\x1f').contains(&c);
    if document.contains(is_rare_space) {
        let spaces = |c: char| std::iter::repeat_n(' ', c.len_utf8());
        let mut plain = String::with_capacity(document.len());
        document.chars().for_each(|c| if is_rare_space(c) { plain.extend(spaces(c)) } else { plain.push(c) });
        document = plain;
    }
    document + "runcmd:\n"
}

/// Commands are written with Go's `%q`, whose backslashes Jinja refuses inside a tag.
fn push_go_quoted(document: &mut String, command: &str) {
    for character in command.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => document.extend(character.escape_default()),
            _ => document.push(character),
        }
    }
}
