//! Where a rendered value was written.

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use capi_gotemplate::Reads;
use capi_model::{budget, quote};
use serde_json::Value;

use crate::evaluate::{BUILTIN, Scope};
use crate::patch::{Operation, Source};
use crate::work::PATH_BYTE_PRICE;
use crate::{FieldPath, Step, TemplateRef, path, variables};

/// One of the objects that a topology is rendered from.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Document {
    /// The Cluster.
    Cluster,
    /// Its ClusterClass.
    Class,
    /// One of the class's templates.
    Template(TemplateRef),
}

/// A field of one of the objects that a topology is rendered from. The field may be absent.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The object.
    pub document: Document,
    /// The field.
    pub path: FieldPath,
}

impl Place {
    /// A field of the Cluster.
    pub fn in_cluster(path: FieldPath) -> Self {
        Self { document: Document::Cluster, path }
    }

    /// A field of the class.
    pub fn in_class(path: FieldPath) -> Self {
        Self { document: Document::Class, path }
    }

    pub(crate) fn key(self, key: &str) -> Self {
        Self { path: self.path.key(key), ..self }
    }

    fn join(&self, steps: &[Step]) -> Self {
        Self { document: self.document.clone(), path: self.path.join(steps) }
    }
}

/// Where a value was written. It is shown as, say, `variable "image" of patch "images"`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    /// The field to change.
    pub place: Place,
    /// Other fields that have a share in the value, such as the patch that copies a variable.
    pub related: Vec<Place>,
    /// The name of the patch that brought the value.
    pub patch: Option<String>,
    /// The name of the variable that held it.
    pub variable: Option<String>,
}

impl Origin {
    /// A value that stands at this place, and came by no patch.
    pub fn at(place: Place) -> Self {
        Self { place, related: Vec::new(), patch: None, variable: None }
    }

    pub(crate) fn and(mut self, place: Place) -> Self {
        self.related.push(place);
        self
    }

    /// Moves the origin to the variable that held the value. The patch becomes a related place.
    pub(crate) fn in_variable(mut self, name: &str, place: Place) -> Self {
        self.related.retain(|related| *related != place);
        self.related.insert(0, std::mem::replace(&mut self.place, place));
        Self { variable: Some(name.into()), ..self }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.variable, &self.patch, &self.place.document) {
            (Some(variable), Some(patch), _) => {
                write!(formatter, "variable {} of patch {}", quote(variable), quote(patch))
            }
            (_, Some(patch), _) => write!(formatter, "patch {}", quote(patch)),
            (.., Document::Template(template)) => template.fmt(formatter),
            (.., Document::Class) => formatter.write_str("the class"),
            (.., Document::Cluster) => formatter.write_str("the Cluster"),
        }
    }
}

/// What an operation did at its path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Set,
    /// It put an item into a list, and moved the later ones.
    Insert,
    Remove,
}

/// An operation that was applied to a template.
pub(crate) struct Write {
    pub(crate) operation: Rc<Operation>,
    /// In the template, with `-` turned into an index.
    pub(crate) path: FieldPath,
    pub(crate) effect: Effect,
    /// What the operation's Go template read, if it has one.
    pub(crate) reads: Reads,
}

impl Write {
    /// The origin of `value`, which lies at `steps` within what was written.
    pub(crate) fn origin(&self, steps: &[Step], value: Option<&Value>, scope: &Scope) -> Origin {
        match self.operation.source() {
            None => self.operation.origin("path"),
            Some(Source::Literal(_)) => {
                let origin = self.operation.origin("value");
                Origin { place: origin.place.join(steps), ..origin }
            }
            Some(Source::Variable(text)) => {
                let origin = self.operation.origin("valueFrom.variable");
                let path = variables::parse_path(text).unwrap_or_default();
                let held = scope
                    .follow(&path)
                    .and_then(|(name, _, taken)| Some((name, scope.place(name, &taken.join(steps))?)));
                held.into_iter().fold(origin, |origin, (name, place)| origin.in_variable(name, place))
            }
            Some(Source::Template(template)) => {
                let mut origin = self.operation.origin("valueFrom.template");
                origin.related = scope.places(&self.reads);
                // A string that the template only passes on is the variable's.
                let passed_on = value.and_then(Value::as_str).filter(|text| !template.source.contains(text));
                let held = passed_on.and_then(|text| {
                    self.reads.variables().find_map(|name| {
                        Some((name, scope.place(name, &path::find_text(scope.value(name)?, &|own| own == text)?)?))
                    })
                });
                held.into_iter().fold(origin, |origin, (name, place)| origin.in_variable(name, place))
            }
        }
    }
}

