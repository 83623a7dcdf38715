//! Reading other objects.

use std::any::Any;
use std::cell::{Cell, RefCell};

use capi_model::{Kind, Object, Path, Referent, budget, contains, quote};
use elsa::FrozenBTreeMap;

use crate::composition::Neighbours;
use crate::documents::{Documents, Reader};
use crate::{Address, Findings, Gap, Memo, Operation, Policy, builtin, masks};

/// What it takes of the budget to ask for an object, most of it for the host's time. Parsing is paid for apart.
pub(crate) const LOOKUP_PRICE: u64 = 300_000;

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

/// A request for every object of a kind, in all namespaces.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ListQuery<'a> {
    /// The kind.
    pub kind: Kind,
    /// The API version, without the group.
    pub version: &'a str,
    /// The dotted paths to bring, beside `metadata`. The host keeps a watch for each distinct query, so they are fixed.
    pub masks: &'a [String],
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
        let not_found =
            ["Cannot find ", query.kind.group(), "/", query.version, "/", query.kind.name, " named '"].concat();
        if contains(text, &not_found) { Self::NotFound } else { Self::from_host_text_of_list(text) }
    }

    /// The same for the error of a list.
    pub fn from_host_text_of_list(text: &str) -> Self {
        let unavailable =
            ["Cannot find resource ", "error finding resource ", "has not been granted access to Kubernetes "];
        if unavailable.iter().any(|phrase| contains(text, phrase)) { Self::Unavailable } else { Self::Failed }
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

    /// The JSON of every object of a kind. Only admission asks for this.
    fn list(&self, _query: &ListQuery<'_>) -> Result<Vec<String>, LookupError> {
        Err(LookupError::Unavailable)
    }

    /// The whole JSON of a manifest of any kind, in whatever API version it is written.
    fn get_any(&self, _address: &Address<'_>) -> Result<String, LookupError> {
        Err(LookupError::Unavailable)
    }

    /// The names of the manifests of a kind in a namespace, from which a misspelt one can be suggested.
    fn names(&self, _kind: Kind, _namespace: &str) -> Vec<String> {
        Vec::new()
    }

    /// Where policies may keep what they work out from this source's objects, from one judgement to the next.
    fn memo(&self) -> Option<&Memo> {
        None
    }

    /// Every manifest, in a form of the caller's own, and the position of the one that is being judged.
    fn whole_set(&self) -> Option<(&dyn Any, usize)> {
        None
    }

    /// The [table of masks](Policy::mask_table) of the policy that is judging, if the source has it ready.
    fn mask_table(&self) -> Option<&str> {
        None
    }

    /// Whether a ClusterClass may patch this template before it is used. `None` if the source knows of no class that
    /// uses it; the engine then goes by the template's kind and owners.
    fn may_be_patched(&self, _kind: Kind, _name: &str) -> Option<bool> {
        None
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
    pub(crate) policy: &'a Policy,
    pub(crate) source: &'a dyn ObjectSource,
    pub(crate) namespace: &'a str,
    /// Keyed by name, kind and group.
    answers: FrozenBTreeMap<(String, &'static str, &'static str), Box<Answer>>,
    read_count: Cell<usize>,
    failures: RefCell<Vec<(Path, String)>>,
    pub(crate) gaps: RefCell<Vec<Gap>>,
    /// The objects that answer in place of the source, for an object that is itself rendered.
    pub(crate) rendered: Option<&'a Neighbours<'a>>,
    pub(crate) documents: Documents,
    /// How the names begin of the parts that could not be rendered.
    pub(crate) unknown_parts: RefCell<Vec<String>>,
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
            rendered: None,
            documents: Documents::default(),
            unknown_parts: RefCell::default(),
        }
    }

    /// The look-ups of an object that was rendered from the one whose look-ups are `outer`.
    pub(crate) fn among(policy: &'a Policy, outer: &Lookups<'a>, neighbours: &'a Neighbours<'a>) -> Self {
        Self { rendered: Some(neighbours), ..Self::new(policy, outer.source, outer.namespace) }
    }

    pub(crate) fn reader(&self) -> Reader<'a> {
        (self.source, self.policy)
    }

    pub(crate) fn users(&self, kind: Kind, name: &str) -> Option<Vec<(Kind, String)>> {
        self.rendered.map_or_else(|| self.source.users(kind, name), |neighbours| Some(neighbours.users(kind, name)))
    }

    pub(crate) fn count_read(&self) {
        self.read_count.set(self.read_count.get() + 1);
    }

    /// `what` could not be read. `permission` completes "may".
    pub(crate) fn record_failure(&self, cause: Path, what: &str, error: LookupError, permission: &str) {
        let remedy = match error {
            LookupError::Unavailable => "install its CRD and grant it in contextAwareResources".into(),
            _ => format!("check that the PolicyServer may {permission}"),
        };
        self.failures
            .borrow_mut()
            .push((cause, format!("could not read {what}, so some checks did not run; {remedy}")));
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
        self.count_read();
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
        let masks =
            self.source.mask_table().map_or_else(|| self.policy.masks(kind), |table| masks::in_table(table, kind));
        if masks.is_empty() || !budget::pay(1, LOOKUP_PRICE) {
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
        match result {
            Ok(_) => {}
            Err(LookupError::NotFound | LookupError::Unavailable) if is_guess => {}
            Err(LookupError::NotFound) => self.gaps.borrow_mut().push(Gap::Referent),
            Err(error) => self.record_failure(cause, &format!("{kind} {}", quote(&name)), error, "get it"),
        }
        Some(result)
    }
}
