//! Patches that never fail, but hardly do what their author meant.

use std::collections::BTreeSet;

use capi_model::quote;
use serde_json::Value;

use crate::evaluate::Scope;
use crate::origin::{Effect, Write, last_write};
use crate::patch::Action;
use crate::patching::Patched;
use crate::work::Work;
use crate::{FieldPath, Origin, Role, Step, json, path};

/// The kinds of [`Remark`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RemarkKind {
    /// A Go template printed something like `<no value>` into a string.
    Misprint,
    /// Cluster API discards what a patch wrote.
    Undone,
    /// A patch's `enabledIf` is true for no Cluster.
    NeverEnabled,
    /// A patch overwrites files, commands or fields, and they are lost.
    DroppedContent,
    /// A patch writes a list, a mapping or a scalar where another of them was, or a list into a list of something else.
    ChangedShape,
    /// A Cluster's variable does not fit the class's schema. Cluster API stops there, but this renderer need not.
    InvalidVariable,
    /// A patch's selector, or a part of it, matches no template of the class.
    UnmatchedSelector,
    /// A patch has a Go template that does not parse.
    Unparsable,
    /// A Go template reads a variable that the class does not define.
    UndefinedVariable,
}

/// Something that does not keep a topology from being rendered, but is hardly what its author meant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark {
    /// Its kind.
    pub kind: RemarkKind,
    /// What is wrong and what to do, without the name of the patch, which is in the origin.
    pub message: String,
    /// What is at fault. It outlasts a reordering of the class.
    pub subject: String,
    /// The first object in which it shows, if it is about one.
    pub role: Option<Role>,
    /// Where it can be mended.
    pub origin: Origin,
}

impl Remark {
    pub(crate) fn new(kind: RemarkKind, origin: Origin, subject: &str, message: String) -> Self {
        Self { kind, message, subject: subject.into(), role: None, origin }
    }
}

/// What Go prints for a value that has no fitting text, and what to do about it.
const MISPRINTS: [(&str, &str); 5] = [
    ("<no value>", "a variable is not set or is misspelt; set it, or test it with if"),
    ("<nil>", "a variable is not set or is misspelt; set it, or test it with if"),
    ("%!", "a printf verb does not fit its argument; every number is a float, so pass it through int"),
    ("map[", "a whole mapping is printed; pick a field of it, or pass it through toJson"),
    ("e+", "a large number is printed with an exponent; pass it through int"),
];

/// Lists of which a node needs every item, and the field that identifies an item.
const CONTENT_LISTS: [(&str, Option<&str>); 9] = [
    ("files", Some("path")),
    ("users", Some("name")),
    ("bootCommands", None),
    ("preKubeadmCommands", None),
    ("postKubeadmCommands", None),
    ("preRKE2Commands", None),
    ("postRKE2Commands", None),
    ("preK3sCommands", None),
    ("postK3sCommands", None),
];

/// Something that is noticed as an operation is applied. A later patch may still put it right.
pub(crate) struct Suspicion {
    /// The position of the operation among the writes.
    write: usize,
    about: Suspect,
}

enum Suspect {
    /// One of [`MISPRINTS`], and where it is within the written value.
    Misprint(&'static str, &'static str, FieldPath),
    /// What was at the path before.
    Overwritten(Value),
    /// What happens, as a clause.
    ChangedShape(String),
}

fn has_misprint(text: &str, mark: &str) -> bool {
    text.match_indices(mark).any(|(start, _)| {
        let (before, after) = (&text.as_bytes()[..start], &text.as_bytes()[start + mark.len()..]);
        match (mark, after) {
            ("%!", [b'(', ..] | [_, b'(', ..]) => true,
            ("%!", _) => false,
            ("e+", [tens, ones, ..]) => {
                before.last().into_iter().chain([tens, ones]).all(u8::is_ascii_digit) && start > 0
            }
            ("e+", _) => false,
            ("map[", _) => before.last().is_none_or(|byte| !byte.is_ascii_alphanumeric()),
            _ => true,
        }
    })
}

/// Looks in a Go template's result for marks that neither the template's text nor a variable brought.
pub(crate) fn misprint(
    position: usize,
    write: &Write,
    source: &str,
    value: &Value,
    scope: &Scope,
) -> Option<Suspicion> {
    MISPRINTS.into_iter().find_map(|(mark, advice)| {
        let test = |text: &str| text.contains(mark) && has_misprint(text, mark);
        let path = path::find_text(value, &test)?;
        let is_printed = !test(source) && !scope.has_read(&write.reads, &test);
        is_printed.then_some(Suspicion { write: position, about: Suspect::Misprint(mark, advice, path) })
    })
}

