//! Applying a class's patches to one copy of a template.

use std::rc::Rc;

use capi_model::quote_id;
use json_patch::jsonptr::PointerBuf;
use json_patch::{AddOperation, PatchOperation, RemoveOperation, ReplaceOperation};
use serde_json::Value;

use crate::evaluate::{Computed, Scope, unknown_value};
use crate::origin::{Effect, Write};
use crate::patch::{Action, Holder, Operation, Source};
use crate::remarks::{self, Suspicion};
use crate::work::{OPERATION_PRICE, Work};
use crate::{Class, Document, Failure, FailureKind, FieldPath, Place, Step, TemplateRef, json};

/// What looking at one selector, or at one operation, counts for in bytes.
const SELECTOR_BYTES: usize = 1;
const OPERATION_BYTES: usize = 32;

/// A copy of a template, and what patches did to it.
pub(crate) struct Patched {
    /// A mapping that has only the template's `spec`.
    pub(crate) document: Value,
    pub(crate) writes: Vec<Write>,
    pub(crate) suspicions: Vec<Suspicion>,
}

/// Patches the templates of one control plane, group of workers or infrastructure cluster.
pub(crate) struct Patcher<'a> {
    class: &'a Class,
    holder: Holder<'a>,
    pub(crate) scope: Rc<Scope>,
    /// For each patch, whether it is enabled, once that is known. Both templates of a holder get the same answer.
    enabled: Vec<Option<bool>>,
}

impl<'a> Patcher<'a> {
    pub(crate) fn new(class: &'a Class, holder: Holder<'a>, scope: Scope) -> Self {
        Self { class, holder, scope: Rc::new(scope), enabled: vec![None; class.patches.len()] }
    }

    /// The patched template, unless something fails. Values do not depend on the template, so after a failure, and
    /// without the template, they are still worked out for the sake of their own failures.
    pub(crate) fn patch(
        &mut self,
        reference: &TemplateRef,
        template: Option<&Value>,
        work: &mut Work,
        failures: &mut Vec<Failure>,
    ) -> Option<Patched> {
        let mut patched = template.map(|template| Patched {
            document: template.get("spec").map(|spec| ("spec", spec.clone())).into_iter().collect(),
            writes: Vec::new(),
            suspicions: Vec::new(),
        });
        let mut fail = |patched: &mut Option<Patched>, failure: Box<Failure>| {
            *patched = None;
            failures.push(*failure);
        };
        for (patch, enabled) in self.class.patches.iter().zip(&mut self.enabled) {
            if patch.is_external || work.spend(SELECTOR_BYTES * (1 + patch.definitions.len())).is_err() {
                return None;
            }
            if !patch.selects(self.holder, reference) {
                continue;
            }
            match enabled.map_or_else(|| self.scope.is_enabled(patch, work), Ok) {
                Ok(is_enabled) => *enabled = Some(is_enabled),
                Err(failure) => fail(&mut patched, failure),
            }
            let selected = patch.definitions.iter().filter(|definition| definition.selects(self.holder, reference));
            for operation in selected.filter(|_| *enabled == Some(true)).flat_map(|definition| &definition.operations) {
                capi_model::budget::pay(1, OPERATION_PRICE);
                work.spend(OPERATION_BYTES + operation.pointer.len()).ok()?;
                let result = compute(operation, &self.scope, work).and_then(|value| match &mut patched {
                    Some(patched) => patched.apply(operation, value, reference, &self.scope, work),
                    None => Ok(()),
                });
                result.unwrap_or_else(|failure| fail(&mut patched, failure));
            }
        }
        patched
    }
}

fn compute(operation: &Operation, scope: &Scope, work: &mut Work) -> Result<Computed, Box<Failure>> {
    let invalid = |field, message| Failure::new(FailureKind::InvalidClass, operation.origin(field), "", message).into();
    match &operation.action {
        _ if !operation.pointer.starts_with("/spec") => Err(invalid("path", "a patch's path must begin with /spec")),
        Action::Add(source) | Action::Replace(source) => scope.compute(operation, source, work),
        Action::Remove => Ok(Computed::default()),
        Action::Invalid => Err(invalid(
            "op",
            "an operation must be remove, or add or replace with one of value, valueFrom.variable and valueFrom.template",
        )),
    }
}

