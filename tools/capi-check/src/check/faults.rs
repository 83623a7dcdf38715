//! Verdicts, merged so that a fault which several objects lead to is reported once.

use std::collections::{HashMap, HashSet};

use capi_engine::{Gap, Policy, Report, Severity, SourceStep, Verdict};

use super::Summary;
use super::neighbours::Neighbours;
use crate::fix::{self, FieldEdit};
use crate::input::is_piped;
use crate::place::Place;
use crate::revision::{Object, ObjectId};
use crate::token::Tokens;

/// One template can have thousands of users.
const MAX_RELATED_PLACES: usize = 4;

pub(crate) struct Fault<'a> {
    pub(crate) policy: &'static str,
    pub(crate) rule: &'static str,
    /// The gravest of its admission lines.
    pub(crate) severity: Severity,
    pub(crate) message: String,
    /// The field at fault.
    pub(crate) place: Place<'a>,
    /// The fields that share in the fault, or lead to it.
    pub(crate) related: Vec<Place<'a>>,
    pub(crate) admission: Vec<AdmissionLine<'a>>,
    /// The folders of the overlays that have it.
    pub(crate) overlays: Vec<String>,
    /// What `--fix` would change.
    pub(crate) edits: Vec<FieldEdit>,
}

impl Fault<'_> {
    /// Whether a rule offers a repair, and there is a file to make it in.
    pub(crate) fn has_fix(&self) -> bool {
        !self.edits.is_empty() && !is_piped(&self.place.object.file.path)
    }
}

/// What admission would say of a fault when one object is applied.
pub(crate) struct AdmissionLine<'a> {
    pub(crate) policy: &'static str,
    pub(crate) object: &'a Object,
    pub(crate) severity: Severity,
    pub(crate) line: String,
}

/// Reports with the same key are one fault.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Written {
        fault: capi_engine::Fault,
        fields: Vec<(ObjectId, String)>,
        /// Counts the reports of one verdict that are alike in all else, such as two faults in one script.
        repeat: usize,
    },
    /// Many Clusters, and many groups of workers in each, may be rendered from one field. The engine's fault tells them
    /// apart, and the message does not.
    Rendered { rule: &'static str, field: (ObjectId, Vec<SourceStep>), message: String },
}

#[derive(Default)]
pub(super) struct Collector<'a> {
    faults: Vec<Fault<'a>>,
    indices: HashMap<Key, usize>,
    /// For each fault, the objects that led to it. One may be judged once for each environment that uses it.
    led_to_by: HashSet<(usize, &'static str, ObjectId)>,
    without_referent: HashSet<ObjectId>,
    without_version: HashSet<ObjectId>,
    tokens: Tokens,
}

impl<'a> Collector<'a> {
    pub(super) fn add(&mut self, policy: &'static Policy, neighbours: &Neighbours<'_, 'a>, verdict: Verdict) {
        for gap in &verdict.gaps {
            match gap {
                Gap::Referent => self.without_referent.insert(neighbours.object.id),
                Gap::Version => self.without_version.insert(neighbours.object.id),
            };
        }
        let mut repeats = HashMap::new();
        for report in &verdict.reports {
            if let Some(first) = report.sources().first() {
                let field = (neighbours.source(first).id, first.path.clone());
                let key = Key::Rendered { rule: report.rule(), field, message: report.advice().into() };
                let places =
                    report.sources().iter().map(|source| Place::of_source(neighbours.source(source), &source.path));
                self.merge(
                    key,
                    policy,
                    neighbours.object,
                    report,
                    with_cluster_kept(places.collect(), neighbours.object),
                );
            } else {
                let fault = report.fault();
                let fields: Vec<_> =
                    report.paths().map(|path| (neighbours.holder(path).id, path.to_string())).collect();
                let repeat = *repeats.entry((fault, fields.clone())).and_modify(|count| *count += 1).or_insert(0);
                let paths = report.paths().chain([report.anchor()]);
                let places = paths.map(|path| Place::of(neighbours.holder(path), path, report.rule())).collect();
                self.merge(
                    Key::Written { fault: fault.clone(), fields, repeat },
                    policy,
                    neighbours.object,
                    report,
                    places,
                );
            }
        }
    }

