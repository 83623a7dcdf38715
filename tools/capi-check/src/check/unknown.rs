//! An unknown value silences the rules that need it, and no others.

use std::collections::HashMap;

use capi_engine::{Report, Severity, SourceStep, Verdict};
use capi_model::Segment;

use super::hidden::Hidden;
use super::neighbours::Neighbours;
use crate::input::{Field, is_unknown};
use crate::revision::Object;

/// The rules that find fault with a field's being there, whatever it holds.
const ABOUT_KEYS: &[&str] = &["cloud-init-key", "dashed-flag", "dropped-field", "removed-flag", "unknown-flag"];
/// The rules that ask whether anything on the node will fill a variable in.
const ABOUT_VARIABLES: &[&str] = &["ignition-idiom", "invalid-kubeadm-value", "unsubstituted-variable"];
/// The rules that compare a field with the name of its own object.
const ABOUT_OWN_NAME: &[&str] = &["foreign-selector"];
/// The rules that read more of an object than they report, each with the end of the key that holds it.
const ALSO_READ: &[(&str, &str)] = &[
    ("hetzner-invalid-partitions", "partitions"),
    ("ignition-idiom", "Commands"),
    ("invalid-kubeadm-value", "Commands"),
    ("invalid-static-pod", "Commands"),
    ("kubelet-configuration", "Commands"),
    ("missing-file", "Commands"),
    ("missing-file", "path"),
    ("mount-source", "diskSetup"),
    ("reference-kind", "kind"),
    ("unknown-owner", "Commands"),
    ("unmounted-disk", "Commands"),
    ("unmounted-disk", "mounts"),
    ("unmounted-file", "extraVolumes"),
    ("unsubstituted-variable", "Commands"),
];

/// Drops the reports that rest on an unknown value. Where that was unknown in one of the object's `earlier` selves,
/// nobody knows whether it has changed, so the report only warns.
pub(super) fn settle(verdict: &mut Verdict, neighbours: &Neighbours<'_, '_>, earlier: &[&Object]) {
    let (mut also_read, mut hidden) = (HashMap::new(), Hidden::default());
    verdict.reports.retain(|report| {
        let holder = match report.sources().first() {
            Some(source) => neighbours.source(source),
            None => neighbours.holder(report.paths().next().unwrap_or(report.anchor())),
        };
        let rule = report.rule();
        !*also_read.entry((rule, holder.id)).or_insert_with(|| also_reads_unknown(rule, holder))
            && (rule != "unknown-class" || !neighbours.has_unknown_class())
            && !rests_on_unknown(report, neighbours)
            && !hidden.may_explain(report, neighbours)
    });
    for report in verdict.reports.iter_mut().filter(|report| report.severity == Severity::Deny) {
        let own_paths = || report.paths().filter(|path| path.referent().is_none());
        if earlier.iter().any(|old| own_paths().any(|path| is_needed(report.rule(), old, &path.segments()))) {
            report.severity = Severity::Warn;
        }
    }
}

fn also_reads_unknown(rule: &str, object: &Object) -> bool {
    (ABOUT_OWN_NAME.contains(&rule) && is_unknown(object.name()))
        || ALSO_READ.iter().any(|(name, key)| *name == rule && Field::root(object.root()).holds_unknown_in(key))
}

fn rests_on_unknown(report: &Report, neighbours: &Neighbours<'_, '_>) -> bool {
    if report.sources().is_empty() {
        return report.paths().any(|path| is_needed(report.rule(), neighbours.holder(path), &path.segments()));
    }
    // Which variables the Cluster sets may be unknown too.
    let variables = Field::root(neighbours.object.root()).at(&["spec", "topology", "variables"].map(Segment::Key));
    let has_hidden_name = |(list, _): (Field<'_>, bool)| {
        list.is_unknown()
            || list.at(&[Segment::Index(0), Segment::Key("name")]).is_some_and(|(name, _)| name.is_unknown())
    };
    variables.is_some_and(has_hidden_name)
        || report.sources().iter().enumerate().any(|(number, source)| {
            let path = source.path.iter().map(|step| match step {
                SourceStep::Key(key) => Segment::Key(key),
                SourceStep::Index(index) => Segment::Index(*index),
            });
            let (path, object) = (Vec::from_iter(path), neighbours.source(source));
            // Any part of a variable may have gone into the value. A Cluster's name goes into most, and is seldom at fault.
            if number > 0 && path.contains(&Segment::Key("variables")) && !ABOUT_KEYS.contains(&report.rule()) {
                Field::root(object.root()).at(&path).is_some_and(|(field, _)| field.holds_unknown())
            } else {
                (number == 0 || path.first() != Some(&Segment::Key("metadata")))
                    && is_needed(report.rule(), object, &path)
            }
        })
}

/// Whether a rule that reports a field needed an unknown value for that.
fn is_needed(rule: &str, object: &Object, path: &[Segment<'_>]) -> bool {
    let Some((field, is_reached)) = Field::root(object.root()).at(path) else { return false };
    let is_unknown =
        |field: Field<'_>| if ABOUT_VARIABLES.contains(&rule) { field.as_on_the_node() } else { field }.is_unknown();
    let is_about_keys = ABOUT_KEYS.contains(&rule);
    // A flag in a list is reported as a whole, and its name is a value too.
    if let [Some((name, true)), Some((value, true))] = ["name", "value"].map(|key| field.at(&[Segment::Key(key)])) {
        return is_unknown(name) || (!is_about_keys && is_unknown(value));
    }
    let is_named_by_key = is_reached && matches!(path.last(), Some(Segment::Key(key)) if *key != "name");
    (is_unknown(field) || field.hides_items()) && !(is_about_keys && is_named_by_key)
}
