//! One revision of the manifests.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use capi_catalog::split_api_version;
use capi_model::Kind;
use capi_yaml::Node;
use serde_json::Value;

pub(crate) use crate::input::File;
use crate::input::{self, Contents, Error, Found, Reading, Skipped};
use crate::notice::Notice;
use crate::reshape::reshaped;

/// What an API server knows an object by: group, kind, namespace and name.
pub(crate) type Identity<'a> = (&'a str, &'a str, &'a str, &'a str);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Old,
    New,
}

/// Tells one definition from every other, in both revisions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ObjectId {
    pub(crate) side: Side,
    /// Its position in [`Revision::objects`].
    pub(crate) index: usize,
}

/// A Kubernetes object of any kind.
pub(crate) struct Object {
    pub(crate) id: ObjectId,
    /// `None` for a kind that the model lacks.
    pub(crate) kind: Option<Kind>,
    pub(crate) node: Rc<Node>,
    pub(crate) json: String,
    /// A hash of the content, without comments and layout.
    pub(crate) fingerprint: u64,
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
        let (group, kind) = match self.kind {
            Some(kind) => (kind.group(), kind.name),
            None => (split_api_version(self.node.text("apiVersion")).0, self.node.text("kind")),
        };
        (group, kind, self.namespace(), self.name())
    }

    /// Whether a rule or a rendering reads it in full. Of another object, only an outline is kept.
    pub(crate) fn is_read(&self) -> bool {
        is_read(self.kind, &self.node)
    }

    pub(crate) fn value(&self) -> Value {
        // This failed when the object was loaded, if it can fail at all.
        serde_json::to_value(&*self.node).unwrap_or_default()
    }

    /// Whether a variable stands in its name or its namespace, so that it may be any object of its kind.
    pub(crate) fn has_unknown_identity(&self) -> bool {
        input::is_unknown(self.name()) || input::is_unknown(self.namespace())
    }

    /// Gives it other content, in memory. Its fields keep their places in the file.
    pub(crate) fn replace(&mut self, value: &Value) {
        self.set_node(reshaped(&self.node, value));
    }

    pub(crate) fn set_node(&mut self, node: Rc<Node>) {
        self.json = serde_json::to_string(&*node).unwrap_or_default();
        (self.fingerprint, self.node) = (fingerprint(&self.json), node);
    }

    /// Such as `MachinePool/batch`.
    pub(crate) fn label(&self) -> String {
        format!("{}/{}", self.node.text("kind"), self.name())
    }

    fn metadata(&self, key: &str) -> &str {
        self.node.get("metadata").map_or("", |metadata| metadata.text(key))
    }
}

fn is_read(kind: Option<Kind>, node: &Node) -> bool {
    let name = node.text("kind");
    // A ClusterClass may use the templates of any provider.
    kind.is_some() || name.ends_with("Template") || capi_whole_set::is_judged(node.text("apiVersion"), name)
}

#[derive(Default)]
pub(crate) struct Revision {
    /// The paths on the command line.
    pub(crate) roots: Vec<PathBuf>,
    /// In the order in which they were read, so that each file's objects are together.
    pub(crate) objects: Vec<Object>,
    pub(crate) errors: Vec<Error>,
    /// Kubernetes objects of any kind.
    pub(crate) object_count: usize,
    pub(crate) file_count: usize,
    /// Files without Kubernetes objects.
    pub(crate) skipped_file_count: usize,
    pub(crate) skipped: Skipped,
    pub(crate) notices: Vec<Notice>,
    /// The names in the documents that could not be read.
    pub(crate) unread_names: Vec<String>,
}

impl Revision {
    /// The old and the new revision.
    pub(crate) fn load_both(old: &[PathBuf], new: &[PathBuf], reading: &Reading) -> Result<[Self; 2], String> {
        if [old, new].iter().all(|roots| roots.iter().any(|root| root == Path::new(input::STDIN))) {
            return Err("standard input can hold only one of the two revisions; put the other in a file".into());
        }
        Ok([Self::load(old, new, Side::Old, reading), Self::load(new, old, Side::New, reading)])
    }

    /// The CustomResourceDefinitions in some files and folders.
    pub(crate) fn load_crds(roots: &[PathBuf]) -> Result<Vec<Rc<Node>>, String> {
        let mut crds = Vec::new();
        for root in roots {
            let Self { objects, errors, .. } =
                Self::load(std::slice::from_ref(root), &[], Side::New, &Reading::default());
            if let Some(error) = errors.first() {
                return Err(format!("--crds: {error}"));
            }
            let count = crds.len();
            let nodes = objects.into_iter().map(|object| object.node);
            crds.extend(nodes.filter(|node| node.text("kind") == "CustomResourceDefinition"));
            if crds.len() == count {
                return Err(format!("--crds: {} holds no CustomResourceDefinition", root.display()));
            }
        }
        Ok(crds)
    }

    fn load(roots: &[PathBuf], other_roots: &[PathBuf], side: Side, reading: &Reading) -> Self {
        let mut revision = Self { roots: roots.into(), ..Self::default() };
        revision.skipped = input::load(roots, (side, other_roots), reading, &mut |contents| {
            let Contents { objects, others, object_count, mut errors, mut notices, is_other_file, .. } = contents;
            revision.unread_names.extend(contents.unread_names);
            revision.object_count += object_count;
            revision.file_count += usize::from(object_count > 0);
            revision.skipped_file_count += usize::from(is_other_file);
            revision.notices.append(&mut notices);
            revision.errors.append(&mut errors);
            objects.into_iter().for_each(|Found { kind, node, file }| revision.add(Some(kind), node, file, side));
            others.into_iter().for_each(|(node, file)| revision.add(None, node, file, side));
        });
        revision
    }

    fn add(&mut self, kind: Option<Kind>, node: Rc<Node>, file: Rc<File>, side: Side) {
        let node = if is_read(kind, &node) { node } else { capi_whole_set::outline(&node) };
        match serde_json::to_string(&*node) {
            Ok(json) => {
                let id = ObjectId { side, index: self.objects.len() };
                let fingerprint = fingerprint(&json);
                self.objects.push(Object { id, kind, node, json, fingerprint, file });
            }
            Err(error) => self.errors.push(file.source.error_at(node.span.start, &error.to_string())),
        }
    }
}

fn fingerprint(json: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(json)
}
