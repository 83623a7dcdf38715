//! The objects of one revision, and how they are found.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::OnceLock;

use capi_model::quote;
use capi_packed::Packed;

use crate::field::Field;
use crate::graph::Graph;
use crate::groups::Groups;
pub(crate) use crate::index::By;
use crate::index::Index;
use crate::kinds::{self, CORE};
use crate::label_index::LabelIndex;
use crate::rules::SURVEYORS;
use crate::schemas::Schemas;
use crate::survey::Survey;
use crate::unknown::{is_unknown, variables};
use crate::{environments, is_judged};

/// A search for a likely slip looks at this many objects on each side, so that its cost does not grow with the set.
pub(crate) const NEARBY: usize = 32;

/// An object as it is handed to a [`Set`].
pub struct Input<'a> {
    /// The object, or its [outline](crate::outline).
    pub node: Packed,
    /// Its file.
    pub file: &'a Path,
    /// Whether a kustomization sets its namespace.
    pub gets_namespace: bool,
    /// Whether a kustomization may change its name, its labels or other fields.
    pub may_be_patched: bool,
}

/// The objects of one revision. Several threads may judge them at once.
pub struct Set {
    members: Vec<Member>,
    index: Index,
    /// For each kind, the distinct variables in its objects' names.
    name_variables: HashMap<String, BTreeSet<String>>,
    pub(crate) schemas: Schemas,
    pub(crate) graph: OnceLock<Graph>,
    pub(crate) groups: OnceLock<Groups>,
    pub(crate) cluster_labels: OnceLock<LabelIndex>,
    /// What each of the surveyors has found.
    pub(crate) surveys: [OnceLock<Survey>; SURVEYORS.len()],
}

pub(crate) struct Member {
    pub(crate) node: Packed,
    pub(crate) position: usize,
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) kind: String,
    pub(crate) name: String,
    /// Empty for a kind without namespaces, and `default` where it is absent or a variable.
    pub(crate) namespace: String,
    /// Whether the namespace is a variable, or may be replaced.
    pub(crate) is_namespace_open: bool,
    pub(crate) may_be_patched: bool,
    pub(crate) is_judged: bool,
    /// Objects with the same number are in the same file.
    pub(crate) file: usize,
    pub(crate) folder: usize,
    pub(crate) environment: usize,
}

/// An object in its set. This is the view that every rule gets.
#[derive(Clone, Copy)]
pub(crate) struct Manifest<'a> {
    pub(crate) set: &'a Set,
    member: &'a Member,
}

impl Set {
    /// `crds` are the CustomResourceDefinitions that the user named. They win over those among the inputs.
    pub fn new<'i>(inputs: impl IntoIterator<Item = Input<'i>>, crds: &[Packed]) -> Self {
        let (mut members, mut places, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for (position, input) in inputs.into_iter().enumerate() {
            let path = input.file.strip_prefix(".").unwrap_or(input.file);
            let [file, folder] = [Some(path), path.parent()].map(|path| {
                let next = numbers.len();
                *numbers.entry(path).or_insert(next)
            });
            let member = members.push_mut(Member { position, file, folder, ..Member::read(input) });
            places.push((path, (member.is_judged && !member.name.is_empty()).then(|| member.identity().key())));
        }
        members.iter_mut().zip(environments::number(&places)).for_each(|(member, number)| member.environment = number);
        drop(places);

        let (index, mut name_variables) = (Index::new(&members), HashMap::<_, BTreeSet<_>>::new());
        for member in members.iter().filter(|member| !member.name.is_empty()) {
            name_variables.entry(member.kind.clone()).or_default().insert(variables(&member.name));
        }
        let schemas = Schemas::new(crds, members.iter().map(|member| &member.node));
        let (graph, groups, cluster_labels, surveys) = Default::default();
        Self { members, index, name_variables, schemas, graph, groups, cluster_labels, surveys }
    }

    /// Works out what concerns all objects. Otherwise the first judgement does that, and other threads wait for it.
    pub fn prepare(&self) {
        self.graph();
        SURVEYORS.iter().for_each(|surveyor| _ = surveyor.survey(self));
    }

    pub(crate) fn count(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn manifest(&self, position: usize) -> Manifest<'_> {
        Manifest { set: self, member: &self.members[position] }
    }

    /// The objects that the rules judge.
    pub(crate) fn judged(&self) -> impl Iterator<Item = Manifest<'_>> {
        self.members.iter().filter(|member| member.is_judged).map(|member| Manifest { set: self, member })
    }

    /// The positions of the objects that `by` finds, in every environment.
    pub(crate) fn all(&self, by: By<'_>) -> &[usize] {
        self.index.find(&self.members, by)
    }

    /// Whether variables could make an object of this kind have this name, though none is written so.
    pub(crate) fn may_come_to_have(&self, kind: &str, name: &str) -> bool {
        let own = variables(name);
        self.name_variables.get(kind).is_some_and(|known| known.iter().any(|variables| *variables != own))
    }
}

