//! Verdicts with their places in the files. Unlike the engine's, they can leave the thread that made them.

use std::collections::HashMap;

use capi_engine::{Gap, Policy, Report, Severity, SourceStep, Verdict};

use super::faults::MAX_RELATED_PLACES;
use super::neighbours::Neighbours;
use crate::fix::{self, FieldEdit};
use crate::place::Place;
use crate::revision::{Object, ObjectId};
use crate::token::TokenInField;

/// What one policy says of one object.
pub(super) struct PlacedVerdict<'a> {
    pub(super) policy: &'static str,
    pub(super) object: &'a Object,
    pub(super) gaps: Vec<Gap>,
    pub(super) reports: Vec<PlacedReport<'a>>,
}

pub(super) struct PlacedReport<'a> {
    pub(super) key: Key,
    /// The rule's policy, if that is not the one that was judging.
    pub(super) policy: Option<&'static str>,
    pub(super) rule: &'static str,
    pub(super) severity: Severity,
    pub(super) advice: String,
    /// What admission would say. No webhook runs the rules on the whole set.
    pub(super) line: Option<String>,
    /// The field at fault.
    pub(super) place: Place<'a>,
    pub(super) related: Vec<Place<'a>>,
    pub(super) token: Option<TokenInField>,
    pub(super) edits: Vec<FieldEdit>,
}

/// Reports with the same key are one fault.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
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

impl<'a> PlacedVerdict<'a> {
    /// `None` if the verdict says nothing.
    pub(super) fn of_policy(policy: &Policy, neighbours: &Neighbours<'_, 'a>, verdict: Verdict) -> Option<Self> {
        let (object, mut repeats) = (neighbours.object, HashMap::new());
        let place = |report| {
            let report: &Report = report;
            let (key, places) = if let Some(first) = report.sources().first() {
                let field = (neighbours.source(first).id, first.path.clone());
                let key = Key::Rendered { rule: report.rule(), field, message: report.advice().into() };
                let places =
                    report.sources().iter().map(|source| Place::of_source(neighbours.source(source), &source.path));
                (key, with_cluster_kept(places.collect(), object))
            } else {
                let fault = report.fault();
                let fields: Vec<_> =
                    report.paths().map(|path| (neighbours.holder(path).id, path.to_string())).collect();
                let repeat = *repeats.entry((fault, fields.clone())).and_modify(|count| *count += 1).or_insert(0);
                let paths = report.paths().chain([report.anchor()]);
                let places = paths.map(|path| Place::of(neighbours.holder(path), path, report.rule())).collect();
                (Key::Written { fault: fault.clone(), fields, repeat }, places)
            };
            Some(PlacedReport { line: Some(report.line()), ..PlacedReport::new(key, object, report, places)? })
        };
        let reports = verdict.reports.iter().filter_map(place).collect();
        Self { policy: policy.name, object, gaps: verdict.gaps, reports }.unless_empty()
    }

    /// The same for the rules on the whole set. `objects` are those of the object's set.
    pub(super) fn of_whole_set(objects: &[&'a Object], object: &'a Object, verdict: &Verdict) -> Option<Self> {
        let reports = verdict.reports.iter().enumerate().filter_map(|(repeat, report)| {
            let own = report.paths().map(|path| (object, path));
            let others = report.elsewhere().iter().map(|(position, path)| (objects[*position], path));
            let places = own.chain(others).map(|(holder, path)| Place::of(holder, path, report.rule())).collect();
            let key = Key::Written { fault: report.fault().clone(), fields: vec![(object.id, String::new())], repeat };
            PlacedReport::new(key, object, report, places)
        });
        Self { policy: capi_whole_set::POLICY.name, object, gaps: Vec::new(), reports: reports.collect() }
            .unless_empty()
    }

    fn unless_empty(self) -> Option<Self> {
        (!self.gaps.is_empty() || !self.reports.is_empty()).then_some(self)
    }
}

impl<'a> PlacedReport<'a> {
    /// `places` starts with the field at fault.
    fn new(key: Key, judged: &Object, report: &Report, places: Vec<Place<'a>>) -> Option<Self> {
        let mut places = places.into_iter();
        let place = places.next()?;
        Some(Self {
            key,
            policy: report.policy(),
            rule: report.rule(),
            severity: report.severity,
            advice: report.advice().into(),
            line: None,
            edits: fix::edits(report, judged, place.object),
            place,
            related: places.collect(),
            token: TokenInField::of(report),
        })
    }
}

/// Moves the first place in the Cluster forward, if it would otherwise be one too many to be listed.
fn with_cluster_kept<'a>(mut places: Vec<Place<'a>>, cluster: &Object) -> Vec<Place<'a>> {
    if let Some(position) = places.iter().position(|place| place.object.id == cluster.id) {
        places.swap(position, position.min(MAX_RELATED_PLACES));
    }
    places
}
