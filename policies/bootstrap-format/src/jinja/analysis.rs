//! All that is known of a config's Jinja: its syntax, the names that it lacks, and what it prints.

use std::collections::{BTreeMap, BTreeSet};

use capi_model::budget;
use minijinja::machinery::{Token, parse, tokenize};

use super::document::{self, Problem, Seen};
use super::evaluate::{Evaluation, Lack, MAX_DECISIONS, Scope};
use super::has_only_plain_tags;
use super::syntax::{self, Fault};
use super::tag::Braces;
use crate::readback::{Role, Slot};

/// How much evaluation one config gets. A step is a statement, an expression, or 16 bytes of output.
const MAX_STEPS: usize = 500_000;
const STEP_LIMIT: &str = "500,000 steps";
/// What a step takes of the request's budget.
const STEP_PRICE: u64 = 2_000;
/// How much text is evaluated. Each field is parsed several times.
const MAX_BYTES: usize = 128 << 10;
const SIZE_LIMIT: &str = "128 KiB";

#[derive(Default)]
pub(crate) struct Analysis {
    /// The faults of syntax, and the limits that were reached.
    pub(crate) problems: Vec<Problem>,
    /// At most one for each slot.
    pub(crate) lacks: Vec<LocatedLack>,
    outcomes: BTreeMap<usize, Outcomes>,
}

/// Something that a template uses and cloud-init lacks, and where.
pub(crate) struct LocatedLack {
    /// The index of the slot.
    pub(crate) slot: usize,
    pub(crate) line: usize,
    pub(crate) place: Braces,
    pub(crate) lack: Lack,
}

/// What a field's Jinja may print.
pub(crate) struct Outcomes {
    /// One for each way through its conditions and loops that was tried.
    pub(crate) outputs: Vec<Output>,
    /// Whether there is no other way.
    pub(crate) are_all_known: bool,
}

/// A field after Jinja, with a word in place of each value that only the machine knows.
pub(crate) struct Output {
    /// The field in its frame.
    pub(crate) document: String,
    /// What a file's content would give if it were rendered by itself, which is what its author expects.
    pub(crate) alone: Option<String>,
    /// Whether the line break after a block tag or a comment was removed.
    pub(crate) lacks_line_break: bool,
    /// Whether an expression printed a string that the template spells out.
    pub(crate) has_literal: bool,
}

