//! Finding the things that a selector selects, without comparing it with all of them.

use std::collections::HashMap;

use crate::selector::{Labels, Selector};
use crate::unknown::is_unknown;

/// A selector is compared with at most this many things. Past that, what it selects is not wholly known.
const MOST_COMPARED: usize = 500;

/// Things with labels, each in a scope such as a namespace. They are known by the order in which they were added.
#[derive(Default)]
pub(crate) struct LabelIndex {
    labels: Vec<Labels>,
    /// Each thing is filed under `[scope]`, and under `[scope, key, value]` for each label. An unknown value is left out
    /// of that. A thing that may have further labels is filed under `[scope, ""]` in place of its labels.
    index: HashMap<Vec<String>, Vec<usize>>,
}

/// What a selector finds.
pub(crate) struct Selection {
    pub(crate) selected: Vec<usize>,
    /// Whether it surely selects no others.
    pub(crate) is_complete: bool,
}

impl Selection {
    pub(crate) fn is_surely_empty(&self) -> bool {
        self.selected.is_empty() && self.is_complete
    }
}

impl LabelIndex {
    pub(crate) fn add(&mut self, scope: &str, labels: Labels) {
        let mut file_under = |parts: &[&str]| {
            self.index.entry(parts.iter().map(|part| (*part).into()).collect()).or_default().push(self.labels.len());
        };
        file_under(&[scope]);
        if labels.is_open {
            file_under(&[scope, ""]);
        }
        for (key, value) in labels.values.iter().filter(|_| !labels.is_open) {
            if is_unknown(value) { file_under(&[scope, key]) } else { file_under(&[scope, key, value]) }
        }
        self.labels.push(labels);
    }

    pub(crate) fn get(&self, number: usize) -> &Labels {
        &self.labels[number]
    }

    fn under(&self, parts: &[&str]) -> &[usize] {
        self.index.get(&Vec::from_iter(parts.iter().map(|part| (*part).into()))).map_or(&[], Vec::as_slice)
    }

    /// The labels of the first things in a scope.
    pub(crate) fn some_in(&self, scope: &str) -> impl Iterator<Item = &Labels> + Clone + use<'_> {
        self.under(&[scope]).iter().take(MOST_COMPARED).map(|number| &self.labels[*number])
    }

    pub(crate) fn select(&self, scope: &str, selector: &Selector<'_>) -> Selection {
        let narrowed = selector.terms.iter().filter_map(|term| match term.values.as_slice() {
            [value] if term.operator == "In" && !is_unknown(value) && !is_unknown(&term.key) => Some([
                self.under(&[scope, &term.key, value]),
                self.under(&[scope, &term.key]),
                self.under(&[scope, ""]),
            ]),
            _ => None,
        });
        let count = |lists: &[&[usize]; 3]| lists.iter().map(|list| list.len()).sum::<usize>();
        let candidates = narrowed.min_by_key(count).unwrap_or([self.under(&[scope]), &[], &[]]);
        let mut selection = Selection { selected: Vec::new(), is_complete: count(&candidates) <= MOST_COMPARED };
        for &number in candidates.into_iter().flatten().take(MOST_COMPARED) {
            match selector.matches(&self.labels[number]) {
                Some(true) => selection.selected.push(number),
                Some(false) => {}
                None => selection.is_complete = false,
            }
        }
        selection
    }
}
