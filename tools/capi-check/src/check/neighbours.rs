//! Look-ups, answered from the set.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use capi_catalog::split_api_version;
use capi_engine::{Address, LookupError, Memo, ObjectSource, Query, Source};
use capi_model::{Kind, Path};

use super::cache::Cache;
use super::hidden;
use crate::classes::Classes;
use crate::index::Index;
use crate::input::is_unknown;
use crate::pairing::Pairing;
use crate::revision::{Identity, Object, Revision};

/// A revision, with all that look-ups need to know of it.
pub(super) struct Set<'a> {
    pub(super) index: Index<'a>,
    pub(super) classes: Classes<'a>,
    /// The providers that the settings turn on.
    installed_providers: Vec<String>,
    /// The namespaces of the classes that have a variable in their name.
    with_unknown_class: HashSet<&'a str>,
    /// The namespaces of the classes whose templates or patches may be hidden in a variable.
    with_hidden_patches: HashSet<&'a str>,
}

impl<'a> Set<'a> {
    pub(super) fn new(revision: &'a Revision, installed_providers: &[String]) -> Self {
        let index = Index::new(revision);
        let classes = revision.objects.iter().filter(|object| object.kind == Some(Kind::CLUSTER_CLASS));
        let hiding = classes.clone().filter(|class| hidden::may_patch_unseen(class));
        let with_unknown_class = classes.filter(|class| is_unknown(class.name())).map(Object::namespace).collect();
        Self {
            classes: Classes::new(revision, &index),
            index,
            installed_providers: installed_providers.into(),
            with_unknown_class,
            with_hidden_patches: hiding.map(Object::namespace).collect(),
        }
    }
}

/// A revision as one object sees it.
pub(super) struct Neighbours<'s, 'a> {
    pub(super) object: &'a Object,
    set: &'s Set<'a>,
    /// The objects that reference it. No two have the same identity.
    users: Vec<&'a Object>,
    /// Those users and what they reference, or a Cluster's class and templates. No namesake may stand in for one.
    pinned: HashMap<Identity<'a>, &'a Object>,
    /// For a removed object, the old revision and what became of it.
    removed_from: Option<(&'s Index<'a>, &'s Pairing<'a>)>,
    cache: &'s Cache,
    memo: Option<Rc<Memo>>,
}

impl<'s, 'a> Neighbours<'s, 'a> {
    /// For an object of this set. Of several users with one identity, the first counts.
    pub(super) fn new(set: &'s Set<'a>, object: &'a Object, mut users: Vec<&'a Object>, cache: &'s Cache) -> Self {
        let mut pinned = HashMap::new();
        users.retain(|user| !pinned.contains_key(&user.identity()) && pinned.insert(user.identity(), *user).is_none());
        let referents = users.iter().flat_map(|user| set.index.referents(user)).copied();
        for neighbour in referents.chain(set.classes.blueprint(object).into_iter().flat_map(|class| class.objects())) {
            pinned.entry(neighbour.identity()).or_insert(neighbour);
        }
        let memo = set.classes.blueprint(object).and_then(|blueprint| cache.memo(blueprint));
        Self { object, set, users, pinned, removed_from: None, cache, memo }
    }

    /// For a removed object: its old neighbours, as they are now. Another environment's namesakes are not among them.
    pub(super) fn of_removed(
        old: &'s Index<'a>,
        new: &'s Set<'a>,
        pairing: &'s Pairing<'a>,
        object: &'a Object,
        cache: &'s Cache,
    ) -> Self {
        let mut users: Vec<_> = old.users(object).iter().filter_map(|user| pairing.successor(user)).collect();
        if !old.has_namesakes(object) {
            users.extend(new.index.users_of_missing(object));
        }
        Self { removed_from: Some((old, pairing)), ..Self::new(new, object, users, cache) }
    }

    /// Whether a class beside the object has a variable in its name, and so may be the one that the object names.
    pub(super) fn has_unknown_class(&self) -> bool {
        self.set.with_unknown_class.contains(self.object.namespace())
    }

