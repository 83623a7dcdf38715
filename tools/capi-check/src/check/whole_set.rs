//! The rules that need the whole set, on every object.

use std::collections::HashMap;

use capi_engine::{Settings, Verdict};
use capi_packed::Packed;
use capi_whole_set::{Entry, Input, Set, is_judged, repeats_other_rules};

use super::faults::Collector;
use super::hidden::Hidden;
use super::placed::PlacedVerdict;
use crate::pairing::{Pairing, Past};
use crate::revision::{Object, Revision};
use crate::values::Configuration;
use crate::{parallel, progress};

pub(super) struct WholeSet<'c, 'a> {
    settings: &'c Settings,
    old: Sets<'a>,
    new: Sets<'a>,
}

impl<'c, 'a> WholeSet<'c, 'a> {
    /// `None` if these rules are disabled.
    pub(super) fn new(configuration: &'c Configuration, old: &'a Revision, new: &'a Revision) -> Option<Self> {
        let settings = configuration.whole_set.as_ref()?;
        let [old, new] = [old, new].map(|revision| Sets::new(revision, &configuration.crds));
        // The old revision is examined only where the new one has a finding.
        new.sets.iter().for_each(|(set, _)| set.prepare());
        Some(Self { settings, old, new })
    }

    /// Runs after the policies, so that it does not repeat what they say of a field.
    pub(super) fn judge(&self, new: &'a Revision, pairing: &Pairing<'a>, collector: &mut Collector<'a>) {
        progress::start_step("cross-checking", new.objects.len());
        let reported = collector.gravest_by_field();
        let judge = |(): &(), object: &'a Object, verdicts: &mut Vec<_>| {
            if is_judged(object.root().text("apiVersion"), object.root().text("kind")) {
                let mut verdict = self.verdict(object, pairing.past(object));
                verdict.reports.retain(|report| {
                    let gravest = reported.get(&(object.id, report.anchor().to_string()));
                    !repeats_other_rules(report.rule()) || gravest.is_none_or(|gravest| *gravest < report.severity)
                });
                let mut hidden = Hidden::default();
                verdict.reports.retain(|report| !hidden.may_explain_in(report.rule(), object));
                verdicts.extend(PlacedVerdict::of_whole_set(self.new.objects_with(object), object, &verdict));
            }
        };
        parallel::for_each_in_order(&new.objects, judge, |verdict| collector.add(verdict));
    }

    fn verdict(&self, object: &Object, past: &Past<'_>) -> Verdict {
        let earlier = Vec::from_iter(past.candidates().iter().map(|earlier| self.old.entry(earlier)));
        let past = match (past, &earlier[..]) {
            (Past::Known(_), [earlier]) => capi_whole_set::Past::Known(*earlier),
            (Past::Ambiguous(_), earlier) => capi_whole_set::Past::OneOf(earlier),
            _ => capi_whole_set::Past::Nothing,
        };
        capi_whole_set::judge(self.settings, self.new.entry(object), past)
    }
}

/// A revision's sets: one for each overlay that was built, and one of all other objects.
struct Sets<'a> {
    sets: Vec<(Set, Vec<&'a Object>)>,
    /// By an object's index, its set and its position there.
    places: Vec<(usize, usize)>,
}

impl<'a> Sets<'a> {
    fn new(revision: &'a Revision, crds: &[Packed]) -> Self {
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

    fn entry(&self, object: &Object) -> Entry<'_> {
        let (number, position) = self.places[object.id.index];
        Entry { set: &self.sets[number].0, position }
    }

    fn objects_with(&self, object: &Object) -> &[&'a Object] {
        &self.sets[self.places[object.id.index].0].1
    }
}

fn input(object: &Object) -> Input<'_> {
    let (file, alteration) = (&object.file.path, object.file.alteration);
    Input {
        node: object.content().clone(),
        file,
        gets_namespace: alteration.sets_namespace,
        may_be_patched: alteration.may_patch,
    }
}
