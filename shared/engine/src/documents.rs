//! Whole objects that a policy reads as JSON, in any namespace, to render something from them.
//!
//! The host answers from caches, so an object may be some seconds old. Before a request is denied, [`Documents::refresh`]
//! reads again, uncached, all that the denial may rest on.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use capi_model::{Kind, RawObject, budget, contains, is_same_text};
use serde_json::Value;

use crate::lookup::LOOKUP_PRICE;
use crate::{ListQuery, LookupError, ObjectSource, Policy, Query, Source};

/// Where an object of any kind is.
#[derive(Debug, Clone, Copy)]
pub struct Address<'a> {
    /// The group and the version.
    pub api_version: &'a str,
    /// The kind's name.
    pub kind: &'a str,
    /// The namespace.
    pub namespace: &'a str,
    /// The name.
    pub name: &'a str,
}

/// What came of reading a whole object.
#[derive(Debug, Clone)]
pub enum Read {
    /// Its JSON.
    Found(Rc<str>),
    /// It does not exist, at least not yet.
    Absent,
    /// It could not be read, or was not asked for. The engine warns of a failure.
    Unread,
}

/// Keeps what was worked out from a source's objects, for as long as those stay the same.
#[derive(Default)]
pub struct Memo(RefCell<BTreeMap<String, Rc<dyn Any>>>);

impl Memo {
    /// The value under this key, which is made if there is none.
    pub fn get_or_make<T: Any>(&self, key: String, make: impl FnOnce() -> T) -> Rc<T> {
        let known = self.0.borrow().get(&key).cloned();
        known.and_then(|known| known.downcast().ok()).unwrap_or_else(|| {
            let made = Rc::new(make());
            self.0.borrow_mut().insert(key, made.clone());
            made
        })
    }
}

type Answer = Result<Rc<str>, LookupError>;

/// A name, a namespace, a kind's name and its group, and an API version.
type Key = (String, String, &'static str, &'static str, &'static str);

struct Listed {
    kind: Kind,
    version: &'static str,
    items: Vec<Rc<str>>,
    /// The namespaces and names of the items that were read again.
    refreshed: Vec<(String, String)>,
}

/// The whole objects that were read for one request. None is read twice from the cache.
#[derive(Default)]
pub(crate) struct Documents {
    fetched: RefCell<BTreeMap<Key, (Kind, Answer)>>,
    listed: RefCell<Option<Result<Listed, LookupError>>>,
    is_fresh: Cell<bool>,
    pub(crate) memo: Memo,
}

/// The source, and the policy whose masks say what to bring.
pub(crate) type Reader<'a> = (&'a dyn ObjectSource, &'a Policy);

fn fetch(
    (source, policy): Reader<'_>,
    kind: Kind,
    version: &str,
    [namespace, name]: [&str; 2],
    uncached: bool,
) -> Answer {
    if !budget::pay(1, LOOKUP_PRICE) {
        return Err(LookupError::Failed);
    }
    let query = Query { kind, version, name, namespace, masks: &policy.masks(kind), uncached, is_guess: false };
    source.get(&query).map(Rc::from)
}

impl Documents {
    pub(crate) fn get(
        &self,
        reader: Reader<'_>,
        kind: Kind,
        version: &'static str,
        [namespace, name]: [&str; 2],
    ) -> Answer {
        let key = (name.into(), namespace.into(), kind.name, kind.group(), version);
        let read = || (kind, fetch(reader, kind, version, [namespace, name], self.is_fresh.get()));
        self.fetched.borrow_mut().entry(key).or_insert_with(read).1.clone()
    }

    /// Every object of a kind, in the first of these versions that is served.
    pub(crate) fn list(
        &self,
        (source, policy): Reader<'_>,
        kind: Kind,
        mut versions: impl Iterator<Item = &'static str>,
    ) -> Result<Vec<Rc<str>>, LookupError> {
        let mut listed = self.listed.borrow_mut();
        let listed = listed.get_or_insert_with(|| {
            let masks = policy.masks(kind);
            let served = versions.find_map(|version| match source.list(&ListQuery { kind, version, masks: &masks }) {
                Err(LookupError::Unavailable) => None,
                answer => Some(answer.map(|items| (version, items))),
            });
            let (version, items) = served.unwrap_or(Err(LookupError::Unavailable))?;
            Ok(Listed { kind, version, items: items.into_iter().map(Rc::from).collect(), refreshed: Vec::new() })
        });
        listed.as_ref().map(|listed| listed.items.clone()).map_err(|error| *error)
    }

    /// Reads again, uncached, every object that was fetched, and the listed ones among `sources`. Says whether any has
    /// changed.
    pub(crate) fn refresh<'s>(&self, reader: Reader<'_>, sources: impl Iterator<Item = &'s Source>) -> bool {
        let mut has_changed = false;
        if !self.is_fresh.replace(true) {
            // The host does not cache errors.
            let mut fetched = self.fetched.borrow_mut();
            for ((name, namespace, .., version), (kind, known)) in
                fetched.iter_mut().filter(|(_, known)| known.1.is_ok())
            {
                let answer = fetch(reader, *kind, version, [namespace, name], true);
                has_changed |= !says_the_same(known, &answer);
                *known = answer;
            }
        }
        if let Some(Ok(listed)) = &mut *self.listed.borrow_mut() {
            let kind = listed.kind;
            for source in sources.filter(|source| source.kind == kind.name && source.group == kind.group()) {
                has_changed |= listed.refresh(reader, source);
            }
        }
        if has_changed {
            self.memo.0.borrow_mut().clear();
        }
        has_changed
    }
}

impl Listed {
    fn refresh(&mut self, reader: Reader<'_>, Source { namespace, name, .. }: &Source) -> bool {
        let key = (namespace.clone(), name.clone());
        if self.refreshed.contains(&key) {
            return false;
        }
        self.refreshed.push(key);
        let is_named = |item: &Rc<str>| {
            contains(item, name) && RawObject::parse(item).is_some_and(|raw| raw.is_named(namespace, name))
        };
        let Some(position) = self.items.iter().position(is_named) else { return false };
        let answer = fetch(reader, self.kind, self.version, [namespace, name], true);
        let has_changed = !says_the_same(&Ok(self.items.remove(position)), &answer);
        // An object that cannot be read again is no ground for a denial.
        if let Ok(item) = answer {
            self.items.insert(position, item);
        }
        has_changed
    }
}

/// Whether two answers differ at most in what no rendering reads, such as `resourceVersion`.
fn says_the_same(old: &Answer, new: &Answer) -> bool {
    let essentials = |json: &str| {
        let mut object: Value = budget::pay_for_value(json).then(|| serde_json::from_str(json).ok())??;
        // A list leaves this annotation out.
        let annotations = object.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut);
        annotations.map(|annotations| annotations.remove("kubectl.kubernetes.io/last-applied-configuration"));
        let parts = ["/spec", "/status", "/metadata/labels", "/metadata/annotations", "/metadata/deletionTimestamp"];
        let is_filled = |part: &Value| part.as_object().is_none_or(|members| !members.is_empty());
        Some(parts.map(|pointer| object.pointer_mut(pointer).map(Value::take).filter(is_filled)))
    };
    matches!((old, new), (Ok(old), Ok(new)) if is_same_text(old, new) || essentials(old).is_some_and(|old| Some(old) == essentials(new)))
}
