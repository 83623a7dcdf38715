//! Faults that are worked out once for the whole set, and then reported with the object that they lie in.

use std::collections::HashMap;

use capi_engine::Findings;
use capi_model::Path;

use crate::Set;
use crate::field::Field;
use crate::set::Manifest;

/// The faults, by the position of their object.
#[derive(Default)]
pub(crate) struct Survey(HashMap<usize, Vec<Note>>);

pub(crate) struct Note {
    rule: &'static str,
    path: Path,
    message: String,
    subject: String,
    related: Option<(usize, Path)>,
    is_in_doubt: bool,
}

impl Survey {
    pub(crate) fn add(
        &mut self,
        rule: &'static str,
        object: Manifest<'_>,
        at: &Field<'_>,
        message: String,
    ) -> &mut Note {
        let note = Note { rule, path: at.path(), message, subject: String::new(), related: None, is_in_doubt: false };
        self.0.entry(object.position).or_default().push_mut(note)
    }
}

impl Note {
    /// Names the other party to the fault. That also tells it from the object's other faults.
    pub(crate) fn with(&mut self, other: Manifest<'_>, field: &Field<'_>) -> &mut Self {
        (self.subject, self.related) = (other.identity().key(), Some((other.position, field.path())));
        self
    }

    pub(crate) fn also_in(&mut self, other: Manifest<'_>, field: &Field<'_>) -> &mut Self {
        self.related = Some((other.position, field.path()));
        self
    }

    pub(crate) fn only_warn_if(&mut self, is_in_doubt: bool) {
        self.is_in_doubt = is_in_doubt;
    }
}

/// The name under which a set keeps the result of a survey, and the function that makes that survey.
pub(crate) struct Surveyor(pub(crate) &'static str, pub(crate) fn(&Set, &mut Survey));

impl Surveyor {
    /// Adds what the survey found in an object under one rule.
    pub(crate) fn report(&self, rule: &str, object: &Manifest<'_>, findings: &mut Findings) {
        let survey = object.set.memo.get_or_make(self.0.into(), || {
            let mut survey = Survey::default();
            self.1(object.set, &mut survey);
            survey
        });
        for note in survey.0.get(&object.position).into_iter().flatten().filter(|note| note.rule == rule) {
            let finding = findings.add(&note.path, note.message.clone()).subject(&note.subject);
            finding.only_warn_if(note.is_in_doubt);
            if let Some((position, path)) = &note.related {
                finding.also_in(*position, path);
            }
        }
    }
}
