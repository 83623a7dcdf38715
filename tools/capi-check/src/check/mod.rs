//! Every policy on every object.

mod bases;
mod cache;
mod faults;
mod hidden;
mod hidden_needs;
mod needless;
mod neighbours;
mod overlays;
mod placed;
mod unknown;
mod whole_set;

use std::collections::HashSet;

use capi_engine::offline::{self, Manifest};
use capi_model::{Kind, RawObject};
use serde::Serialize;

use self::cache::Cache;
use self::faults::Collector;
pub(crate) use self::faults::Fault;
use self::neighbours::{Neighbours, Set, user_groups};
use self::placed::PlacedVerdict;
use self::whole_set::WholeSet;
use crate::coverage::Coverage;
use crate::input::Error;
use crate::notice::Notice;
use crate::pairing::{Fate, Pairing, Past};
use crate::revision::{Object, ObjectId, Revision, Side};
use crate::values::Configuration;
use crate::{parallel, progress};

pub(crate) struct Outcome<'a> {
    /// In the order of their places.
    pub(crate) faults: Vec<Fault<'a>>,
    pub(crate) errors: Vec<Error>,
    pub(crate) notices: Vec<Notice>,
    pub(crate) summary: Summary,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Summary {
    pub(crate) objects: usize,
    pub(crate) files: usize,
    pub(crate) denied: usize,
    pub(crate) fixed: usize,
    pub(crate) warned: usize,
    /// Files without Kubernetes objects.
    pub(crate) skipped_files: usize,
    /// Objects that reference something outside the set.
    pub(crate) missing_referent: usize,
    /// Objects that were judged without a Kubernetes version.
    pub(crate) missing_version: usize,
    /// The objects that `missing_referent` counts.
    #[serde(skip)]
    pub(crate) without_referent: HashSet<ObjectId>,
    #[serde(flatten)]
    pub(crate) coverage: Coverage,
}

pub(crate) fn run<'a>(configuration: &Configuration, old: &'a Revision, new: &'a Revision) -> Outcome<'a> {
    progress::start_waiting("linking the objects");
    let (mut collector, mut whole_set) = (Collector::default(), None);
    let pairing = rayon::in_place_scope(|scope| {
        // This is work for one thread, so it runs beside the policies.
        scope.spawn(|_| whole_set = WholeSet::new(configuration, old, new));
        let [old_set, new_set] = [old, new].map(|revision| Set::new(revision, &configuration.installed_providers));
        let check = Check { configuration, old: old_set, new: new_set, pairing: Pairing::new(old, new) };
        check.judge_all(old, new, &mut collector);
        check.pairing
    });
    if let Some(whole_set) = whole_set {
        whole_set.judge(new, &pairing, &mut collector);
    }
    progress::start_waiting("gathering the findings");

    let (mut faults, summary) = collector.finish(&new.unread_names);
    let places = faults.iter_mut().flat_map(|fault| fault.related.iter_mut().chain([&mut fault.place]));
    for place in places.filter(|place| place.object.id.side == Side::Old) {
        place.new_file = pairing.new_file_name(place.object, new);
    }
    let summary = Summary {
        objects: new.object_count,
        files: new.file_count,
        skipped_files: new.skipped_file_count,
        coverage: Coverage::of(new),
        ..summary
    };
    let notices = new.notices.iter().cloned().chain(pairing.notices).collect();
    Outcome { faults, errors: new.errors.clone(), notices, summary }
}

struct Check<'c, 'a> {
    configuration: &'c Configuration,
    old: Set<'a>,
    new: Set<'a>,
    pairing: Pairing<'a>,
}

type Verdicts<'a> = Vec<PlacedVerdict<'a>>;

/// An object, ready for the engine.
struct Subject<'s, 'a> {
    kind: Kind,
    raw: RawObject<'s>,
    neighbours: Neighbours<'s, 'a>,
}

