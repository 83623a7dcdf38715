//! Look-ups among rendered objects.

use std::collections::BTreeMap;

use capi_model::{Kind, Object, Path, budget};

/// What each user of an object after the first takes of the budget. Only an invalid rendering has such users.
const USER_PRICE: u64 = 100_000;

/// The rendered objects of one view, which answer each other's look-ups.
pub(crate) struct Neighbours<'a> {
    objects: &'a [Object<'a>],
    /// Keyed by name and kind.
    positions: BTreeMap<(&'a str, &'static str), usize>,
    /// The kinds and names of each object's users, under the same key.
    users: BTreeMap<(&'a str, &'a str), Vec<(Kind, String)>>,
}

impl<'a> Neighbours<'a> {
    pub(super) fn new(objects: &'a [Object<'a>]) -> Self {
        let mut neighbours = Self { objects, positions: Default::default(), users: Default::default() };
        for (position, object) in objects.iter().enumerate() {
            let name = object.name();
            // Of objects with one name, only the first can be looked up, so only it counts as a user.
            if *neighbours.positions.entry((name, object.kind.name)).or_insert(position) != position {
                continue;
            }
            for reference in capi_model::references(object) {
                neighbours.users.entry((reference.name, reference.kind)).or_default().push((object.kind, name.into()));
            }
        }
        neighbours
    }

    pub(crate) fn get(&self, kind: Kind, name: &str) -> Option<&'a Object<'a>> {
        self.objects.get(self.position(kind, name)?)
    }

    pub(crate) fn users(&self, kind: Kind, name: &str) -> Vec<(Kind, String)> {
        let users: &BTreeMap<(&str, &str), _> = &self.users;
        let is_paid = |users: &&Vec<_>| budget::pay(users.len().saturating_sub(1), USER_PRICE);
        users.get(&(name, kind.name)).filter(is_paid).cloned().unwrap_or_default()
    }

    fn position(&self, kind: Kind, name: &str) -> Option<usize> {
        let positions: &BTreeMap<(&str, &str), _> = &self.positions;
        positions.get(&(name, kind.name)).copied()
    }

    pub(super) fn position_of(&self, path: &Path) -> Option<usize> {
        let (kind, name) = path.origin().other_object()?;
        self.position(kind, name)
    }
}
