//! One revision of the manifests.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use capi_catalog::split_api_version;
use capi_model::Kind;
use capi_packed::{Packed, Tree};
use serde_json::Value;

pub(crate) use crate::input::File;
use crate::input::{self, Contents, Error, Found, Reading, Skipped};
use crate::notice::Notice;
use crate::progress;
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
#[derive(Clone)]
pub(crate) struct Object {
    pub(crate) id: ObjectId,
    /// `None` for a kind that the model lacks.
    pub(crate) kind: Option<Kind>,
    pub(crate) file: Arc<File>,
    content: Packed,
    /// Its name and namespace, which are asked for far more often than anything else.
    names: [Box<str>; 2],
    fingerprint: OnceLock<u64>,
}

impl Object {
    fn new(id: ObjectId, Found { kind, content, file }: Found) -> Self {
        let metadata = content.root().get("metadata");
        let names = ["name", "namespace"].map(|key| metadata.map_or("", |metadata| metadata.text(key)).into());
        Self { id, kind, file, content, names, fingerprint: OnceLock::new() }
    }

    pub(crate) fn content(&self) -> &Packed {
        &self.content
    }

    pub(crate) fn root(&self) -> Tree<'_> {
        self.content.root()
    }

    /// It is written anew each time, since keeping it would take as much memory as the files' text.
    pub(crate) fn json(&self) -> String {
        let mut json = Vec::with_capacity(self.root().span().len().min(1 << 16));
        // Every key is a string, so this cannot fail.
        let _ = serde_json::to_writer(&mut json, &self.root());
        String::from_utf8(json).unwrap_or_default()
    }

    /// A hash of the content, without comments and layout.
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| BuildHasherDefault::<DefaultHasher>::default().hash_one(self.json()))
    }

    pub(crate) fn version(&self) -> &str {
        split_api_version(self.root().text("apiVersion")).1
    }

    pub(crate) fn name(&self) -> &str {
        &self.names[0]
    }

    pub(crate) fn namespace(&self) -> &str {
        Some(&*self.names[1]).filter(|namespace| !namespace.is_empty()).unwrap_or("default")
    }

    pub(crate) fn identity(&self) -> Identity<'_> {
        let (group, kind) = match self.kind {
            Some(kind) => (kind.group(), kind.name),
            None => (split_api_version(self.root().text("apiVersion")).0, self.root().text("kind")),
        };
        (group, kind, self.namespace(), self.name())
    }

    /// Whether a rule or a rendering reads it in full. Of another object, only an outline is kept.
    pub(crate) fn is_read(&self) -> bool {
        is_read(self.kind, self.root().text("apiVersion"), self.root().text("kind"))
    }

    pub(crate) fn value(&self) -> Value {
        serde_json::to_value(self.root()).unwrap_or_default()
    }

    /// Whether a variable stands in its name or its namespace, so that it may be any object of its kind.
    pub(crate) fn has_unknown_identity(&self) -> bool {
        input::is_unknown(self.name()) || input::is_unknown(self.namespace())
    }

    /// Gives it other content, in memory. Its fields keep their places in the file.
    pub(crate) fn replace(&mut self, value: &Value) {
        self.set_content(Packed::new(&reshaped(&self.root().unpack(), value), &self.file.source.text));
    }

    pub(crate) fn set_content(&mut self, content: Packed) {
        *self = Self::new(self.id, Found { kind: self.kind, content, file: Arc::clone(&self.file) });
    }

    /// Such as `MachinePool/batch`.
    pub(crate) fn label(&self) -> String {
        format!("{}/{}", self.root().text("kind"), self.name())
    }
}

/// Whether a rule or a rendering reads objects with this header in full.
pub(crate) fn is_read(kind: Option<Kind>, api_version: &str, kind_name: &str) -> bool {
    // A ClusterClass may use the templates of any provider.
    kind.is_some() || kind_name.ends_with("Template") || capi_whole_set::is_judged(api_version, kind_name)
}

/// A clone shares the objects' content.
#[derive(Clone, Default)]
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
        progress::start_reading();
        Ok([Self::load(old, new, Side::Old, reading), Self::load(new, old, Side::New, reading)])
    }

    /// The CustomResourceDefinitions in some files and folders.
    pub(crate) fn load_crds(roots: &[PathBuf]) -> Result<Vec<Packed>, String> {
        progress::start_reading();
        let mut crds = Vec::new();
        for root in roots {
            let Self { objects, errors, .. } =
                Self::load(std::slice::from_ref(root), &[], Side::New, &Reading::default());
            if let Some(error) = errors.first() {
                return Err(format!("--crds: {error}"));
            }
            let count = crds.len();
            let contents = objects.into_iter().map(|object| object.content);
            crds.extend(contents.filter(|content| content.root().text("kind") == "CustomResourceDefinition"));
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
            for found in objects.into_iter().chain(others) {
                revision.objects.push(Object::new(ObjectId { side, index: revision.objects.len() }, found));
            }
        });
        revision
    }
}