/// Undoes the writes, last first, until one is found that put something at or above `path`. Gives its position, and
/// the path within its value; or if none did, the path that the field had in the template.
pub(crate) fn last_write(writes: &[Write], mut path: FieldPath) -> (Option<usize>, FieldPath) {
    for (position, write) in paid_for(writes).iter().enumerate().rev() {
        let Some((last, parent)) = write.path.split_last() else { continue };
        let Some(step) = path.starts_with(parent).then(|| path.0.get_mut(parent.len())).flatten() else { continue };
        match (write.effect, last, step) {
            (Effect::Remove, Step::Index(removed), Step::Index(index)) => *index += usize::from(*index >= *removed),
            (_, last, step) if last == step => {
                return (Some(position), FieldPath(path.0.split_off(write.path.len())));
            }
            (Effect::Insert, Step::Index(inserted), Step::Index(index)) => *index -= usize::from(*index > *inserted),
            _ => {}
        }
    }
    (None, path)
}

/// The writes, or none if the request's budget cannot pay for a look at each.
fn paid_for(writes: &[Write]) -> &[Write] {
    let bytes = || writes.iter().map(|write| write.operation.pointer.len()).sum();
    if !budget::is_spent() && budget::pay(bytes(), PATH_BYTE_PRICE) { writes } else { &[] }
}

/// All that is needed to tell the origin of any field of one rendered object.
pub(crate) struct History {
    /// The fields that the Cluster or the class set. A later entry wins.
    pub(crate) set_fields: Vec<(FieldPath, Place)>,
    /// The fields that were put back after patching.
    pub(crate) kept_fields: Vec<&'static str>,
    pub(crate) writes: Vec<Write>,
    pub(crate) scope: Rc<Scope>,
}

impl History {
    pub(crate) fn variable_values(&self, in_template: &[Step]) -> Vec<&Value> {
        let mut names = BTreeSet::new();
        for write in self.writes_near(in_template) {
            names.extend(self.scope.variables_in(&write.reads));
            if let Some(Source::Variable(path)) = write.operation.source() {
                names.extend(path.split(['.', '[']).next().filter(|name| *name != BUILTIN));
            }
        }
        names.into_iter().filter_map(|name| self.scope.value(name)).collect()
    }

    /// The source of each Go template that read a variable, and wrote at, above or below this path.
    pub(crate) fn computing_sources(&self, in_template: &[Step]) -> Vec<&str> {
        let computing =
            self.writes_near(in_template).filter(|write| self.scope.variables_in(&write.reads).next().is_some());
        let sources = computing.filter_map(|write| match write.operation.source()? {
            Source::Template(template) => Some(template.source.as_str()),
            _ => None,
        });
        sources.collect()
    }

    fn writes_near(&self, in_template: &[Step]) -> impl Iterator<Item = &Write> {
        paid_for(&self.writes)
            .iter()
            .filter(move |write| write.path.iter().zip(in_template).all(|(a, b)| a.key() == b.key()))
    }

    /// `in_template` is the path in the template that corresponds to `path` in the object.
    pub(crate) fn origin(
        &self,
        path: &[Step],
        value: Option<&Value>,
        in_template: Option<(&TemplateRef, FieldPath)>,
    ) -> Origin {
        let set =
            self.set_fields.iter().rev().find_map(|(field, place)| Some(place.join(path.strip_prefix(&**field)?)));
        let Some((template, in_template)) = in_template.filter(|_| set.is_none()) else {
            return Origin::at(set.unwrap_or_else(|| Place::in_cluster(self.scope.entry.clone())));
        };
        let is_kept = self.kept_fields.iter().any(|kept| path::strip_keys(path, kept).is_some());
        match last_write(if is_kept { &[] } else { &self.writes }, in_template) {
            (Some(position), steps) => self.writes[position].origin(&steps, value, &self.scope),
            (None, path) => Origin::at(Place { document: Document::Template(template.clone()), path }),
        }
    }
}
