//! One revision of the manifests, as a set in which objects find each other.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use capi_catalog::split_api_version;
use capi_model::Kind;
use capi_yaml::Node;

pub(crate) use crate::input::File;
use crate::input::{self, Contents, Error, Found};

/// What pairs an object with its earlier self: group, kind, namespace and name.
pub(crate) type Identity<'a> = (&'static str, &'static str, &'a str, &'a str);

/// An object of a kind that the model knows.
pub(crate) struct Object {
    pub(crate) kind: Kind,
    pub(crate) node: Rc<Node>,
    pub(crate) json: String,
    pub(crate) file: Rc<File>,
}

impl Object {
    pub(crate) fn version(&self) -> &str {
        split_api_version(self.node.text("apiVersion")).1
    }

    pub(crate) fn name(&self) -> &str {
        self.metadata("name")
    }

    pub(crate) fn namespace(&self) -> &str {
        Some(self.metadata("namespace")).filter(|namespace| !namespace.is_empty()).unwrap_or("default")
    }

    pub(crate) fn identity(&self) -> Identity<'_> {
        (self.kind.group(), self.kind.name, self.namespace(), self.name())
    }

    fn metadata(&self, key: &str) -> &str {
        self.node.get("metadata").map_or("", |metadata| metadata.text(key))
    }
}

#[derive(Default)]
pub(crate) struct Revision {
    pub(crate) objects: Vec<Object>,
    pub(crate) errors: Vec<Error>,
    /// Kubernetes objects of any kind.
    pub(crate) object_count: usize,
    pub(crate) file_count: usize,
    /// Files without Kubernetes objects.
    pub(crate) skipped_file_count: usize,
}

impl Revision {
    pub(crate) fn load(roots: &[PathBuf]) -> Self {
        let mut revision = Self::default();
        for Contents { objects, object_count, mut errors, .. } in input::load(roots) {
            revision.object_count += object_count;
            revision.file_count += usize::from(object_count > 0);
            revision.skipped_file_count += usize::from(object_count == 0 && errors.is_empty());
            revision.errors.append(&mut errors);
            for Found { kind, node, file } in objects {
                match serde_json::to_string(&*node) {
                    Ok(json) => revision.objects.push(Object { kind, node, json, file }),
                    Err(error) => revision.errors.push(file.source.error_at(node.span.start, &error.to_string())),
                }
            }
        }
        revision
    }
}

/// Finds objects by identity. Of several definitions it takes the one in the same file, else in the same folder, else
/// the nearest.
pub(crate) struct Index<'a> {
    /// Each list is sorted by folder and file, so that the nearest definition is found by bisection.
    definitions: HashMap<Identity<'a>, Vec<&'a Object>>,
    path_of: fn(&File) -> &Path,
}

impl<'a> Index<'a> {
    pub(crate) fn new(revision: &'a Revision, path_of: fn(&File) -> &Path) -> Self {
        let mut definitions = HashMap::<_, Vec<_>>::new();
        // Objects that only have a `generateName` are all different.
        for object in revision.objects.iter().filter(|object| !object.name().is_empty()) {
            definitions.entry(object.identity()).or_default().push(object);
        }
        definitions.values_mut().for_each(|objects| objects.sort_by_key(|object| sort_key(path_of(&object.file))));
        Self { definitions, path_of }
    }

    pub(crate) fn find(&self, identity: Identity<'_>, near: &File) -> Option<&'a Object> {
        let definitions: &HashMap<Identity<'_>, Vec<&'a Object>> = &self.definitions;
        let objects = definitions.get(&identity)?;
        if let [only] = objects.as_slice() {
            return Some(only);
        }
        let near = (self.path_of)(near);
        // Within one file, the last definition is the one that stays applied.
        let after = objects.partition_point(|object| sort_key((self.path_of)(&object.file)) <= sort_key(near));
        let neighbours = objects.iter().skip(after.saturating_sub(1)).take(2).rev();
        neighbours.copied().max_by_key(|object| {
            let path = (self.path_of)(&object.file);
            (path == near, path.parent() == near.parent(), path.iter().zip(near).take_while(|(a, b)| a == b).count())
        })
    }
}

fn sort_key(path: &Path) -> (Option<&Path>, Option<&OsStr>) {
    (path.parent(), path.file_name())
}
