//! Faults that are worked out once for the whole set, and then reported with the object that they lie in.

use std::collections::HashMap;

use capi_engine::{Findings, SourceStep};
use capi_model::{Path, Segment};

use crate::Set;
use crate::field::Field;
use crate::rules::SURVEYORS;
use crate::set::Manifest;

/// The faults, by the position of their object.
#[derive(Default)]
pub(crate) struct Survey(HashMap<usize, Vec<Note>>);

pub(crate) struct Note {
    rule: &'static str,
    path: Steps,
    message: String,
    subject: String,
    related: Option<(usize, Steps)>,
    is_in_doubt: bool,
}

/// A [`Path`] in a form that threads can share.
struct Steps(Vec<SourceStep>);

impl Steps {
    fn to(field: &Field<'_>) -> Self {
        let step = |segment: &Segment<'_>| match *segment {
            Segment::Key(key) => SourceStep::Key(key.into()),
            Segment::Index(index) => SourceStep::Index(index),
        };
        Self(field.steps().iter().map(step).collect())
    }

    fn path(&self) -> Path {
        Path::in_judged(self.0.iter().map(|step| match step {
            SourceStep::Key(key) => Segment::Key(key),
            SourceStep::Index(index) => Segment::Index(*index),
        }))
    }
}

impl Survey {
    pub(crate) fn add(
        &mut self,
        rule: &'static str,
        object: Manifest<'_>,
        at: &Field<'_>,
        message: String,
    ) -> &mut Note {
        let note =
            Note { rule, path: Steps::to(at), message, subject: String::new(), related: None, is_in_doubt: false };
        self.0.entry(object.position).or_default().push_mut(note)
    }
}

impl Note {
    /// Names the other party to the fault. That also tells it from the object's other faults.
    pub(crate) fn with(&mut self, other: Manifest<'_>, field: &Field<'_>) -> &mut Self {
        (self.subject, self.related) = (other.identity().key(), Some((other.position, Steps::to(field))));
        self
    }

    pub(crate) fn also_in(&mut self, other: Manifest<'_>, field: &Field<'_>) -> &mut Self {
        self.related = Some((other.position, Steps::to(field)));
        self
    }

    pub(crate) fn only_warn_if(&mut self, is_in_doubt: bool) {
        self.is_in_doubt = is_in_doubt;
    }
}

/// The name of a survey, and the function that makes it. It must be one of the [`SURVEYORS`].
pub(crate) struct Surveyor(pub(crate) &'static str, pub(crate) fn(&Set, &mut Survey));

impl Surveyor {
    /// The result, which is worked out once for each set.
    pub(crate) fn survey<'s>(&self, set: &'s Set) -> Option<&'s Survey> {
        let (_, result) = SURVEYORS.iter().zip(&set.surveys).find(|(surveyor, _)| surveyor.0 == self.0)?;
        Some(result.get_or_init(|| {
            let mut survey = Survey::default();
            self.1(set, &mut survey);
            survey
        }))
    }

    /// Adds what the survey found in an object under one rule.
    pub(crate) fn report(&self, rule: &str, object: &Manifest<'_>, findings: &mut Findings) {
        let notes = self.survey(object.set).and_then(|survey| survey.0.get(&object.position));
        for note in notes.into_iter().flatten().filter(|note| note.rule == rule) {
            let finding = findings.add(&note.path.path(), note.message.clone()).subject(&note.subject);
            finding.only_warn_if(note.is_in_doubt);
            if let Some((position, path)) = &note.related {
                finding.also_in(*position, &path.path());
            }
        }
    }
}