#[derive(PartialEq)]
enum Shape {
    Scalar,
    List,
    Mapping,
}

/// Null fits a field of any shape.
fn shape(value: &Value) -> Option<Shape> {
    match value {
        Value::Null => None,
        Value::Array(_) => Some(Shape::List),
        Value::Object(_) => Some(Shape::Mapping),
        _ => Some(Shape::Scalar),
    }
}

/// Looks at what an operation is about to replace, or to become a neighbour of.
pub(crate) fn overwrite(
    position: usize,
    write: &Write,
    document: &Value,
    value: &Value,
    scope: &Scope,
) -> Option<Suspicion> {
    let about = match (write.effect, value) {
        (Effect::Insert, Value::Array(_)) => {
            let (_, list) = write.path.split_last()?;
            let neighbours = path::find(document, list)?.as_array()?;
            // kubeadm's `mounts` is a list of lists.
            let has_lists = neighbours.iter().any(Value::is_array) || list.last()?.key() == Some("mounts");
            let clause = "the value is a list, and becomes a single item of the list; add each item by itself";
            (!has_lists).then(|| Suspect::ChangedShape(clause.into()))?
        }
        (Effect::Set, _) => match (write.path.find(document)?, value) {
            (old, _) if scope.is_unknown(old) || scope.is_unknown(value) => return None,
            (old, _) if shape(old).zip(shape(value)).is_some_and(|(old, new)| old != new) => {
                let (new, old) = (json::type_name(value), json::type_name(old));
                Suspect::ChangedShape(format!(
                    "the value is {new}, but the field is {old} in the template; write {old}"
                ))
            }
            (old @ (Value::Array(_) | Value::Object(_)), _) if !json::is_empty(old) => {
                Suspect::Overwritten(old.clone())
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(Suspicion { write: position, about })
}

/// The remarks on a template to which all patches have been applied.
pub(crate) fn of_template(patched: &Patched, scope: &Scope, work: &mut Work) -> Vec<Remark> {
    let mut remarks: Vec<_> = patched.writes.iter().filter_map(discarded).collect();
    let mut reshaped = BTreeSet::new();
    for Suspicion { write: position, about } in &patched.suspicions {
        let Some((write, later)) = patched.writes.get(*position..).and_then(<[Write]>::split_first) else { continue };
        if work.spend(later.len()).is_err() {
            break;
        }
        let is_replaced = |steps: &[Step]| {
            let path = write.path.join(steps);
            later.iter().any(|later| later.effect != Effect::Insert && path.starts_with(&later.path))
        };
        let pointer = &write.operation.pointer;
        // Once a patch has changed a field's shape, the next may be putting it right.
        if matches!(about, Suspect::ChangedShape(_)) && write.effect == Effect::Set && !reshaped.insert(pointer) {
            continue;
        }
        match about {
            Suspect::Misprint(mark, advice, steps) if !is_replaced(steps) => {
                let shown = match *mark {
                    "e+" => "a number like 1e+06",
                    "%!" => "%!(…)",
                    "map[" => "map[…]",
                    mark => mark,
                };
                let message = format!("the Go template prints {shown}, because {advice}");
                remarks.push(Remark::new(RemarkKind::Misprint, write.origin(steps, None, scope), pointer, message));
            }
            Suspect::ChangedShape(clause) if !is_replaced(&[]) => {
                remarks.push(Remark::new(
                    RemarkKind::ChangedShape,
                    write.operation.origin("path"),
                    pointer,
                    clause.clone(),
                ));
            }
            Suspect::Overwritten(old) => remarks.extend(dropped(write, old, &patched.document, scope, work)),
            Suspect::Misprint(..) | Suspect::ChangedShape(_) => {}
        }
    }
    remarks
}

/// Of a patched template, Cluster API takes `spec.template.spec` alone.
fn discarded(write: &Write) -> Option<Remark> {
    let body = ["spec", "template", "spec"];
    let is_outside = write.path.iter().zip(body).any(|(step, key)| step.key() != Some(key));
    let message = if path::strip_keys(&write.path, "spec.template.metadata").is_some() {
        "up to v1.13, Cluster API discards changes to a template's metadata; set it in the class or the Cluster"
    } else if is_outside {
        "Cluster API discards changes outside /spec/template/spec; begin the path with that"
    } else if write.effect == Effect::Remove && write.path.len() <= body.len() {
        "without /spec/template/spec, Cluster API uses the template as it was before any patch; remove single fields"
    } else {
        return None;
    };
    Some(Remark::new(RemarkKind::Undone, write.operation.origin("path"), &write.operation.pointer, message.into()))
}

/// A remark if a patch gave one of a control plane's fields a value that Cluster API now puts back.
pub(crate) fn of_kept_field(field: &str, patched: Option<&Value>, kept: &Value, writes: &[Write]) -> Option<Remark> {
    // A patch that replaces a parent, and leaves the field out, did not mean to change it.
    patched.filter(|patched| !is_within(patched, kept))?;
    let path = FieldPath::of("spec.template").keys(field);
    let below = || writes.iter().rposition(|write| write.path.starts_with(&path));
    let write = writes.get(below().or_else(|| last_write(writes, path.clone()).0)?)?;
    let message =
        format!("Cluster API puts the control plane's {field} back after patching; set it in the Cluster or the class");
    Some(Remark::new(RemarkKind::Undone, write.operation.origin("path"), field, message))
}

/// Whether `whole` says all that `part` says.
fn is_within(part: &Value, whole: &Value) -> bool {
    match part {
        Value::Object(members) => {
            members.iter().all(|(key, member)| is_within(member, whole.get(key).unwrap_or(&Value::Null)))
        }
        _ => part == whole,
    }
}

fn dropped(write: &Write, old: &Value, document: &Value, scope: &Scope, work: &mut Work) -> Option<Remark> {
    // `replace` says that its author knew of the old value, so only files and commands are missed after one.
    let misses_fields = matches!(write.operation.action, Action::Add(_));
    let new = write.path.find(document).unwrap_or(&Value::Null);
    let lost = first_loss(write.path.last()?.key()?, old, new, misses_fields, work)?;
    let message = match lost {
        Loss::Items(list, 1) => {
            format!("this overwrites {list}, so 1 earlier entry is lost; append with a path that ends in /-")
        }
        Loss::Items(list, count) => {
            format!("this overwrites {list}, so {count} earlier entries are lost; append with a path that ends in /-")
        }
        Loss::Field(key) => {
            format!(
                "this overwrites a whole mapping, so its field {} is lost; patch single fields, or use replace",
                quote(key)
            )
        }
    };
    let value = write.origin(&[], None, scope);
    let mut origin = write.operation.origin("path");
    origin.related.extend(value.variable.is_some().then_some(value.place));
    Some(Remark::new(RemarkKind::DroppedContent, origin, &write.operation.pointer, message))
}

enum Loss<'v> {
    /// The name of one of [`CONTENT_LISTS`], and how many of its items are gone.
    Items(&'static str, usize),
    Field(&'v str),
}

fn first_loss<'v>(key: &str, old: &'v Value, new: &Value, misses_fields: bool, work: &mut Work) -> Option<Loss<'v>> {
    match old {
        Value::Array(items) => {
            let (list, id) = CONTENT_LISTS.into_iter().find(|(list, _)| *list == key)?;
            let remaining = new.as_array().map_or(&[][..], Vec::as_slice);
            work.spend(items.len().saturating_mul(remaining.len())).ok()?;
            let is_same = |a: &Value, b: &Value| id.map_or_else(|| a == b, |id| a.get(id) == b.get(id));
            let lost = items
                .iter()
                .filter(|item| !json::is_empty(item) && !remaining.iter().any(|other| is_same(item, other)));
            Some(lost.count()).filter(|count| *count > 0).map(|count| Loss::Items(list, count))
        }
        Value::Object(members) => {
            // A mapping with none of the old keys is another choice, such as an image by filter instead of by name.
            let misses_fields = misses_fields && members.keys().any(|key| new.get(key).is_some());
            members.iter().find_map(|(key, member)| {
                let is_lost =
                    misses_fields && new.get(key).is_none() && json::any_text(member, &|text| !text.is_empty());
                let inner = first_loss(key, member, new.get(key).unwrap_or(&Value::Null), misses_fields, work);
                inner.or(is_lost.then_some(Loss::Field(key)))
            })
        }
        _ => None,
    }
}
