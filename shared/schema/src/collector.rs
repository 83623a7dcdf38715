//! The place that is being checked, and the refusals found so far.

use capi_model::Segment;

use crate::{Reason, Refusal, Step};

/// This bounds the cost of an object that is wrong throughout. It holds for certain and doubtful refusals separately,
/// so that many doubtful ones cannot hide a certain one.
const MOST_REFUSALS: usize = 100;

#[derive(Default)]
pub(crate) struct Collector<'a> {
    path: Vec<Segment<'a>>,
    certain: Vec<Refusal>,
    doubtful: Vec<Refusal>,
}

impl<'a> Collector<'a> {
    pub(crate) fn path(&self) -> &[Segment<'a>] {
        &self.path
    }

    /// Runs a check one step further down.
    pub(crate) fn below(&mut self, step: Segment<'a>, check: impl FnOnce(&mut Self)) {
        self.path.push(step);
        check(self);
        self.path.pop();
    }

    /// Runs a check some keys further down.
    pub(crate) fn below_keys(&mut self, keys: &[&'a str], check: impl FnOnce(&mut Self)) {
        let depth = self.path.len();
        self.path.extend(keys.iter().copied().map(Segment::Key));
        check(self);
        self.path.truncate(depth);
    }

    pub(crate) fn certain(&mut self, reason: Reason, message: String) {
        self.add(reason, message, true);
    }

    pub(crate) fn doubtful(&mut self, reason: Reason, message: String) {
        self.add(reason, message, false);
    }

    pub(crate) fn add(&mut self, reason: Reason, message: String, is_certain: bool) {
        let found = if is_certain { &mut self.certain } else { &mut self.doubtful };
        if found.len() < MOST_REFUSALS {
            let owned = self.path.iter().map(|segment| match *segment {
                Segment::Key(key) => Step::Key(key.to_owned()),
                Segment::Index(index) => Step::Index(index),
            });
            found.push(Refusal { path: owned.collect(), reason, message, is_certain });
        }
    }

    /// Whether it is no use to look for more.
    pub(crate) fn is_full(&self) -> bool {
        self.certain.len() == MOST_REFUSALS || capi_model::budget::is_spent()
    }

    /// The refusals, with the certain ones first.
    pub(crate) fn finish(mut self) -> Vec<Refusal> {
        self.certain.append(&mut self.doubtful);
        self.certain
    }
}
