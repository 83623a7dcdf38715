//! One kustomization, and what it names.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use capi_model::Kind;
use capi_yaml::Node;

use crate::input::files::real_path;
use crate::input::{Source, relevance, tree};

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
/// In the order in which kustomize applies them.
const PATCH_LISTS: [&str; 3] = ["patchesStrategicMerge", "patches", "patchesJson6902"];

pub(super) struct Kustomization {
    /// The path of its file.
    pub(super) path: PathBuf,
    pub(super) source: Source,
    pub(super) root: Rc<Node>,
}

pub(super) struct Patch {
    pub(super) body: Body,
    /// The entry that names it, which may have a `target`.
    pub(super) entry: Rc<Node>,
}

pub(super) enum Body {
    File(PathBuf),
    /// A string in the kustomization.
    Inline(Rc<Node>),
}

pub(in crate::input) fn is_kustomization(path: &Path) -> bool {
    FILE_NAMES.iter().any(|name| path.ends_with(name))
}

impl Kustomization {
    /// One that is no valid YAML names nothing, and kustomize says why if it is built.
    pub(super) fn in_folder(folder: &Path) -> Option<Self> {
        let path = FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file())?;
        let source = Source::read(&path).ok()?;
        let root = tree::parse(&source.text).unwrap_or_else(|| tree::string("", 0..0));
        // Flux has a kind of the same name, which is often saved under it.
        (!root.text("apiVersion").contains("fluxcd.io")).then_some(Self { path, source, root })
    }

    pub(super) fn is_component(&self) -> bool {
        self.root.text("kind") == "Component"
    }

    pub(super) fn is_broken(&self) -> bool {
        self.source.documents().any(|document| document.is_err()) && self.root.entries().is_empty()
    }

    pub(super) fn list(&self, key: &str) -> &[Rc<Node>] {
        self.root.get(key).map_or(&[], Node::items)
    }

    /// The entries of some lists, each as it is written and as a path.
    pub(super) fn paths<'a>(&'a self, keys: &'a [&str]) -> impl Iterator<Item = (&'a str, PathBuf)> {
        let entries = keys.iter().flat_map(|key| self.list(key)).filter_map(|item| Some(item.scalar()?.text()));
        entries.filter(|entry| !is_inline(entry)).map(|entry| (entry, self.resolve(entry)))
    }

    /// A path from the working folder, without `..` where that leads to the same place.
    pub(super) fn resolve(&self, entry: &str) -> PathBuf {
        let (joined, mut short) = (self.path.with_file_name("").join(entry), PathBuf::new());
        for component in joined.components().filter(|component| *component != Component::CurDir) {
            if component == Component::ParentDir && short.file_name().is_some() {
                short.pop();
            } else {
                short.push(component);
            }
        }
        let short = if short.as_os_str().is_empty() { ".".into() } else { short };
        if real_path(&short) == real_path(&joined) { short } else { joined }
    }

    pub(super) fn patches(&self) -> Vec<Patch> {
        let entries = PATCH_LISTS.iter().flat_map(|key| self.list(key));
        let own = entries.filter_map(|entry| Some(Patch { body: self.body(entry)?, entry: Rc::clone(entry) }));
        let transformers = self.transformers(0).into_iter().filter(|node| node.text("kind").starts_with("Patch"));
        let of_transformers = transformers.flat_map(|entry| {
            let paths =
                entry.get("paths").map_or(&[][..], Node::items).iter().map(|path| &**path).chain(entry.get("path"));
            let files = paths.filter_map(Node::scalar).map(|path| Body::File(self.resolve(path.text())));
            Vec::from_iter(files.map(|body| Patch { body, entry: Rc::clone(&entry) }))
        });
        own.chain(of_transformers).collect()
    }

    fn body(&self, entry: &Rc<Node>) -> Option<Body> {
        let field = |key| entry.entries().iter().find(|field| field.name() == key).map(|field| &field.value);
        let text = field("path").or_else(|| field("patch")).unwrap_or(entry);
        let written = text.scalar()?.text();
        Some(if is_inline(written) { Body::Inline(Rc::clone(text)) } else { Body::File(self.resolve(written)) })
    }

    /// The configurations of its transformers, which are written in place, in files, or in a folder's kustomization.
    fn transformers(&self, depth: usize) -> Vec<Rc<Node>> {
        let key = if depth == 0 { "transformers" } else { "resources" };
        let entries = self.list(key).iter().filter_map(|entry| Some(entry.scalar()?.text()));
        let read = |entry: &str| {
            let path = self.resolve(entry);
            if is_inline(entry) {
                Vec::from_iter(tree::parse(entry))
            } else if path.is_file() {
                Source::read(&path).map(|source| source.documents().flatten().collect()).unwrap_or_default()
            } else {
                Self::in_folder(&path)
                    .filter(|_| depth < 2)
                    .map(|inner| inner.transformers(depth + 1))
                    .unwrap_or_default()
            }
        };
        entries.flat_map(read).collect()
    }

    /// Whether it holds a patch, or a patch's target, for an object of Cluster API.
    pub(super) fn patches_cluster_api(&self) -> bool {
        self.patches().iter().any(|Patch { body, entry }| {
            let target = |key| entry.get("target").map_or("", |target| target.text(key));
            let is_ours = match target("group") {
                "" => Kind::all().any(|kind| kind.name == target("kind")),
                group => relevance::mentions(group),
            };
            match body {
                Body::Inline(text) => is_ours || text.scalar().is_some_and(|text| relevance::mentions(text.text())),
                // A file that mentions Cluster API is counted itself.
                Body::File(path) => is_ours && !(path.is_file() && relevance::file_mentions(path).unwrap_or(false)),
            }
        })
    }
}

/// Whether an entry is YAML itself, and not a path.
fn is_inline(entry: &str) -> bool {
    entry.trim().contains('\n') || entry.contains(": ") || entry.trim_start().starts_with(['{', '['])
}