impl Member {
    fn read(Input { node, gets_namespace, may_be_patched, .. }: Input<'_>) -> Self {
        let root = node.root();
        let (api_version, kind) = (root.text("apiVersion"), root.text("kind"));
        let (group, version) = match api_version.split_once('/') {
            Some(parts) => parts,
            None if api_version.contains('.') => (api_version, ""),
            None => ("", api_version),
        };
        let metadata = |key| root.get("metadata").map_or("", |metadata| metadata.text(key));
        Self {
            group: group.into(),
            version: version.into(),
            kind: kind.into(),
            name: metadata("name").into(),
            namespace: namespace_for(kind, metadata("namespace")).into(),
            is_namespace_open: gets_namespace || may_be_patched || is_unknown(metadata("namespace")),
            may_be_patched,
            is_judged: is_judged(api_version, kind),
            position: 0,
            file: 0,
            folder: 0,
            environment: 0,
            node: node.clone(),
        }
    }

    pub(crate) fn identity(&self) -> By<'_> {
        By::Identity([&self.group, &self.kind, &self.namespace, &self.name])
    }

    /// Whether it is one of these kinds of the group `cluster.x-k8s.io`.
    pub(crate) fn is_core(&self, kinds: &[&str]) -> bool {
        self.group == CORE && kinds.contains(&&*self.kind)
    }

    pub(crate) fn is(&self, group: &str, kind: &str) -> bool {
        self.kind == kind && self.group == group
    }
}

/// The namespace under which the set files an object of this kind.
pub(crate) fn namespace_for<'a>(kind: &str, written: &'a str) -> &'a str {
    match written {
        _ if kinds::is_cluster_scoped(kind) => "",
        _ if written.is_empty() || is_unknown(written) => "default",
        _ => written,
    }
}

impl<'a> Manifest<'a> {
    pub(crate) fn member(self) -> &'a Member {
        self.member
    }

    /// The field at a dotted path from the object's root.
    pub(crate) fn at(self, dotted: &'a str) -> Field<'a> {
        Field::root(self.member.node.root()).at(dotted)
    }

    /// Whether it was read from an API server.
    pub(crate) fn is_stored(self) -> bool {
        self.at("metadata.resourceVersion").exists()
    }

    /// Whether it has an owner, as what a controller made or adopted does.
    pub(crate) fn has_owner(self) -> bool {
        self.at("metadata.ownerReferences").exists()
    }

    /// The positions of the objects that `by` finds in this one's environment.
    pub(crate) fn alongside(self, by: By<'_>) -> &'a [usize] {
        let all = self.set.all(by);
        let end_of = |number| all.partition_point(|position| self.set.members[*position].environment < number);
        &all[end_of(self.environment)..end_of(self.environment + 1)]
    }

    /// The objects that `by` finds in this one's environment, up to [`NEARBY`] on each side of it.
    pub(crate) fn nearby(self, by: By<'_>) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let all = self.alongside(by);
        let middle = all.partition_point(|position| *position < self.position);
        let nearest = all[middle.saturating_sub(NEARBY)..].iter().take(2 * NEARBY);
        nearest.map(move |position| self.set.manifest(*position))
    }
}

impl Deref for Manifest<'_> {
    type Target = Member;

    fn deref(&self) -> &Member {
        self.member
    }
}

/// Such as `MachineDeployment "workers"`.
impl fmt::Display for Manifest<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", kind_name(&self.kind), quote(&self.name))
    }
}

/// A kind as a message shows it. It comes from the input, so it is quoted unless it is a plain word.
pub(crate) fn kind_name(kind: &str) -> String {
    let is_plain = kind.len() < 64 && kind.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_plain { kind.into() } else { quote(kind).to_string() }
}
