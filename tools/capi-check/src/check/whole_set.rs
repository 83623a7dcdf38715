//! The rules that need the whole set, on every object.

use capi_whole_set::{Entry, Input, Set, is_judged, repeats_other_rules};

use super::MAX_CANDIDATES;
use super::faults::Collector;
use crate::pairing::{Pairing, Past};
use crate::revision::{Object, Revision};
use crate::values::Configuration;

/// Runs after the policies, so that it does not repeat what they say of a field.
pub(super) fn judge<'a>(
    configuration: &Configuration,
    [old, new]: [&'a Revision; 2],
    pairing: &Pairing<'a>,
    collector: &mut Collector<'a>,
) {
    let Some(settings) = &configuration.whole_set else { return };
    let [old_set, new_set] =
        [old, new].map(|revision| Set::new(revision.objects.iter().map(input), &configuration.crds));
    let reported = collector.gravest_by_field();
    for object in new.objects.iter().filter(|it| is_judged(it.node.text("apiVersion"), it.node.text("kind"))) {
        let candidates: Vec<_>;
        let past = match pairing.past(object) {
            Past::Nothing => capi_whole_set::Past::Nothing,
            Past::Known(earlier) => capi_whole_set::Past::Known(entry(&old_set, earlier)),
            Past::Ambiguous(all) if all.len() > MAX_CANDIDATES => capi_whole_set::Past::OneOf(&[]),
            Past::Ambiguous(all) => {
                candidates = all.iter().map(|earlier| entry(&old_set, earlier)).collect();
                capi_whole_set::Past::OneOf(&candidates)
            }
        };
        let mut verdict = capi_whole_set::judge(settings, entry(&new_set, object), past);
        verdict.reports.retain(|report| {
            let gravest = reported.get(&(object.id, report.anchor().to_string()));
            !repeats_other_rules(report.rule()) || gravest.is_none_or(|gravest| *gravest < report.severity)
        });
        collector.add_from_whole_set(&new.objects, object, &verdict);
    }
}

fn input(object: &Object) -> Input<'_> {
    Input { node: object.node.clone(), file: &object.file.path, may_be_renamed: false }
}

fn entry<'e>(set: &'e Set, object: &'e Object) -> Entry<'e> {
    Entry { set, position: object.id.index, json: &object.json }
}
