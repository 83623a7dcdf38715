//! Telling new faults from those that the object had before.

use std::collections::BTreeMap;

use super::Revision;
use super::examine::Examiner;
use crate::Finding;

/// Since when an object has had a fault. Of several earlier revisions, the one that gives the greatest age counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Age {
    /// The change brings it, or makes it certain.
    New,
    /// It was there, but an exemption hid it, or it may have been there behind a failure to render.
    Uncovered,
    /// It was there, or may have been.
    Old,
}

/// How many times an earlier revision had one fault.
#[derive(Default)]
struct Count {
    certain: usize,
    doubtful: usize,
}

impl Count {
    /// Uses up one occurrence. A doubtful one does not excuse a certain fault.
    fn take(&mut self, is_certain: bool) -> bool {
        let count = if is_certain || self.doubtful == 0 { &mut self.certain } else { &mut self.doubtful };
        count.checked_sub(1).map(|rest| *count = rest).is_some()
    }
}

/// The age of each finding. One whose age does not matter counts as new.
pub(super) fn ages<'a>(
    examiner: &Examiner<'a>,
    earlier: &[Revision<'a>],
    findings: &[Finding],
    matters: impl Fn(&Finding) -> bool,
) -> Vec<Age> {
    let mut ages = vec![Age::New; findings.len()];
    let mut open: Vec<_> = findings.iter().zip(&mut ages).filter(|(finding, _)| matters(finding)).collect();
    let mut rules: Vec<_> = open.iter().map(|(finding, _)| finding.rule()).collect();
    rules.sort_unstable();
    rules.dedup();
    // Certain findings go first, so that a doubtful one does not use up the old fault that they need.
    open.sort_by_key(|(finding, _)| !finding.is_certain);

    for old in earlier.iter().filter(|_| !rules.is_empty()) {
        let failures_before = old.lookups.failure_count();
        // At admission, both revisions share their look-ups.
        old.lookups.unknown_parts.take();
        let (old_findings, exemptions) = examiner.examine_old(*old, &rules);
        let unknown_parts = old.lookups.unknown_parts.take();
        let has_unread_neighbour = old.lookups.failure_count() > failures_before;
        let mut counts = BTreeMap::<_, Count>::new();
        for finding in &old_findings {
            let count = counts.entry(finding.identity()).or_default();
            *(if finding.is_certain { &mut count.certain } else { &mut count.doubtful }) += 1;
        }
        for (finding, age) in &mut open {
            let was_there = counts.get_mut(&finding.identity()).is_some_and(|count| count.take(finding.is_certain));
            if was_there || examiner.has_lost_findings.get() || (has_unread_neighbour && finding.rests_on_neighbours) {
                **age = (**age).max(if exemptions.cover(finding.rule()) { Age::Uncovered } else { Age::Old });
            } else if let Some(trace) = &finding.trace
                && unknown_parts.iter().any(|unknown| trace.part.starts_with(unknown))
            {
                **age = (**age).max(Age::Uncovered);
            }
        }
    }
    ages
}
