//! Look-ups, answered from the set.

use std::collections::HashMap;

use capi_engine::{LookupError, ObjectSource, Query};
use capi_model::{Kind, Path};

use crate::index::Index;
use crate::pairing::Pairing;
use crate::revision::{Identity, Object};

/// A revision as one object sees it.
pub(super) struct Neighbours<'s, 'a> {
    pub(super) object: &'a Object,
    index: &'s Index<'a>,
    /// The objects that reference it. No two have the same identity.
    users: Vec<&'a Object>,
    /// Those users, and what they reference. A namesake that is nearer to the object must not stand in for one.
    pinned: HashMap<Identity<'a>, &'a Object>,
    /// For a removed object, the old revision and what became of it.
    removed_from: Option<(&'s Index<'a>, &'s Pairing<'a>)>,
    /// The providers that the settings turn on.
    installed_providers: &'s [String],
}

impl<'s, 'a> Neighbours<'s, 'a> {
    /// For an object of the revision that `index` covers. Of several users with one identity, the first counts.
    pub(super) fn new(
        index: &'s Index<'a>,
        object: &'a Object,
        mut users: Vec<&'a Object>,
        installed_providers: &'s [String],
    ) -> Self {
        let mut pinned = HashMap::new();
        users.retain(|user| !pinned.contains_key(&user.identity()) && pinned.insert(user.identity(), *user).is_none());
        for referent in users.iter().flat_map(|user| index.referents(user)) {
            pinned.entry(referent.identity()).or_insert(referent);
        }
        Self { object, index, users, pinned, removed_from: None, installed_providers }
    }

    /// For a removed object: its old neighbours, as they are now. Another environment's namesakes are not among them.
    pub(super) fn of_removed(
        [old, new]: [&'s Index<'a>; 2],
        pairing: &'s Pairing<'a>,
        object: &'a Object,
        installed_providers: &'s [String],
    ) -> Self {
        let mut users: Vec<_> = old.users(object).iter().filter_map(|user| pairing.successor(user)).collect();
        if !old.has_namesakes(object) {
            users.extend(new.users_of_missing(object));
        }
        Self { removed_from: Some((old, pairing)), ..Self::new(new, object, users, installed_providers) }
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
        let Some((old, pairing)) = self.removed_from else { return self.index.find(identity, near) };
        match old.find(identity, near) {
            Some(neighbour) => {
                let namesake = old.find(self.object.identity(), &neighbour.file);
                pairing.successor(neighbour).filter(|_| namesake.is_some_and(|found| found.id == self.object.id))
            }
            None => self.index.find(identity, near).filter(|_| !old.has_namesakes(self.object)),
        }
    }
}

impl ObjectSource for Neighbours<'_, '_> {
    fn get(&self, query: &Query<'_>) -> Result<String, LookupError> {
        let found = self.find((query.kind.group(), query.kind.name, query.namespace, query.name));
        // An API version that the model does not know cannot be read.
        let found = found.filter(|found| !found.kind.is_built_in() || found.kind.versions().contains(&found.version()));
        found.map(|object| object.json.clone()).ok_or(LookupError::NotFound)
    }

    fn users(&self, kind: Kind, name: &str) -> Option<Vec<(Kind, String)>> {
        let users = if kind == self.object.kind && name == self.object.name() {
            &self.users
        } else {
            self.find_local(kind, name).map_or(&[][..], |other| self.index.users(other))
        };
        let reachable = users.iter().filter(|user| self.find(user.identity()).is_some_and(|found| found.id == user.id));
        Some(reachable.map(|user| (user.kind, user.name().to_owned())).collect())
    }

    fn has_provider(&self, provider: &str) -> bool {
        self.installed_providers.iter().any(|name| name == provider) || self.index.has_provider(provider)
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
