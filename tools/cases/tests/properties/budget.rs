//! A request's budget may run out at any point, and fields read as absent from then on. No rule may be misled by that.

use std::collections::BTreeSet;

use capi_cases::{Outcome, all_cases};
use capi_model::budget;

use crate::answer;

const CUT_SHORT: &str = "exceed the limit on the work of one request";

/// The rule and the field of each finding. A repair is worded differently once it is only a warning.
fn places<'a>(lines: impl Iterator<Item = &'a str>) -> BTreeSet<Vec<&'a str>> {
    // A smaller budget may leave Clusters of a class out.
    let is_finding = |line: &&str| !line.contains(CUT_SHORT) && !line.starts_with("unchecked-clusters");
    lines.filter(is_finding).map(|line| line.split(": ").take(2).collect()).collect()
}

#[test]
fn a_spent_budget_adds_no_finding_no_denial_and_no_repair() -> anyhow::Result<()> {
    let (mut cut_short, mut still_denied) = (0, 0);
    for case in all_cases()?.iter().flat_map(|case| [Some(case), case.passing.as_deref()]).flatten() {
        let whole = answer(case);
        // Past twenty lines, the whole answer does not show every finding.
        if whole.lines().count() > 20 {
            continue;
        }
        let denials = |message: &'_ Option<String>| message.clone().unwrap_or_default();
        for units in std::iter::successors(Some(1_000), |units| Some(units * 4 / 3)) {
            let part = budget::limit(units, || answer(case));
            let name = format!("{} with {units} units: {part:?}", case.name);
            // An update that changes nothing gets no warning, but it takes the old object to know that.
            let may_be_unchanged = case.old_object.is_some() && whole.outcome() == Outcome::Allow;
            assert!(may_be_unchanged || places(part.lines()).is_subset(&places(whole.lines())), "{name}");
            assert!(
                places(denials(&part.message).lines()).is_subset(&places(denials(&whole.message).lines())),
                "{name}"
            );
            if !part.lines().any(|line| line.contains(CUT_SHORT)) {
                assert_eq!(part.mutated_object, whole.mutated_object, "{name}");
                break;
            }
            assert_eq!(part.mutated_object, None, "{name}");
            cut_short += 1;
            still_denied += usize::from(part.outcome() == Outcome::Deny);
        }
    }
    assert!(cut_short > 10_000 && still_denied > 50, "{cut_short} were cut short, and {still_denied} of them denied");
    Ok(())
}
