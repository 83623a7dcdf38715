//! The syntax of the cloud-config as one template, which is how cloud-init renders it.

use std::ops::Range;

use super::has_only_plain_tags;
use super::syntax::{self, Fault};
use super::tag::Braces;
use crate::readback::{Role, Slot};

/// How much of the text after the first fault is searched for more.
const MAX_BYTES_AFTER_FAULT: usize = 128 << 10;

/// A fault, and where it is.
pub(crate) struct Problem {
    /// The index of the slot.
    pub(crate) slot: usize,
    pub(crate) line: usize,
    pub(crate) place: Braces,
    pub(crate) fault: Fault,
    /// Whether Jinja2 surely refuses the document.
    pub(crate) is_certain: bool,
}

/// A slot that Jinja sees, with its index.
pub(super) type Seen<'s, 'a> = (usize, &'s Slot<'a>);

/// The slots that can open or close a tag.
pub(super) fn seen_slots<'s, 'a>(slots: &'s [Slot<'a>]) -> Vec<Seen<'s, 'a>> {
    let is_seen = |(_, slot): &Seen<'_, '_>| slot.role != Role::TemplateContent && slot.text.contains(['{', '}']);
    slots.iter().enumerate().filter(is_seen).collect()
}

/// A slot as Jinja gets it.
pub(super) fn source(slot: &Slot<'_>) -> String {
    with_plain_spaces(slot.frame.write(slot.text))
}

/// Python takes more characters for white space than minijinja does.
pub(super) fn with_plain_spaces(source: String) -> String {
    let is_rare_space = |c: char| (c.is_whitespace() && !c.is_ascii_whitespace()) || ('\x1c'..='\x1f').contains(&c);
    if source.contains(is_rare_space) { source.replace(is_rare_space, " ") } else { source }
}

/// The faults in some slots. With `only_joins`, those that only the first machine would meet are not certain.
pub(super) fn problems(slots: &[Seen<'_, '_>], only_joins: bool, has_unseen_text: bool) -> Vec<Problem> {
    let (unread, read): (Vec<_>, Vec<_>) =
        slots.iter().partition(|(_, slot)| only_joins && slot.is_only_on_first_machine());
    let mut problems = in_document(&unread, has_unseen_text);
    problems.iter_mut().for_each(|problem| problem.is_certain = false);
    problems.extend(in_document(&read, has_unseen_text));
    problems
}

/// The first fault in the document, and one for each later field that is broken by itself.
fn in_document(slots: &[Seen<'_, '_>], has_unseen_text: bool) -> Vec<Problem> {
    if slots.iter().all(|(_, slot)| has_only_plain_tags(slot.text)) {
        return Vec::new();
    }
    let (mut document, mut parts) = (String::new(), Vec::new());
    for seen in slots {
        let start = document.len();
        document += &source(seen.1);
        parts.push((*seen, start..document.len()));
    }
    let problem = |((index, slot), range): &(Seen<'_, '_>, Range<usize>), offset: usize, fault, is_certain| {
        let (part, offset) = (document.get(range.clone()).unwrap_or_default(), offset.saturating_sub(range.start));
        let (line, place) = (slot.frame.line_at(part, offset), Braces::up_to(part, offset));
        Problem { slot: *index, line, place, fault, is_certain }
    };
    let index_at = |offset| parts.partition_point(|(_, range)| range.start <= offset).saturating_sub(1);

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
    let start = parts.get(index_at(offset)).map_or(0, |(_, range)| range.end);
    for part @ (_, range) in rest.take_while(|(_, range)| range.end - start <= MAX_BYTES_AFTER_FAULT) {
        if let Some(Err((offset, fault))) = document.get(range.clone()).map(syntax::check)
            && fault.fails_in_jinja2()
            && !fault.is_of_structure()
        {
            problems.push(problem(part, range.start + offset, fault, is_certain));
        }
    }
    problems.retain(|problem| problem.fault != Fault::Doubtful);
    problems
}