    /// Adds what the rules on the whole set found in an object. `objects` are those of its set.
    pub(super) fn add_from_whole_set(&mut self, objects: &[&'a Object], object: &'a Object, verdict: &Verdict) {
        for (repeat, report) in verdict.reports.iter().enumerate() {
            let own = report.paths().map(|path| (object, path));
            let others = report.elsewhere().iter().map(|(position, path)| (objects[*position], path));
            let places = own.chain(others).map(|(holder, path)| Place::of(holder, path, report.rule())).collect();
            let key = Key::Written { fault: report.fault().clone(), fields: vec![(object.id, String::new())], repeat };
            self.merge(key, &capi_whole_set::POLICY, object, report, places);
        }
    }

    /// For each field at fault, the gravest finding so far. A wrong type counts as a denial, whatever became of it.
    pub(super) fn gravest_by_field(&self) -> HashMap<(ObjectId, String), Severity> {
        let mut gravest = HashMap::new();
        for fault in &self.faults {
            let severity = if fault.rule == "wrong-type" { Severity::Deny } else { fault.severity };
            let known = gravest.entry((fault.place.object.id, fault.place.field.clone())).or_insert(severity);
            *known = severity.max(*known);
        }
        gravest
    }

    /// `places` starts with the field at fault.
    fn merge(
        &mut self,
        key: Key,
        policy: &'static Policy,
        object: &'a Object,
        report: &Report,
        places: Vec<Place<'a>>,
    ) {
        let mut places = places.into_iter();
        let Some(mut place) = places.next() else { return };
        let edits = fix::edits(report, object, place.object);
        let is_own = place.object.id == object.id;
        let index = *self.indices.entry(key).or_insert(self.faults.len());
        if index == self.faults.len() {
            self.tokens.narrow(&mut place, report);
        }
        let fault = match self.faults.get_mut(index) {
            Some(fault) => fault,
            None => self.faults.push_mut(Fault {
                policy: report.policy().unwrap_or(policy.name),
                rule: report.rule(),
                severity: report.severity,
                message: String::new(),
                place,
                related: Vec::new(),
                admission: Vec::new(),
                edits: Vec::new(),
                overlays: Vec::new(),
            }),
        };
        // An object's own judgement sees its commands and files, which a look-up leaves out.
        if is_own
            || (fault.edits.is_empty() && fault.admission.iter().all(|line| line.object.id != fault.place.object.id))
        {
            fault.edits = edits;
        }
        // Of equally grave messages the longest is kept, since it names the other object that is involved.
        if (report.severity, report.advice().len()) > (fault.severity, fault.message.len()) {
            (fault.severity, fault.message) = (report.severity, report.advice().into());
        }
        for place in places {
            // The fault's own place may have moved from its field to a token in it.
            let is_own_field = place.object.id == fault.place.object.id && place.field == fault.place.field;
            if fault.related.len() < MAX_RELATED_PLACES
                && !is_own_field
                && !fault.related.iter().chain([&fault.place]).any(|known| known.is_same(&place))
            {
                fault.related.push(place);
            }
        }
        // No webhook runs the rules on the whole set.
        let (is_admitted, policy) = (policy.name != capi_whole_set::POLICY.name, policy.name);
        if is_admitted && self.led_to_by.insert((index, policy, object.id)) {
            fault.admission.push(AdmissionLine { policy, object, severity: report.severity, line: report.line() });
        }
    }

    pub(super) fn finish(mut self, unread_names: &[String]) -> (Vec<Fault<'a>>, Summary) {
        super::needless::drop_for_unread(&mut self.faults, unread_names);
        super::needless::drop_repeated_ports(&mut self.faults);
        self.faults = super::overlays::merge(self.faults);
        self.faults.sort_by_key(|fault| (fault.place.file(), fault.place.line, fault.place.column));
        let count = |severity| self.faults.iter().filter(|fault| fault.severity == severity).count();
        let summary = Summary {
            denied: count(Severity::Deny),
            fixed: count(Severity::Fix),
            warned: count(Severity::Warn),
            missing_referent: self.without_referent.len(),
            missing_version: self.without_version.len(),
            without_referent: self.without_referent,
            ..Summary::default()
        };
        (self.faults, summary)
    }
}

/// Moves the first place in the Cluster forward, if it would otherwise be one too many to be listed.
fn with_cluster_kept<'a>(mut places: Vec<Place<'a>>, cluster: &Object) -> Vec<Place<'a>> {
    if let Some(position) = places.iter().position(|place| place.object.id == cluster.id) {
        places.swap(position, position.min(MAX_RELATED_PLACES));
    }
    places
}
