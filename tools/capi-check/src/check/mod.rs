//! Every policy on every object.

mod bases;
mod faults;
mod hidden;
mod hidden_needs;
mod needless;
mod neighbours;
mod overlays;
mod unknown;
mod whole_set;

use std::collections::HashSet;

use capi_engine::offline::{self, Manifest};
use capi_model::{Kind, RawObject};
use serde::Serialize;

use self::faults::Collector;
pub(crate) use self::faults::Fault;
use self::neighbours::{Neighbours, Set, user_groups};
use crate::coverage::Coverage;
use crate::input::Error;
use crate::notice::Notice;
use crate::pairing::{Fate, Pairing, Past};
use crate::revision::{Object, ObjectId, Revision, Side};
use crate::values::Configuration;

/// An object with more possible earlier selves is compared with none of them, and only warned of.
const MAX_CANDIDATES: usize = 16;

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
    let [old_set, new_set] = [old, new].map(|revision| Set::new(revision, &configuration.installed_providers));
    let check = Check { configuration, old: old_set, new: new_set, pairing: Pairing::new(old, new) };
    let mut collector = Collector::default();
    for object in new.objects.iter().filter(|object| object.kind.is_some()) {
        for (number, users) in user_groups(&check.new.index, object).into_iter().enumerate() {
            check.judge(object, users, number == 0, &mut collector);
        }
    }
    old.objects.iter().for_each(|object| check.judge_if_removed(object, &mut collector));
    whole_set::judge(configuration, [old, new], &check.pairing, &mut collector);

    let (mut faults, summary) = collector.finish(&new.unread_names);
    let places = faults.iter_mut().flat_map(|fault| fault.related.iter_mut().chain([&mut fault.place]));
    for place in places.filter(|place| place.object.id.side == Side::Old) {
        place.new_file = check.pairing.new_file_name(place.object, new);
    }
    let summary = Summary {
        objects: new.object_count,
        files: new.file_count,
        skipped_files: new.skipped_file_count,
        coverage: Coverage::of(new),
        ..summary
    };
    let notices = new.notices.iter().cloned().chain(check.pairing.notices).collect();
    Outcome { faults, errors: new.errors.clone(), notices, summary }
}

struct Check<'c, 'a> {
    configuration: &'c Configuration,
    old: Set<'a>,
    new: Set<'a>,
    pairing: Pairing<'a>,
}

/// An object, ready for the engine.
struct Subject<'s, 'a> {
    kind: Kind,
    raw: RawObject<'a>,
    neighbours: Neighbours<'s, 'a>,
}

impl<'a> Check<'_, 'a> {
    fn judge(&self, object: &'a Object, users: Vec<&'a Object>, is_first_group: bool, collector: &mut Collector<'a>) {
        let is_judged_as_rendered =
            self.configuration.renders_topologies && users.is_empty() && self.new.classes.is_rendered(object);
        let past = self.pairing.past(object);
        let candidates = match past {
            Past::Known(old) => std::slice::from_ref(old),
            Past::Ambiguous(candidates) if candidates.len() <= MAX_CANDIDATES => candidates,
            Past::Ambiguous(_) | Past::Nothing => &[],
        };
        let earlier: Vec<_> =
            candidates.iter().filter_map(|old| self.earlier_subject(old, &users, is_first_group)).collect();
        let earlier: Vec<_> = earlier.iter().map(Subject::manifest).collect();
        let neighbours = Neighbours::new(&self.new, object, users);
        let Some(subject) = Subject::new(neighbours) else { return };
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
            collector.add(policy, &subject.neighbours, verdict);
        }
    }

    /// An old object with the earlier selves of the users that its successor is judged with. The first group of users
    /// is also compared with those that have gone.
    fn earlier_subject(&self, old: &'a Object, users: &[&'a Object], is_first_group: bool) -> Option<Subject<'_, 'a>> {
        let earlier_selves = users.iter().filter_map(|user| match self.pairing.past(user) {
            Past::Known(user) if self.old.index.referents(user).iter().any(|used| used.id == old.id) => Some(*user),
            _ => None,
        });
        let others = if is_first_group { self.old.index.users(old) } else { &[] };
        let users = earlier_selves.chain(others.iter().copied()).collect();
        Subject::new(Neighbours::new(&self.old, old, users))
    }

    fn judge_if_removed(&self, object: &'a Object, collector: &mut Collector<'a>) {
        let judge = match self.pairing.fate(object) {
            Fate::Removed => offline::deleted,
            Fate::MaybeRemoved => offline::maybe_deleted,
            Fate::Became(_) | Fate::Unknown => return,
        };
        let neighbours = Neighbours::of_removed(&self.old.index, &self.new, &self.pairing, object);
        let Some(subject) = Subject::new(neighbours) else { return };
        for (policy, settings) in &self.configuration.policies {
            collector.add(policy, &subject.neighbours, judge(policy, settings, subject.manifest()));
        }
    }
}

impl<'s, 'a> Subject<'s, 'a> {
    fn new(neighbours: Neighbours<'s, 'a>) -> Option<Self> {
        Some(Self { kind: neighbours.object.kind?, raw: RawObject::parse(&neighbours.object.json)?, neighbours })
    }

    fn manifest(&self) -> Manifest<'_> {
        let object = self.neighbours.object;
        let (kind, version, namespace) = (self.kind, object.version(), object.namespace());
        Manifest { kind, version, namespace, raw: &self.raw, revision: &self.neighbours }
    }
}
