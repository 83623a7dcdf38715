//! Verdicts, merged so that a fault which several objects lead to is reported once.

use std::collections::{HashMap, HashSet};

use capi_engine::{Gap, Severity};

use super::Summary;
use super::placed::{Key, PlacedReport, PlacedVerdict};
use crate::fix::FieldEdit;
use crate::input::is_piped;
use crate::place::Place;
use crate::revision::{Object, ObjectId};
use crate::token::Tokens;

/// One template can have thousands of users.
pub(super) const MAX_RELATED_PLACES: usize = 4;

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

#[derive(Default)]
pub(super) struct Collector<'a> {
    faults: Vec<Fault<'a>>,
    indices: HashMap<Key, usize>,
    /// For each fault, the objects that led to it. One may be judged once for each environment that uses it.
    led_to_by: HashSet<(usize, &'static str, ObjectId)>,
    /// The faults that a policy has found when it judged the object that holds them.
    found_by_holder: HashSet<usize>,
    without_referent: HashSet<ObjectId>,
    without_version: HashSet<ObjectId>,
    tokens: Tokens,
}

impl<'a> Collector<'a> {
    /// The order in which verdicts are added decides which place and message a fault keeps.
    pub(super) fn add(&mut self, PlacedVerdict { policy, object, gaps, reports }: PlacedVerdict<'a>) {
        for gap in gaps {
            match gap {
                Gap::Referent => self.without_referent.insert(object.id),
                Gap::Version => self.without_version.insert(object.id),
            };
        }
        reports.into_iter().for_each(|report| self.merge(policy, object, report));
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

    fn merge(&mut self, policy: &'static str, object: &'a Object, report: PlacedReport<'a>) {
        let PlacedReport { key, rule, severity, advice, mut place, .. } = report;
        let is_own = place.object.id == object.id;
        let index = *self.indices.entry(key).or_insert(self.faults.len());
        if let Some(token) = report.token.filter(|_| index == self.faults.len()) {
            self.tokens.narrow(&mut place, &token);
        }
        let fault = match self.faults.get_mut(index) {
            Some(fault) => fault,
            None => self.faults.push_mut(Fault {
                policy: report.policy.unwrap_or(policy),
                rule,
                severity,
                message: String::new(),
                place,
                related: Vec::new(),
                admission: Vec::with_capacity(usize::from(report.line.is_some())),
                edits: Vec::new(),
                overlays: Vec::new(),
            }),
        };
        // An object's own judgement sees its commands and files, which a look-up leaves out.
        if is_own || (fault.edits.is_empty() && !self.found_by_holder.contains(&index)) {
            fault.edits = report.edits;
        }
        // Of equally grave messages the longest is kept, since it names the other object that is involved.
        if (severity, advice.len()) > (fault.severity, fault.message.len()) {
            (fault.severity, fault.message) = (severity, advice);
        }
        for place in report.related {
            // The fault's own place may have moved from its field to a token in it.
            let is_own_field = place.object.id == fault.place.object.id && place.field == fault.place.field;
            if fault.related.len() < MAX_RELATED_PLACES
                && !is_own_field
                && !fault.related.iter().chain([&fault.place]).any(|known| known.is_same(&place))
            {
                fault.related.reserve_exact(1);
                fault.related.push(place);
            }
        }
        if let Some(line) = report.line
            && self.led_to_by.insert((index, policy, object.id))
        {
            self.found_by_holder.extend((object.id == fault.place.object.id).then_some(index));
            fault.admission.push(AdmissionLine { policy, object, severity, line });
        }
    }

    pub(super) fn finish(mut self, unread_names: &[String]) -> (Vec<Fault<'a>>, Summary) {
        super::needless::drop_for_unread(&mut self.faults, unread_names);
        super::needless::drop_repeated_ports(&mut self.faults);
        drop((self.indices, self.led_to_by));
        self.faults = super::overlays::merge(self.faults);
        self.faults.sort_by_cached_key(|fault| (fault.place.file(), fault.place.line, fault.place.column));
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