impl Analysis {
    /// With `only_joins`, faults that only the first machine would meet are not certain.
    pub(crate) fn of(slots: &[Slot<'_>], only_joins: bool, has_unseen_text: bool) -> Self {
        let mut seen = document::seen_slots(slots);
        let mut analysis = Self { problems: document::problems(&seen, only_joins, has_unseen_text), ..Self::default() };
        if analysis.problems.iter().any(|problem| matches!(problem.fault, Fault::Limit(_))) {
            return analysis;
        }
        seen.retain(|(_, slot)| !has_only_plain_tags(slot.text));
        let mut bytes = 0;
        let too_much = seen.iter().find(|(_, slot)| {
            bytes += slot.text.len();
            bytes > MAX_BYTES
        });
        match too_much {
            Some((slot, _)) => analysis.note_limit(*slot, SIZE_LIMIT),
            None => analysis.evaluate(&seen, has_unseen_text),
        }
        analysis.note_doubled_quotes(&seen);
        for found in &mut analysis.lacks {
            let is_unread = only_joins && slots.get(found.slot).is_some_and(Slot::is_only_on_first_machine);
            found.lack.is_certain &= !is_unread;
        }
        analysis
    }

    pub(crate) fn outcomes(&self, slot: usize) -> Option<&Outcomes> {
        self.outcomes.get(&slot)
    }

    /// Evaluates each slot that is a whole template by itself.
    fn evaluate(&mut self, slots: &[Seen<'_, '_>], has_unseen_text: bool) {
        let sources: Vec<_> = slots.iter().map(|(_, slot)| document::source(slot)).collect();
        let is_whole: Vec<_> = sources.iter().map(|source| syntax::check(source).is_ok()).collect();
        // The slots between two partial ones may lie in a block or a comment that those open and close. A document
        // that is refused anyway is evaluated all the same, so that its repair uncovers no fault that looks new.
        let is_refused = self.problems.iter().any(|problem| problem.is_certain);
        let partial = is_whole.iter().position(|is| !is).zip(is_whole.iter().rposition(|is| !is));
        let is_enclosed = |at: usize| !is_refused && partial.is_some_and(|(first, last)| (first..=last).contains(&at));

        let faulty = self.problems_by_slot();
        let mut assigned = BTreeSet::new();
        let mut is_complete = !has_unseen_text;
        for source in &sources {
            is_complete &= note_assigned(source, &mut assigned);
        }
        let affordable_steps = usize::try_from(budget::left().div_ceil(STEP_PRICE)).unwrap_or(usize::MAX);
        let mut scope = Scope { assigned, is_complete, remaining_steps: MAX_STEPS.min(affordable_steps) };
        for (at, ((seen, source), is_whole)) in slots.iter().zip(&sources).zip(is_whole).enumerate() {
            if is_whole && !is_enclosed(at) && !faulty.contains_key(&seen.0) {
                let steps_before = scope.remaining_steps;
                self.evaluate_slot(*seen, source, &mut scope);
                budget::pay(steps_before - scope.remaining_steps, STEP_PRICE);
            }
            if scope.remaining_steps == 0 {
                return self.note_limit(seen.0, STEP_LIMIT);
            }
        }
    }

    fn evaluate_slot(&mut self, (index, slot): Seen<'_, '_>, source: &str, scope: &mut Scope<'_>) {
        let Ok(template) = parse(source, "", Default::default()) else { return };
        // minijinja drops a template's last line break, so each source has one to spare.
        let alone_source = (slot.role == Role::Content && (slot.text.contains("{%") || slot.text.contains("{#")))
            .then(|| document::with_plain_spaces([slot.text, "\n"].concat()));
        let alone =
            alone_source.as_deref().and_then(|source| Some((source, parse(source, "", Default::default()).ok()?)));

        let (mut outputs, mut lack, mut are_all_known, mut is_opaque) = (Vec::new(), None::<Lack>, true, false);
        let (mut way, mut ways) = (0, 1);
        while way < ways {
            let run = Evaluation::run(&template, source, way, scope);
            ways = ways.max(1 << run.decisions().min(MAX_DECISIONS));
            are_all_known &= run.is_exact && run.decisions() <= MAX_DECISIONS;
            is_opaque |= run.is_opaque;
            lack = Lack::graver(lack, run.lack);
            let alone = alone.as_ref().filter(|_| run.lacks_line_break);
            outputs.push(Output {
                document: run.output + "\n",
                alone: alone.map(|(source, template)| Evaluation::run(template, source, way, scope).output),
                lacks_line_break: run.lacks_line_break,
                has_literal: run.has_literal,
            });
            way += 1;
        }
        if !is_opaque && scope.remaining_steps > 0 {
            self.outcomes.insert(index, Outcomes { outputs, are_all_known });
        }
        let located = |lack: Lack| LocatedLack {
            slot: index,
            line: slot.frame.line_at(source, lack.offset),
            place: Braces::up_to(source, lack.offset),
            lack,
        };
        self.lacks.extend(lack.map(located));
    }

    fn note_limit(&mut self, slot: usize, limit: &'static str) {
        self.problems.push(Problem {
            slot,
            line: 1,
            place: Braces::default(),
            fault: Fault::Limit(limit),
            is_certain: false,
        });
    }

    /// The index of each slot's problem, by the index of the slot.
    fn problems_by_slot(&self) -> BTreeMap<usize, usize> {
        self.problems.iter().enumerate().map(|(at, problem)| (problem.slot, at)).collect()
    }

    /// Marks the faults that come from doubled single quotes. Where those leave a tag valid, they change its meaning.
    fn note_doubled_quotes(&mut self, slots: &[Seen<'_, '_>]) {
        let faulty = self.problems_by_slot();
        for (index, slot) in slots {
            if !slot.frame.doubles_single_quotes(slot.text) || !has_single_quoted_text_in_tag(slot.text) {
                continue;
            }
            match faulty.get(index).and_then(|at| self.problems.get_mut(*at)) {
                Some(problem) if problem.fault == Fault::InvalidTag => problem.fault = Fault::DoubledQuotes,
                Some(_) => {}
                None => self.problems.push(Problem {
                    slot: *index,
                    line: 1,
                    place: Braces::default(),
                    fault: Fault::DoubledQuotes,
                    is_certain: false,
                }),
            }
        }
    }
}

fn has_single_quoted_text_in_tag(text: &str) -> bool {
    tokenize(text, false, Default::default()).map_while(Result::ok).any(|(token, span)| {
        let written = text.get(span.start_offset as usize..span.end_offset as usize).unwrap_or_default();
        matches!(token, Token::Str(_) | Token::String(_)) && written.starts_with('\'') && written != "''"
    })
}

/// Notes every name that a statement may assign to, whatever its scope. Says whether the whole source could be read.
fn note_assigned<'s>(source: &'s str, assigned: &mut BTreeSet<&'s str>) -> bool {
    let (mut statement, mut is_at_statement) = ("", false);
    for item in tokenize(source, false, Default::default()) {
        let Ok((token, _)) = item else { return !source.contains("{%") };
        match (&token, statement) {
            (Token::Ident(name), _) if is_at_statement => statement = name,
            (Token::BlockEnd, _) | (Token::Assign, "set") | (Token::Ident("in"), "for") => statement = "",
            (Token::Ident(name), "set" | "for" | "with" | "macro" | "call" | "import" | "from") => {
                assigned.insert(name);
            }
            _ => {}
        }
        is_at_statement = matches!(token, Token::BlockStart);
    }
    true
}
