//! An unknown value silences the rules that need it, and no others.

use capi_engine::{Report, Severity, SourceStep, Verdict};
use capi_model::Segment;

use super::neighbours::Neighbours;
use crate::input::Field;
use crate::revision::Object;

/// The rules that find fault with a field's being there, whatever it holds.
const ABOUT_KEYS: &[&str] = &["cloud-init-key", "dashed-flag", "dropped-field", "removed-flag", "unknown-flag"];
/// This one is about the variables that are meant for the node.
const ABOUT_VARIABLES: &str = "unsubstituted-variable";

/// Drops the reports that rest on an unknown value. Where that was unknown in one of the object's `earlier` selves,
/// nobody knows whether it has changed, so the report only warns.
pub(super) fn settle(verdict: &mut Verdict, neighbours: &Neighbours<'_, '_>, earlier: &[&Object]) {
    verdict.reports.retain(|report| !rests_on_unknown(report, neighbours));
    for report in verdict.reports.iter_mut().filter(|report| report.severity == Severity::Deny) {
        let own_paths = || report.paths().filter(|path| path.referent().is_none());
        if earlier.iter().any(|old| own_paths().any(|path| is_needed(report.rule(), old, &path.segments()))) {
            report.severity = Severity::Warn;
        }
    }
}

fn rests_on_unknown(report: &Report, neighbours: &Neighbours<'_, '_>) -> bool {
    if report.sources().is_empty() {
        return report.paths().any(|path| is_needed(report.rule(), neighbours.holder(path), &path.segments()));
    }
    report.sources().iter().enumerate().any(|(number, source)| {
        let path = source.path.iter().map(|step| match step {
            SourceStep::Key(key) => Segment::Key(key),
            SourceStep::Index(index) => Segment::Index(*index),
        });
        let (path, object) = (Vec::from_iter(path), neighbours.source(source));
        // Any part of a variable may have gone into the value. A Cluster's name goes into most, and is seldom at fault.
        if number > 0 && path.contains(&Segment::Key("variables")) && !ABOUT_KEYS.contains(&report.rule()) {
            Field::root(&object.node).at(&path).is_some_and(|(field, _)| field.holds_unknown())
        } else {
            (number == 0 || path.first() != Some(&Segment::Key("metadata"))) && is_needed(report.rule(), object, &path)
        }
    })
}

/// Whether a rule that reports a field needed an unknown value for that.
fn is_needed(rule: &str, object: &Object, path: &[Segment<'_>]) -> bool {
    let Some((field, is_reached)) = Field::root(&object.node).at(path) else { return false };
    // In a list of flags, the name is a value too.
    let is_named_by_key = is_reached && matches!(path.last(), Some(Segment::Key(key)) if *key != "name");
    rule != ABOUT_VARIABLES && !(is_named_by_key && ABOUT_KEYS.contains(&rule)) && field.is_unknown()
}