impl<'a> Check<'_, 'a> {
    fn judge_all(&self, old: &'a Revision, new: &'a Revision, collector: &mut Collector<'a>) {
        progress::start_step("judging", new.objects.len() + old.objects.len());
        let judge = |cache: &Cache, object: &'a Object, verdicts: &mut Verdicts<'a>| {
            let groups = object.kind.map(|_| user_groups(&self.new.index, object)).unwrap_or_default();
            for (number, users) in groups.into_iter().enumerate() {
                self.judge(cache, object, users, number == 0, verdicts);
            }
        };
        parallel::for_each_in_order(&new.objects, judge, |verdict| collector.add(verdict));
        let judge = |cache: &Cache, object, verdicts: &mut _| self.judge_if_removed(cache, object, verdicts);
        parallel::for_each_in_order(&old.objects, judge, |verdict| collector.add(verdict));
    }

    fn judge(
        &self,
        cache: &Cache,
        object: &'a Object,
        users: Vec<&'a Object>,
        is_first_group: bool,
        verdicts: &mut Verdicts<'a>,
    ) {
        let is_judged_as_rendered =
            self.configuration.renders_topologies && users.is_empty() && self.new.classes.is_rendered(object);
        let past = self.pairing.past(object);
        let candidates = past.candidates();
        let texts: Vec<_> = candidates.iter().map(|old| cache.json(old)).collect();
        let earlier = candidates.iter().zip(&texts).filter_map(|(old, json)| {
            let users = self.earlier_users(old, &users, is_first_group);
            Subject::new(json, Neighbours::new(&self.old, old, users, cache))
        });
        let earlier: Vec<_> = earlier.collect();
        let earlier: Vec<_> = earlier.iter().map(Subject::manifest).collect();
        let json = cache.json(object);
        let Some(subject) = Subject::new(&json, Neighbours::new(&self.new, object, users, cache)) else { return };
        for (policy, settings) in &self.configuration.policies {
            let manifest = subject.manifest();
            let mut verdict = match (past, earlier.as_slice()) {
                (Past::Known(_), [old]) => offline::updated(policy, settings, *old, manifest),
                (Past::Ambiguous(_), _) => offline::updated_from_one_of(policy, settings, &earlier, manifest),
                _ => offline::created(policy, settings, manifest),
            };
            if is_judged_as_rendered {
                // The API server checks the types of the template itself, whatever patches make of it.
                verdict.reports.retain(|report| report.rule() == "wrong-type");
                verdict.gaps.clear();
            }
            unknown::settle(&mut verdict, &subject.neighbours, candidates);
            bases::soften(policy, &mut verdict, &subject.neighbours);
            verdicts.extend(PlacedVerdict::of_policy(policy, &subject.neighbours, verdict));
        }
    }

    /// For an old object, the earlier selves of the users that its successor is judged with. The first group of users
    /// is also compared with those that have gone.
    fn earlier_users(&self, old: &'a Object, users: &[&'a Object], is_first_group: bool) -> Vec<&'a Object> {
        let earlier_selves = users.iter().filter_map(|user| match self.pairing.past(user) {
            Past::Known(user) if self.old.index.referents(user).iter().any(|used| used.id == old.id) => Some(*user),
            _ => None,
        });
        let others = if is_first_group { self.old.index.users(old) } else { &[] };
        earlier_selves.chain(others.iter().copied()).collect()
    }

    fn judge_if_removed(&self, cache: &Cache, object: &'a Object, verdicts: &mut Verdicts<'a>) {
        let judge = match self.pairing.fate(object) {
            Fate::Removed => offline::deleted,
            Fate::MaybeRemoved => offline::maybe_deleted,
            Fate::Became(_) | Fate::Unknown => return,
        };
        let neighbours = Neighbours::of_removed(&self.old.index, &self.new, &self.pairing, object, cache);
        let json = cache.json(object);
        let Some(subject) = Subject::new(&json, neighbours) else { return };
        for (policy, settings) in &self.configuration.policies {
            let verdict = judge(policy, settings, subject.manifest());
            verdicts.extend(PlacedVerdict::of_policy(policy, &subject.neighbours, verdict));
        }
    }
}

impl<'s, 'a> Subject<'s, 'a> {
    fn new(json: &'s str, neighbours: Neighbours<'s, 'a>) -> Option<Self> {
        Some(Self { kind: neighbours.object.kind?, raw: RawObject::parse(json)?, neighbours })
    }

    fn manifest(&self) -> Manifest<'_> {
        let object = self.neighbours.object;
        let (kind, version, namespace) = (self.kind, object.version(), object.namespace());
        Manifest { kind, version, namespace, raw: &self.raw, revision: &self.neighbours }
    }
}
