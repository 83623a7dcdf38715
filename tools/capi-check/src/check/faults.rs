//! Verdicts, merged so that a fault which several objects lead to is reported once.

use std::collections::{HashMap, HashSet};

use capi_engine::{Gap, Policy, Report, Severity, Verdict};

use super::Summary;
use super::neighbours::Neighbours;
use crate::place::Place;
use crate::revision::Object;

pub(crate) struct Fault<'a> {
    pub(crate) policy: &'static str,
    pub(crate) rule: &'static str,
    /// The gravest of its sightings.
    pub(crate) severity: Severity,
    pub(crate) message: String,
    /// The field at fault.
    pub(crate) place: Place<'a>,
    /// The fields that share in the fault, or lead to it.
    pub(crate) related: Vec<Place<'a>>,
    pub(crate) sightings: Vec<Sighting<'a>>,
}

/// What admission would say of a fault when one object is applied.
pub(crate) struct Sighting<'a> {
    pub(crate) policy: &'static str,
    pub(crate) object: &'a Object,
    pub(crate) severity: Severity,
    pub(crate) line: String,
}

/// A rule, a subject, the fields with their objects, and a count among findings that are otherwise alike.
type Key = (&'static str, String, Vec<(*const Object, String)>, usize);

#[derive(Default)]
pub(super) struct Collector<'a> {
    faults: Vec<Fault<'a>>,
    indices: HashMap<Key, usize>,
    without_referent: HashSet<*const Object>,
    without_version: HashSet<*const Object>,
}

impl<'a> Collector<'a> {
    pub(super) fn add(&mut self, policy: &'static Policy, neighbours: &Neighbours<'_, 'a>, verdict: Verdict) {
        for gap in &verdict.gaps {
            match gap {
                Gap::Referent => self.without_referent.insert(neighbours.object),
                Gap::Version => self.without_version.insert(neighbours.object),
            };
        }
        let mut repeats = HashMap::new();
        for report in &verdict.reports {
            let fields =
                report.paths().map(|path| (std::ptr::from_ref(neighbours.holder(path)), path.to_string())).collect();
            let mut key = (report.rule(), report.subject().to_owned(), fields, 0);
            key.3 = *repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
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
                sightings: Vec::new(),
            }),
        };
        // From another object, the message names more.
        if (report.severity, report.advice().len()) > (fault.severity, fault.message.len()) {
            (fault.severity, fault.message) = (report.severity, report.advice().into());
        }
        for place in places {
            // One template can have thousands of users.
            if fault.related.len() < 4 && !fault.related.iter().chain([&fault.place]).any(|known| known.is_same(&place))
            {
                fault.related.push(place);
            }
        }
        fault.sightings.push(Sighting {
            policy: policy.name,
            object: neighbours.object,
            severity: report.severity,
            line: report.line(),
        });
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
