//! Reading other objects.

use std::cell::{Cell, RefCell};

use capi_model::{Kind, Object, Path, Referent, quote};
use elsa::FrozenBTreeMap;

use crate::{Findings, Gap, Operation, Policy, builtin};

/// A request for one object.
#[derive(Debug, Clone, Copy)]
pub struct Query<'a> {
    /// The kind.
    pub kind: Kind,
    /// The API version, without the group.
    pub version: &'a str,
    /// The name.
    pub name: &'a str,
    /// The namespace.
    pub namespace: &'a str,
    /// The dotted paths to bring, beside `metadata`.
    pub masks: &'a [String],
    /// Whether an answer that is a few seconds old would mislead.
    pub uncached: bool,
    /// Whether no reference names the object, and it is only a guess that it uses the one that is being judged.
    pub is_guess: bool,
}

/// Why a [`Query`] brought no object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LookupError {
    /// There is no such object.
    NotFound,
    /// The kind is not served, or not granted, in this API version.
    Unavailable,
    /// Anything else, such as RBAC or the network.
    Failed,
}

impl LookupError {
    /// Classifies Kubewarden's error, which is only text. What is not recognised is a failure, never an absence.
    pub fn from_host_text(text: &str, query: &Query<'_>) -> Self {
        let not_found = format!("Cannot find {}/{}/{} named '", query.kind.group(), query.version, query.kind);
        let unavailable =
            ["Cannot find resource ", "error finding resource ", "has not been granted access to Kubernetes "];
        if text.contains(&not_found) {
            Self::NotFound
        } else if unavailable.iter().any(|phrase| text.contains(phrase)) {
            Self::Unavailable
        } else {
            Self::Failed
        }
    }
}

/// Where look-ups are answered: an API server, or a set of manifests.
pub trait ObjectSource {
    /// The object's JSON.
    fn get(&self, query: &Query<'_>) -> Result<String, LookupError>;

    /// The kind and name of each object in the namespace that references this one. `None` if the source cannot tell,
    /// as an API server cannot without a list; the engine then guesses by name.
    fn users(&self, _kind: Kind, _name: &str) -> Option<Vec<(Kind, String)>> {
        None
    }

    /// Whether the source knows that a provider is in use.
    fn has_provider(&self, _provider: &str) -> bool {
        false
    }
}

/// What came of following a reference.
#[derive(Debug, Clone, Copy)]
pub enum Lookup<'a> {
    /// The referent.
    Found(&'a Object<'a>),
    /// It does not exist, at least not yet.
    Absent,
    /// It could not be read. The engine warns of that.
    Failed,
    /// Nobody asked: look-ups are off, or the policy does not read this kind.
    Skipped,
}

/// One object to fetch.
pub(crate) struct Wanted<'a> {
    pub(crate) referent: Referent,
    pub(crate) preferred_version: Option<&'a str>,
    /// Whether the object may well not exist, and its kind may not be installed.
    pub(crate) is_guess: bool,
    /// Where to show a failure.
    pub(crate) cause: Path,
}

type Answer = Result<Object<'static>, LookupError>;

/// The look-ups for one revision of an object, and so the neighbours that were read. None is made twice.
pub(crate) struct Lookups<'a> {
    policy: &'a Policy,
    pub(crate) source: &'a dyn ObjectSource,
    pub(crate) namespace: &'a str,
    /// Keyed by name, kind and group.
    answers: FrozenBTreeMap<(String, &'static str, &'static str), Box<Answer>>,
    read_count: Cell<usize>,
    failures: RefCell<Vec<(Path, String)>>,
    pub(crate) gaps: RefCell<Vec<Gap>>,
}

impl<'a> Lookups<'a> {
    pub(crate) fn new(policy: &'a Policy, source: &'a dyn ObjectSource, namespace: &'a str) -> Self {
        Self {
            policy,
            source,
            namespace,
            answers: FrozenBTreeMap::new(),
            read_count: Cell::new(0),
            failures: RefCell::default(),
            gaps: RefCell::default(),
        }
    }

    pub(crate) fn get(&self, wanted: Wanted<'_>) -> Lookup<'_> {
        let Wanted { referent: Referent { kind, name, .. }, is_guess, .. } = &wanted;
        let (key, is_guess) = ((name.clone(), kind.name, kind.group()), *is_guess);
        let answer = match self.answers.get(&key) {
            Some(answer) => answer,
            None => match self.fetch(wanted) {
                Some(answer) => self.answers.insert(key, Box::new(answer)),
                None => return Lookup::Skipped,
            },
        };
        self.read_count.set(self.read_count.get() + 1);
        match answer {
            Ok(object) => Lookup::Found(object),
            Err(LookupError::NotFound) => Lookup::Absent,
            Err(LookupError::Unavailable) if is_guess => Lookup::Absent,
            Err(_) => Lookup::Failed,
        }
    }

    /// How many times a rule has asked for a neighbour so far.
    pub(crate) fn read_count(&self) -> usize {
        self.read_count.get()
    }

    pub(crate) fn failure_count(&self) -> usize {
        self.failures.borrow().len()
    }

    /// One warning stands for all failures, which nearly always have one cause.
    pub(crate) fn find_failures(&self, findings: &mut Findings) {
        if let Some((path, message)) = self.failures.borrow().first() {
            findings.start(&builtin::LOOKUP_FAILED);
            findings.add(path, message.clone());
        }
    }

    fn fetch(&self, Wanted { referent, preferred_version, is_guess, cause }: Wanted<'_>) -> Option<Answer> {
        let (kind, name) = (referent.kind, referent.name.clone());
        let masks = self.policy.masks(kind);
        if masks.is_empty() {
            return None;
        }
        // A teardown deletes a Cluster and its parts within the host's five seconds of caching.
        let uncached = self.policy.operations == [Operation::Delete];
        let preferred = kind.versions().iter().filter(|version| Some(**version) == preferred_version);
        let others = kind.versions().iter().filter(|version| Some(**version) != preferred_version);
        let result = preferred
            .chain(others)
            .map(|version| {
                self.source.get(&Query {
                    kind,
                    version,
                    name: &name,
                    namespace: self.namespace,
                    masks: &masks,
                    uncached,
                    is_guess,
                })
            })
            .find(|result| !matches!(result, Err(LookupError::Unavailable)))
            .unwrap_or(Err(LookupError::Unavailable))
            .and_then(|json| Object::looked_up(referent, &json).ok_or(LookupError::Failed));
        let remedy = match result {
            Err(LookupError::NotFound) if !is_guess => {
                self.gaps.borrow_mut().push(Gap::Referent);
                None
            }
            Err(LookupError::Unavailable) if !is_guess => Some("install its CRD and grant it in contextAwareResources"),
            Err(LookupError::Failed) => Some("check that the PolicyServer may get it"),
            _ => None,
        };
        if let Some(remedy) = remedy {
            let message = format!("could not read {kind} {}, so some checks did not run; {remedy}", quote(&name));
            self.failures.borrow_mut().push((cause, message));
        }
        Some(result)
    }
}
