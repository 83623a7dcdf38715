//! Regular expressions in Go's syntax.
//!
//! No crate is used, for two reasons. Whether Go accepts a pattern decides between a result and a denial, and each
//! crate accepts other patterns. And a crate's search cannot be stopped when the budget is spent.

mod classes;
mod compile;
mod search;

use std::ops::Range;
use std::rc::Rc;

use crate::context::Context;
use crate::error::Fault;
use crate::limits::Limit;
use search::Search;

const RARE_SYNTAX: Fault = Fault::Unknown("is given a pattern with syntax that is not implemented here");

pub(crate) struct Regex {
    program: Vec<Instruction>,
    /// The name of each group, which is empty if it has none. The whole match is the first group.
    names: Vec<String>,
    ignores_case: bool,
    /// Whether something that can match nothing is repeated. Where such a match ends depends on how Go compiles it.
    has_empty_loop: bool,
}

/// Jumps are relative, so that a piece of a program can be copied.
#[derive(Clone)]
enum Instruction {
    Character(char),
    Class(Rc<classes::Class>),
    Assert(Boundary),
    /// Tries the first jump, and the second if that fails.
    Fork(isize, isize),
    Jump(isize),
    /// Notes the position. Slot `2 * n` is the start of group `n`, and the next slot is its end.
    Save(usize),
}

#[derive(Clone, Copy)]
enum Boundary {
    TextStart,
    TextEnd,
    LineStart,
    LineEnd,
    Word,
    NotWord,
}

/// The positions that the `Save` instructions noted.
pub(crate) struct Match(Vec<Option<usize>>);

impl Regex {
    /// Fails if Go refuses the pattern.
    pub(crate) fn new(context: &mut Context, pattern: &str) -> Result<Self, Fault> {
        Limit::Regex.check(pattern.len())?;
        compile::compile(context, pattern)
    }

    pub(crate) fn is_match(&self, context: &mut Context, text: &str) -> Result<bool, Fault> {
        Ok(Search::new(context, self, text)?.find_from(context, 0)?.is_some())
    }

    /// Up to `most` matches that do not overlap. An empty match right after another match does not count.
    pub(crate) fn find(&self, context: &mut Context, text: &str, most: usize) -> Result<Vec<Match>, Fault> {
        if self.has_empty_loop {
            return Err(Fault::Unknown("is given a pattern that repeats something that may be empty"));
        }
        let mut search = Search::new(context, self, text)?;
        let mut matches: Vec<Match> = Vec::new();
        let mut start = 0;
        while matches.len() < most
            && let Some(found) = search.find_from(context, start)?
        {
            let range = found.range();
            start = range.end + usize::from(range.is_empty());
            if matches.last().is_none_or(|previous| previous.range().end != range.end) {
                matches.push(found);
            }
        }
        Ok(matches)
    }

    pub(crate) fn group_count(&self) -> usize {
        self.names.len()
    }

    /// The group that `$name` stands for in a replacement.
    pub(crate) fn group_index(&self, name: &str) -> Option<usize> {
        let number = name.parse().ok().filter(|_| name == "0" || !name.starts_with('0'));
        number.or_else(|| self.names.iter().position(|other| other == name))
    }
}

impl Match {
    fn group_range(&self, index: usize) -> Option<Range<usize>> {
        let slots = self.0.chunks(2).nth(index)?;
        Some((*slots.first()?)?..(*slots.last()?)?)
    }

    pub(crate) fn range(&self) -> Range<usize> {
        self.group_range(0).unwrap_or_default()
    }

    /// The text of a group, which is empty if the group took no part in the match.
    pub(crate) fn group<'a>(&self, text: &'a str, index: usize) -> &'a str {
        self.group_range(index).and_then(|range| text.get(range)).unwrap_or_default()
    }
}

fn invalid(what: &str) -> Fault {
    Fault::fails(format!("is given an invalid pattern, which has {what}; write it in Go's RE2 syntax"))
}

/// Moves past `prefix` if `rest` starts with it.
fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn next_character(rest: &mut &str) -> Option<char> {
    let mut characters = rest.chars();
    let next = characters.next();
    *rest = characters.as_str();
    next
}