    /// The class of a Cluster.
    pub(super) fn class(&self) -> Option<&'a Object> {
        self.set.classes.blueprint(self.object)?.objects().last()
    }

    /// The object that a rendered fault comes from.
    pub(super) fn source(&self, Source { group, kind, namespace, name, .. }: &Source) -> &'a Object {
        let identity = (&**group, &**kind, &**namespace, &**name);
        if identity == self.object.identity() { self.object } else { self.find(identity).unwrap_or(self.object) }
    }

    /// The object that a finding's path is in.
    pub(super) fn holder(&self, path: &Path) -> &'a Object {
        path.referent().and_then(|referent| self.find_local(referent.kind, &referent.name)).unwrap_or(self.object)
    }

    fn find_local(&self, kind: Kind, name: &str) -> Option<&'a Object> {
        self.find((kind.group(), kind.name, self.object.namespace(), name))
    }

    fn find(&self, identity: Identity<'_>) -> Option<&'a Object> {
        let pinned: &HashMap<Identity<'_>, &'a Object> = &self.pinned;
        if let Some(found) = pinned.get(&identity) {
            return Some(found);
        }
        let near = &self.object.file;
        let Some((old, pairing)) = self.removed_from else { return self.set.index.find(identity, near) };
        match old.find(identity, near) {
            Some(neighbour) => {
                let namesake = old.find(self.object.identity(), &neighbour.file);
                pairing.successor(neighbour).filter(|_| namesake.is_some_and(|found| found.id == self.object.id))
            }
            None => self.set.index.find(identity, near).filter(|_| !old.has_namesakes(self.object)),
        }
    }
}

impl ObjectSource for Neighbours<'_, '_> {
    fn get(&self, query: &Query<'_>) -> Result<String, LookupError> {
        let found = self.find((query.kind.group(), query.kind.name, query.namespace, query.name));
        let found = found.filter(|found| !hidden::is_wholly_hidden(found));
        // An API version that the model does not know cannot be read.
        let found = found.filter(|found| !query.kind.is_built_in() || query.kind.versions().contains(&found.version()));
        found.map(|object| String::from(&*self.cache.json(object))).ok_or(LookupError::NotFound)
    }

    fn users(&self, kind: Kind, name: &str) -> Option<Vec<(Kind, String)>> {
        let users = if Some(kind) == self.object.kind && name == self.object.name() {
            &self.users
        } else {
            self.find_local(kind, name).map_or(&[][..], |other| self.set.index.users(other))
        };
        let reachable = users.iter().filter(|user| self.find(user.identity()).is_some_and(|found| found.id == user.id));
        Some(reachable.filter_map(|user| Some((user.kind?, user.name().to_owned()))).collect())
    }

    fn has_provider(&self, provider: &str) -> bool {
        self.set.installed_providers.iter().any(|name| name == provider) || self.set.index.has_provider(provider)
    }

    fn get_any(&self, address: &Address<'_>) -> Result<String, LookupError> {
        let identity = (split_api_version(address.api_version).0, address.kind, address.namespace, address.name);
        match self.find(identity) {
            Some(object) => Ok(String::from(&*self.cache.json(object))),
            // It is there, but which of its definitions is meant is unknown.
            None if self.set.index.defines(identity, &self.object.file) => Err(LookupError::Failed),
            None => Err(LookupError::NotFound),
        }
    }

    fn names(&self, kind: Kind, namespace: &str) -> Vec<String> {
        self.set.index.names(kind, namespace, &self.object.file)
    }

    fn memo(&self) -> Option<&Memo> {
        self.memo.as_deref()
    }

    fn may_be_patched(&self, kind: Kind, name: &str) -> Option<bool> {
        let is_judged = Some(kind) == self.object.kind && name == self.object.name();
        let is_patchable_unseen = kind.is_template() && self.set.with_hidden_patches.contains(self.object.namespace());
        // Machines that use the template directly get it as it is.
        (self.set.classes.is_patchable(self.object).max(is_patchable_unseen.then_some(true)))
            .filter(|_| is_judged)
            .map(|is_patchable| is_patchable && self.users.is_empty())
    }
}

/// An object's users, in groups that could each be in one cluster. There is more than one group only where
/// environments share a template and give its users the same names. There is always a first.
pub(super) fn user_groups<'a>(index: &Index<'a>, object: &Object) -> Vec<Vec<&'a Object>> {
    let (mut groups, mut counts) = (vec![Vec::new()], HashMap::new());
    for user in index.users(object) {
        let number = *counts.entry(user.identity()).and_modify(|count| *count += 1).or_insert(0);
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(*user);
    }
    groups
}
