//! Handing one object of a set to the engine.

use std::any::Any;
use std::collections::BTreeMap;

use capi_engine::{Context, LookupError, ObjectSource, Query, Settings, Subject, Verdict, offline};
use capi_model::{Kind, RawObject};

use crate::set::Manifest;
use crate::{POLICY, Set};

/// One object of a set.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The set.
    pub set: &'a Set,
    /// Its position among the inputs from which the set was made.
    pub position: usize,
}

/// What an object was in the earlier revision.
#[derive(Clone, Copy)]
pub enum Past<'a> {
    /// It is new.
    Nothing,
    /// It was this object.
    Known(Entry<'a>),
    /// It was one of these, or it is new.
    OneOf(&'a [Entry<'a>]),
}

/// Runs the rules on one object.
pub fn judge(settings: &Settings, new: Entry<'_>, past: Past<'_>) -> Verdict {
    let earlier = match &past {
        Past::Nothing => &[],
        Past::Known(old) => std::slice::from_ref(old),
        Past::OneOf(candidates) => *candidates,
    };
    let (json, texts) = (new.json(!earlier.is_empty()), Vec::from_iter(earlier.iter().map(|old| old.json(true))));
    let earlier: Vec<_> =
        earlier.iter().zip(&texts).filter_map(|(old, json)| Some((old, RawObject::parse(json)?))).collect();
    let earlier: Vec<_> = earlier.iter().map(|(old, raw)| old.manifest(raw)).collect();
    let Some(raw) = RawObject::parse(&json) else { return Verdict::default() };
    match (past, earlier.as_slice()) {
        (Past::Known(_), [old]) => offline::updated(&POLICY, settings, *old, new.manifest(&raw)),
        (Past::OneOf(_), _) => offline::updated_from_one_of(&POLICY, settings, &earlier, new.manifest(&raw)),
        _ => offline::created(&POLICY, settings, new.manifest(&raw)),
    }
}

impl Entry<'_> {
    /// What the engine reads: the metadata, and the `spec` if it has revisions to compare. The rules read the set.
    fn json(self, is_compared: bool) -> String {
        let root = self.set.manifest(self.position).member().node.root();
        let keys = ["metadata"].into_iter().chain(is_compared.then_some("spec"));
        serde_json::to_string(&BTreeMap::from_iter(keys.filter_map(|key| Some((key, root.get(key)?)))))
            .unwrap_or_default()
    }

    fn manifest<'m>(&'m self, raw: &'m RawObject<'m>) -> offline::Manifest<'m> {
        offline::Manifest { kind: Kind::ANY, version: "", namespace: "", raw, revision: self }
    }
}

impl ObjectSource for Entry<'_> {
    fn get(&self, _: &Query<'_>) -> Result<String, LookupError> {
        Err(LookupError::Unavailable)
    }

    fn whole_set(&self) -> Option<(&dyn Any, usize)> {
        Some((self.set, self.position))
    }
}

impl Subject for Manifest<'static> {
    type View<'a> = Manifest<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Manifest<'a>> {
        context.whole_set::<Set>().map(|(set, position)| set.manifest(position))
    }
}
