//! One revision of the manifests, as a set in which objects find each other.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use capi_catalog::split_api_version;
use capi_model::Kind;
use capi_yaml::{Node, Value};

use crate::input::{self, Candidate, Error, Source, template};

/// What pairs an object with its earlier self: group, kind, namespace and name.
pub(crate) type Identity<'a> = (&'static str, &'static str, &'a str, &'a str);

pub(crate) struct File {
    pub(crate) source: Source,
    pub(crate) path: PathBuf,
    pub(crate) relative: PathBuf,
}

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
    pub(crate) fn load(arguments: &[PathBuf]) -> Self {
        let (mut revision, mut seen) = (Self::default(), HashSet::new());
        for candidate in arguments.iter().flat_map(|argument| input::candidates(argument)) {
            let loaded = candidate.and_then(|candidate| {
                let is_repeat = !seen.insert(candidate.path.canonicalize().unwrap_or_else(|_| candidate.path.clone()));
                if is_repeat { Ok(()) } else { revision.load_file(candidate) }
            });
            revision.errors.extend(loaded.err());
        }
        revision
    }

    fn load_file(&mut self, candidate: Candidate) -> Result<(), Error> {
        let source = candidate.may_hold_manifests().then(|| Source::read(&candidate.path)).transpose()?;
        // Editors' and tools' JSON files often have comments.
        let Some(source) =
            source.filter(|source| !candidate.has_extension("json") || source.text.contains("apiVersion"))
        else {
            self.skipped_file_count += 1;
            return Ok(());
        };
        let file = Rc::new(File { source, path: candidate.path, relative: candidate.relative });
        let (mut objects, mut count, mut broken) = (Vec::new(), 0, Vec::new());
        for document in file.source.documents() {
            let mut nodes = Vec::new();
            document.map_or_else(|error| broken.push(error), |document| collect_objects(&document, &mut nodes));
            count += nodes.len();
            for node in nodes {
                let Some(kind) = Kind::find(split_api_version(node.text("apiVersion")).0, node.text("kind")) else {
                    continue;
                };
                if let Some((offset, cause)) = template::in_object(&node) {
                    return Err(file.source.error_at(offset, cause));
                }
                let json = serde_json::to_string(&*node)
                    .map_err(|error| file.source.error_at(node.span.start, &error.to_string()))?;
                objects.push(Object { kind, node, json, file: Rc::clone(&file) });
            }
        }
        self.objects.append(&mut objects);
        self.object_count += count;
        self.file_count += usize::from(count > 0);
        self.skipped_file_count += usize::from(count == 0 && broken.is_empty());
        self.errors.append(&mut broken);
        Ok(())
    }
}

/// A document's object, or the objects in its list.
fn collect_objects(node: &Rc<Node>, found: &mut Vec<Rc<Node>>) {
    let items = match &node.value {
        Value::List(_) => Some(&**node),
        _ => node.get("items").filter(|_| node.text("kind").ends_with("List")),
    };
    match items {
        Some(items) => items.items().iter().for_each(|item| collect_objects(item, found)),
        None if !node.text("apiVersion").is_empty() && !node.text("kind").is_empty() => found.push(Rc::clone(node)),
        None => {}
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
