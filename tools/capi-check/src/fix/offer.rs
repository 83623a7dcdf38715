//! The edits that a report offers, placed in the objects as their files hold them.

use capi_engine::{EditKind, IGNORE_ANNOTATION, Report, SourceStep as Step};
use capi_model::{Kind, Path};

use crate::field::{self, keys};
use crate::revision::{Object, Side};

/// One edit to an object of the new revision.
#[derive(Clone)]
pub(crate) struct FieldEdit {
    /// The object's position in the revision.
    pub(super) object: usize,
    pub(super) path: Vec<Step>,
    pub(super) kind: EditKind,
}

/// All of a report's edits, or none. `origin` is the object that holds the field at fault.
pub(crate) fn edits(report: &Report, judged: &Object, origin: &Object) -> Vec<FieldEdit> {
    let holder = |path: &Path| match path.origin().other_object() {
        None => Some(judged),
        other => (other == origin.kind.map(|kind| (kind, origin.name()))).then_some(origin),
    };
    let placed = report.edits().iter().map(|edit| {
        let path = field::steps(&edit.path);
        let (object, path) = match report.sources().first() {
            Some(source) => {
                let mut written = whole_flag(&source.path, &path, &edit.kind).into_iter().chain([&*source.path]);
                (origin, written.find(|written| is_copied_from(origin, written, &path, &edit.kind))?.into())
            }
            None => (holder(&edit.path)?, path),
        };
        let is_wanted = object.id.side == Side::New && !is_exempt(object, report.rule());
        is_wanted.then(|| FieldEdit { object: object.id.index, path, kind: edit.kind.clone() })
    });
    placed.collect::<Option<_>>().unwrap_or_default()
}

/// A flag in a list is respelt as a whole, but traced to its name or its value. This is the item that holds both.
fn whole_flag<'s>(source: &'s [Step], rendered: &[Step], kind: &EditKind) -> Option<&'s [Step]> {
    let is_item = matches!(kind, EditKind::Respell { .. }) && field::own_key(rendered).is_none();
    let is_part = matches!(field::own_key(source), Some("name" | "value"));
    Some(source.split_last().filter(|_| is_item && is_part)?.1)
}

/// Whether a rendered field is a plain copy of this field of a template, or of a patch's literal value. Only then is
/// the same edit right there. A variable may have other uses, and a Go template is a program.
fn is_copied_from(origin: &Object, source: &[Step], rendered: &[Step], kind: &EditKind) -> bool {
    let is_same_field =
        keys(source).next_back() == keys(rendered).next_back() && field::own_key(source) == field::own_key(rendered);
    if origin.kind != Some(Kind::CLUSTER_CLASS) {
        return origin.root().text("kind").ends_with("Template") && is_same_field;
    }
    let mut in_patch = keys(source).skip_while(|key| *key != "jsonPatches").skip(1);
    match (in_patch.next(), in_patch.next()) {
        (Some("value"), Some(_)) => is_same_field,
        // The whole value is the field, and the field's key is in the patch's path.
        (Some("value"), None) => {
            !matches!(kind, EditKind::Rename(_) | EditKind::Remove)
                && (matches!(kind, EditKind::Respell { .. })
                    || field::find_packed(origin.root(), source).is_some_and(|node| node.scalar().is_some()))
        }
        _ => false,
    }
}

/// The engine heeds the annotation of the object that it judges, which may not be the one to be edited.
fn is_exempt(object: &Object, rule: &str) -> bool {
    let annotations = object.root().get("metadata").and_then(|metadata| metadata.get("annotations"));
    annotations
        .is_some_and(|annotations| annotations.text(IGNORE_ANNOTATION).split(',').any(|name| name.trim() == rule))
}