impl Patched {
    fn apply(
        &mut self,
        operation: &Rc<Operation>,
        (value, reads): Computed,
        reference: &TemplateRef,
        scope: &Scope,
        work: &mut Work,
    ) -> Result<(), Box<Failure>> {
        let (path, effect) =
            resolve(&self.document, operation, scope).map_err(|miss| miss.failure(operation, reference))?;
        work.spend_on(&value, path.len()).map_err(|_| Failure::over_limit(operation.origin("path")))?;
        let write = Write { operation: Rc::clone(operation), path, effect, reads };
        if let Some(Source::Template(template)) = operation.source() {
            self.suspicions.extend(remarks::misprint(self.writes.len(), &write, &template.source, &value, scope));
        }
        self.suspicions.extend(remarks::overwrite(self.writes.len(), &write, &self.document, &value, scope));

        let mut pointer = PointerBuf::new();
        for step in write.path.iter() {
            match step {
                Step::Key(key) => pointer.push_back(key.as_str()),
                Step::Index(index) => pointer.push_back(*index),
            }
        }
        let change = match operation.action {
            Action::Add(_) => PatchOperation::Add(AddOperation { path: pointer, value }),
            Action::Replace(_) => PatchOperation::Replace(ReplaceOperation { path: pointer, value }),
            // Cluster API copies `spec` from the patched document only if it is still there.
            Action::Remove | Action::Invalid if write.path.len() == 1 => return Ok(()),
            Action::Remove | Action::Invalid => PatchOperation::Remove(RemoveOperation { path: pointer }),
        };
        json_patch::patch_unsafe(&mut self.document, &[change])
            .map_err(|_| Miss::Unsupported.failure(operation, reference))?;
        self.writes.push(write);
        Ok(())
    }
}

/// Why an operation's path leads nowhere.
enum Miss {
    /// The path up to this many tokens is absent. The part before it is at the given path.
    Absent(usize, FieldPath),
    /// What the path names after this many tokens is of this type, which has no such member.
    WrongParent(usize, FieldPath, &'static str),
    /// An empty token, which Cluster API's library takes for its parent.
    Unsupported,
    /// The path leads into a value that is filled in later.
    Unknown,
}

/// The operation's path as steps in the document, and what the operation does there.
fn resolve(document: &Value, operation: &Operation, scope: &Scope) -> Result<(FieldPath, Effect), Miss> {
    let mut tokens = operation.pointer.split('/').skip(1).peekable();
    let (mut path, mut parent) = (FieldPath::default(), document);
    while let Some(token) = tokens.next() {
        let is_adding = tokens.peek().is_none() && matches!(operation.action, Action::Add(_));
        let step = match parent {
            _ if token.is_empty() && !is_adding => return Err(Miss::Unsupported),
            Value::Object(_) if token.contains('~') => Some(Step::Key(token.replace("~1", "/").replace("~0", "~"))),
            Value::Object(_) => Some(Step::Key(token.into())),
            Value::Array(items) if is_adding && token == "-" => Some(Step::Index(items.len())),
            Value::Array(_) => token.parse::<i64>().ok().and_then(|index| index.try_into().ok()).map(Step::Index),
            _ if scope.is_unknown(parent) => return Err(Miss::Unknown),
            _ => None,
        };
        let Some(step) = step else { return Err(Miss::WrongParent(path.len(), path, json::type_name(parent))) };
        match (&step, parent) {
            (Step::Key(_), _) if is_adding => return Ok((path.join(&[step]), Effect::Set)),
            (Step::Index(index), Value::Array(items)) if is_adding && *index <= items.len() => {
                return Ok((path.join(&[step]), Effect::Insert));
            }
            _ => {}
        }
        let Some(child) = step.below(parent) else { return Err(Miss::Absent(path.len() + 1, path)) };
        parent = child;
        path.0.push(step);
    }
    Ok((path, if matches!(operation.action, Action::Remove) { Effect::Remove } else { Effect::Set }))
}

impl Miss {
    fn failure(self, operation: &Operation, template: &TemplateRef) -> Failure {
        let tokens: Vec<_> = operation.pointer.split('/').collect();
        let prefix = |length: usize| quote_id(&tokens.get(..=length).unwrap_or(&tokens).join("/")).to_string();
        let (path, message) = match self {
            Self::Absent(length, path) => {
                let advice = match operation.action {
                    _ if tokens.get(2) != Some(&"template") => "a path begins with /spec/template/spec",
                    Action::Replace(_) if length + 1 == tokens.len() => "use add, which also overwrites",
                    Action::Remove => "remove only what is there",
                    _ => "put it into the template, or add it first",
                };
                (path, format!("{template} has no {}; {advice}", prefix(length)))
            }
            Self::WrongParent(length, path, found) => (
                path,
                format!("in {template}, {} is {found}, which the path cannot enter; correct the path", prefix(length)),
            ),
            Self::Unknown => return unknown_value(operation.origin("path")),
            Self::Unsupported => {
                let message = "the effect of a path with an empty part cannot be worked out";
                return Failure::new(FailureKind::Unsupported, operation.origin("path"), &operation.pointer, message);
            }
        };
        let origin = operation.origin("path").and(Place { document: Document::Template(template.clone()), path });
        Failure::new(FailureKind::MissingPath, origin, &operation.pointer, message)
    }
}
