//! The objects in one file.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use capi_catalog::split_api_version;
use capi_model::Kind;
use capi_packed::Packed;
use capi_yaml::{Document, Entry, Node, Value, describe_false_space, is_false_space};

use super::files::Candidate;
use super::header::Header;
use super::kustomize::Alteration;
use super::lists::ItemType;
use super::manifests::Manifests;
use super::skipped::Reason;
use super::template::{self, Signs};
use super::{Error, Source, Variables, folder_name, relevance, tree};
use crate::notice::Notice;
use crate::progress;
use crate::revision::is_read;

/// Which overlay an object belongs to, alike in both revisions. All objects outside overlays are one set.
pub(crate) type SetId<'a> = Option<(usize, &'a Path)>;

pub(crate) struct File {
    pub(crate) source: Source,
    /// For what an overlay builds, the path of its kustomization.
    pub(crate) path: PathBuf,
    /// Its path below the folder that was named; empty for a file that was named itself.
    pub(crate) relative: PathBuf,
    /// The index of the command-line path that named or held it.
    pub(crate) root: usize,
    /// Whether this is all that an overlay builds, and so a set of its own.
    pub(crate) is_overlay: bool,
    /// What kustomizations that were not built may do to its objects.
    pub(crate) alteration: Alteration,
}

impl File {
    pub(super) fn new(source: Source, Candidate { path, relative, root }: &Candidate) -> Self {
        Self {
            source,
            path: path.clone(),
            relative: relative.clone(),
            root: *root,
            is_overlay: false,
            alteration: Alteration::default(),
        }
    }

    pub(crate) fn set(&self) -> SetId<'_> {
        self.is_overlay.then_some((self.root, &self.relative))
    }

    /// The folder of the overlay, if this is what one builds.
    pub(crate) fn overlay(&self) -> Option<String> {
        self.path.parent().filter(|_| self.is_overlay).map(folder_name)
    }

    /// Whether the text is that of the file at `path`, and not a program's output.
    pub(crate) fn is_editable(&self) -> bool {
        !self.is_overlay && !super::is_piped(&self.path)
    }
}

/// An object in a file.
pub(crate) struct Found {
    /// `None` for a kind that the model lacks.
    pub(crate) kind: Option<Kind>,
    /// The object, or its outline if nothing reads it in full.
    pub(crate) content: Packed,
    pub(crate) file: Arc<File>,
}

/// What one file holds.
#[derive(Default)]
pub(crate) struct Contents {
    /// The objects of kinds that the model knows.
    pub(crate) objects: Vec<Found>,
    /// The objects of kinds that the model lacks.
    pub(crate) others: Vec<Found>,
    /// Kubernetes objects of any kind.
    pub(crate) object_count: usize,
    pub(crate) errors: Vec<Error>,
    pub(crate) notices: Vec<Notice>,
    /// The names in the documents that could not be read.
    pub(crate) unread_names: Vec<String>,
    /// Whether it is a file without Kubernetes objects.
    pub(crate) is_other_file: bool,
    pub(super) skipped_as: Option<Reason>,
    /// Whether an object has a `$patch`, which only a patch may have.
    pub(super) has_patch_directive: bool,
    /// Whether a faulty header names one of the model's kinds.
    pub(super) has_faulty_known_kind: bool,
}

impl Contents {
    pub(super) fn failed(error: Error) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    pub(super) fn template_error(&self) -> Option<&Error> {
        self.errors.iter().find(|error| template::is_cause(&error.message))
    }

    /// What a file holds, from what its parts hold.
    fn join(mut parts: Vec<Self>) -> Self {
        if let Some(template) = parts.iter().position(|part| part.template_error().is_some()) {
            return parts.swap_remove(template);
        }
        let join = |mut all: Self, mut part: Self| {
            all.objects.append(&mut part.objects);
            all.others.append(&mut part.others);
            all.errors.append(&mut part.errors);
            all.notices.append(&mut part.notices);
            all.object_count += part.object_count;
            all.has_patch_directive |= part.has_patch_directive;
            all.has_faulty_known_kind |= part.has_faulty_known_kind;
            all
        };
        parts.into_iter().reduce(join).unwrap_or_default()
    }
}

pub(super) fn read(file: &Arc<File>, variables: &Variables) -> Contents {
    match template::ytt_directive(&file.source.text) {
        Some((offset, cause)) => Contents::failed(file.source.error_at(offset, cause)),
        None => Contents::join(file.source.map_manifests(|documents| collect(file, documents, variables))),
    }
}

