//! Verdicts, merged so that a fault which several objects lead to is reported once.

use std::collections::{HashMap, HashSet};

use capi_engine::{Gap, Policy, Report, Severity, Verdict};

use super::Summary;
use super::neighbours::Neighbours;
use crate::place::Place;
use crate::revision::{Object, ObjectId};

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
}

/// What admission would say of a fault when one object is applied.
pub(crate) struct AdmissionLine<'a> {
    pub(crate) policy: &'static str,
    pub(crate) object: &'a Object,
    pub(crate) severity: Severity,
    pub(crate) line: String,
}

/// Reports with the same key are one fault.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    fault: capi_engine::Fault,
    fields: Vec<(ObjectId, String)>,
    /// Counts the reports of one verdict that are alike in all else, such as two faults in one script.
    repeat: usize,
}

#[derive(Default)]
pub(super) struct Collector<'a> {
    faults: Vec<Fault<'a>>,
    indices: HashMap<Key, usize>,
    /// For each fault, the objects that led to it. One may be judged once for each environment that uses it.
    led_to_by: HashSet<(usize, &'static str, ObjectId)>,
    without_referent: HashSet<ObjectId>,
    without_version: HashSet<ObjectId>,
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
            let fields = report.paths().map(|path| (neighbours.holder(path).id, path.to_string())).collect();
            let mut key = Key { fault: report.fault().clone(), fields, repeat: 0 };
            key.repeat = *repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
            self.merge(key, policy, neighbours, report);
        }
    }

    fn merge(&mut self, key: Key, policy: &'static Policy, neighbours: &Neighbours<'_, 'a>, report: &Report) {
        let mut places =
            report.paths().chain([report.anchor()]).map(|path| Place::of(neighbours.holder(path), path, report.rule()));
        let Some(place) = places.next() else { return };
        let index = *self.indices.entry(key).or_insert(self.faults.len());
        let fault = match self.faults.get_mut(index) {
            Some(fault) => fault,
            None => self.faults.push_mut(Fault {
                policy: policy.name,
                rule: report.rule(),
                severity: report.severity,
                message: String::new(),
                place,
                related: Vec::new(),
                admission: Vec::new(),
            }),
        };
        // Of equally grave messages the longest is kept, since it names the other object that is involved.
        if (report.severity, report.advice().len()) > (fault.severity, fault.message.len()) {
            (fault.severity, fault.message) = (report.severity, report.advice().into());
        }
        for place in places {
            if fault.related.len() < MAX_RELATED_PLACES
                && !fault.related.iter().chain([&fault.place]).any(|known| known.is_same(&place))
            {
                fault.related.push(place);
            }
        }
        let (policy, object) = (policy.name, neighbours.object);
        if self.led_to_by.insert((index, policy, object.id)) {
            fault.admission.push(AdmissionLine { policy, object, severity: report.severity, line: report.line() });
        }
    }

    pub(super) fn finish(mut self) -> (Vec<Fault<'a>>, Summary) {
        self.faults.sort_by_key(|fault| (fault.place.file(), fault.place.line, fault.place.column));
        let count = |severity| self.faults.iter().filter(|fault| fault.severity == severity).count();
        let summary = Summary {
            denied: count(Severity::Deny),
            fixed: count(Severity::Fix),
            warned: count(Severity::Warn),
            missing_referent: self.without_referent.len(),
            missing_version: self.without_version.len(),
            ..Summary::default()
        };
        (self.faults, summary)
    }
}
