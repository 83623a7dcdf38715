//! Look-ups, answered from the set.

use capi_engine::{LookupError, ObjectSource, Query};
use capi_model::{Kind, Path};

use crate::revision::{Index, Object};

/// A revision as one object sees it.
pub(super) struct Neighbours<'i, 'a> {
    index: &'i Index<'a>,
    pub(super) object: &'a Object,
}

impl<'i, 'a> Neighbours<'i, 'a> {
    pub(super) fn new(index: &'i Index<'a>, object: &'a Object) -> Self {
        Self { index, object }
    }

    /// The object that a finding's path is in.
    pub(super) fn holder(&self, path: &Path) -> &'a Object {
        path.referent().and_then(|referent| self.find(referent.kind, &referent.name)).unwrap_or(self.object)
    }

    fn find(&self, kind: Kind, name: &str) -> Option<&'a Object> {
        self.index.find((kind.group(), kind.name, self.object.namespace(), name), &self.object.file)
    }
}

impl ObjectSource for Neighbours<'_, '_> {
    fn get(&self, query: &Query<'_>) -> Result<String, LookupError> {
        // A namesake in another overlay uses that overlay's definition, not this one.
        let would_find_this = |user: &&Object| {
            self.index.find(self.object.identity(), &user.file).is_some_and(|found| std::ptr::eq(found, self.object))
        };
        let found = self.find(query.kind, query.name).filter(|found| !query.is_guess || would_find_this(found));
        // An API version that the model does not know cannot be read.
        let found = found.filter(|found| !found.kind.is_built_in() || found.kind.versions().contains(&found.version()));
        found.map(|object| object.json.clone()).ok_or(LookupError::NotFound)
    }
}