/// The objects in documents whose places are in this file's text.
pub(super) fn collect(file: &Arc<File>, documents: Manifests, variables: &Variables) -> Contents {
    let mut collector = Collector { file, variables, contents: Contents::default() };
    for document in documents {
        if let Err(error) = document.and_then(|document| collector.add_document(&document)) {
            // One error says all there is to say about a template.
            if template::is_cause(&error.message) {
                return Contents::failed(error);
            }
            collector.contents.errors.push(error);
        }
    }
    progress::advance(collector.contents.object_count);
    collector.contents
}

/// Gathers the objects of one file. Its methods fail only if the file is a template, whose objects are not judged.
struct Collector<'a> {
    file: &'a Arc<File>,
    variables: &'a Variables,
    contents: Contents,
}

impl Collector<'_> {
    fn add_document(&mut self, document: &Document) -> Result<(), Error> {
        let earlier_count = self.contents.object_count;
        self.add(&document.root)?;
        if let Some(refusal) = document.refusal.as_ref().filter(|_| self.contents.object_count > earlier_count) {
            self.fail(refusal.offset, &format!("kubectl cannot read this: {}", refusal.problem));
        }
        Ok(())
    }

    /// Adds a document's object, or the objects in its list.
    fn add(&mut self, node: &Rc<Node>) -> Result<(), Error> {
        if let Value::List(items) = &node.value {
            return items.iter().try_for_each(|item| self.add(item));
        }
        let header = Header::of(node);
        let fault = header.fault(|| self.file.source.has_manifests());
        if let Some((offset, message)) = &fault {
            self.contents.has_faulty_known_kind |= header.names_known_kind();
            self.fail(*offset, message);
        }
        match header.items() {
            Some(items) => {
                let item_type = ItemType::of(node);
                items.items().iter().try_for_each(|item| self.add(&item_type.fill_in(item)))
            }
            None if fault.is_none() && header.is_complete() => self.add_object(node),
            None => Ok(()),
        }
    }

    fn add_object(&mut self, node: &Rc<Node>) -> Result<(), Error> {
        self.contents.object_count += 1;
        let (source, file) = (&self.file.source, Arc::clone(self.file));
        // SOPS keeps its own data there, and removes it when it decrypts.
        let (node, retyped) = self.variables.fill(&tree::without(node, "sops"), &source.text);
        let kind = Kind::find_any(split_api_version(node.text("apiVersion")).0, node.text("kind"));
        if kind.is_some() || relevance::is_cluster_api(node.text("apiVersion")) {
            if let Some((offset, cause)) = Signs::in_object(|| source.signs(), &node) {
                return Err(source.error_at(offset, cause));
            }
            self.contents.has_patch_directive |= !file.is_overlay && has_patch_directive(&node);
            self.contents.notices.extend(retyped.into_iter().map(|offset| Notice::retyped_variable(source, offset)));
        }
        let is_read = is_read(kind, node.text("apiVersion"), node.text("kind"));
        let node = if is_read { node } else { capi_whole_set::outline(&node) };
        let found = Found { kind, content: Packed::new(&node, &source.text), file };
        if kind.is_none() {
            self.contents.others.push(found);
            return Ok(());
        }
        match (!source.is_ascii).then(|| false_indent(&node, &source.text)).flatten() {
            Some((offset, character)) => self.fail(offset, &describe_false_space(character)),
            None => self.contents.objects.push(found),
        }
        Ok(())
    }

    fn fail(&mut self, offset: usize, message: &str) {
        self.contents.errors.push(self.file.source.error_at(offset, message));
    }
}

/// Deeper down, a `$patch` may be part of a patch for Talos or kubeadm.
fn has_patch_directive(object: &Node) -> bool {
    [Some(object), object.get("spec")].into_iter().flatten().any(|node| node.get("$patch").is_some())
}

/// A key that is indented with no-break spaces or the like. That is valid YAML, but it puts the key on another level.
fn false_indent(node: &Node, text: &str) -> Option<(usize, char)> {
    let in_entry = |entry: &Entry| {
        let written = text.get(entry.key.span.clone())?;
        let first = written.trim_start_matches('-').chars().next().filter(|first| is_false_space(*first));
        first.map(|first| (entry.key.span.start, first)).or_else(|| false_indent(&entry.value, text))
    };
    node.entries().iter().find_map(in_entry).or_else(|| node.items().iter().find_map(|item| false_indent(item, text)))
}
