//! The rules that need the whole set, on every object.

use std::collections::HashMap;
use std::rc::Rc;

use capi_whole_set::{Entry, Input, Set, is_judged, repeats_other_rules};
use capi_yaml::Node;

use super::MAX_CANDIDATES;
use super::faults::Collector;
use super::hidden::Hidden;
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
    let [old_sets, new_sets] = [old, new].map(|revision| Sets::new(revision, &configuration.crds));
    let reported = collector.gravest_by_field();
    for object in new.objects.iter().filter(|it| is_judged(it.node.text("apiVersion"), it.node.text("kind"))) {
        let candidates: Vec<_>;
        let past = match pairing.past(object) {
            Past::Nothing => capi_whole_set::Past::Nothing,
            Past::Known(earlier) => capi_whole_set::Past::Known(old_sets.entry(earlier)),
            Past::Ambiguous(all) if all.len() > MAX_CANDIDATES => capi_whole_set::Past::OneOf(&[]),
            Past::Ambiguous(all) => {
                candidates = all.iter().map(|earlier| old_sets.entry(earlier)).collect();
                capi_whole_set::Past::OneOf(&candidates)
            }
        };
        let mut verdict = capi_whole_set::judge(settings, new_sets.entry(object), past);
        verdict.reports.retain(|report| {
            let gravest = reported.get(&(object.id, report.anchor().to_string()));
            !repeats_other_rules(report.rule()) || gravest.is_none_or(|gravest| *gravest < report.severity)
        });
        let mut hidden = Hidden::default();
        verdict.reports.retain(|report| !hidden.may_explain_in(report.rule(), object));
        collector.add_from_whole_set(new_sets.objects_with(object), object, &verdict);
    }
}

/// A revision's sets: one for each overlay that was built, and one of all other objects.
struct Sets<'a> {
    sets: Vec<(Set, Vec<&'a Object>)>,
    /// By an object's index, its set and its position there.
    places: Vec<(usize, usize)>,
}

impl<'a> Sets<'a> {
    fn new(revision: &'a Revision, crds: &[Rc<Node>]) -> Self {
        let (mut numbers, mut members, mut places) = (HashMap::new(), Vec::<Vec<_>>::new(), Vec::new());
        for object in &revision.objects {
            let number = *numbers.entry(object.file.set()).or_insert(members.len());
            members.resize_with(numbers.len(), Vec::new);
            places.push((number, members[number].len()));
            members[number].push(object);
        }
        let sets = members.into_iter().map(|objects| (Set::new(objects.iter().copied().map(input), crds), objects));
        Self { sets: sets.collect(), places }
    }

    fn entry<'e>(&'e self, object: &'e Object) -> Entry<'e> {
        let (number, position) = self.places[object.id.index];
        Entry { set: &self.sets[number].0, position, json: &object.json }
    }

    fn objects_with(&self, object: &Object) -> &[&'a Object] {
        &self.sets[self.places[object.id.index].0].1
    }
}

fn input(object: &Object) -> Input<'_> {
    let (file, alteration) = (&object.file.path, object.file.alteration);
    Input {
        node: Rc::clone(&object.node),
        file,
        gets_namespace: alteration.sets_namespace,
        may_be_patched: alteration.may_patch,
    }
}
