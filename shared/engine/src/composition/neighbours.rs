//! Look-ups among rendered objects.

use std::collections::BTreeMap;

use capi_model::{Kind, Object, Path, budget};

/// What reading one user of an object takes of the budget. Groups of workers with one name are all users of each other's
/// templates.
const USER_PRICE: u64 = 40_000;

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
            neighbours.positions.insert((name, object.kind.name), position);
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
        users.get(&(name, kind.name)).filter(|users| budget::pay(users.len(), USER_PRICE)).cloned().unwrap_or_default()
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
