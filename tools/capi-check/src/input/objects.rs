//! The objects in one file.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use capi_catalog::split_api_version;
use capi_model::Kind;
use capi_yaml::{Document, Entry, Node, Value, describe_false_space, is_false_space};

use super::files::Candidate;
use super::header::Header;
use super::kustomize::Alteration;
use super::skipped::Reason;
use super::template::{self, Signs};
use super::{Error, Source, Variables, folder_name, relevance, tree};
use crate::notice::Notice;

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

/// An object of a kind that the model knows.
pub(crate) struct Found {
    pub(crate) kind: Kind,
    pub(crate) node: Rc<Node>,
    pub(crate) file: Rc<File>,
}

/// What one file holds.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) objects: Vec<Found>,
    /// The objects of kinds that the model lacks.
    pub(crate) others: Vec<(Rc<Node>, Rc<File>)>,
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
}

pub(super) fn read(file: &Rc<File>, variables: &Variables) -> Contents {
    match template::ytt_directive(&file.source.text) {
        Some((offset, cause)) => Contents::failed(file.source.error_at(offset, cause)),
        None => collect(file, file.source.manifests(), variables),
    }
}

/// The objects in documents whose places are in this file's text.
pub(super) fn collect(file: &Rc<File>, documents: Vec<Result<Document, Error>>, variables: &Variables) -> Contents {
    let mut collector = Collector { file, variables, contents: Contents::default(), has_manifests: OnceCell::new() };
    for document in documents {
        if let Err(error) = document.and_then(|document| collector.add_document(&document)) {
            // One error says all there is to say about a template.
            if template::is_cause(&error.message) {
                return Contents::failed(error);
            }
            collector.contents.errors.push(error);
        }
    }
    collector.contents
}

/// Gathers the objects of one file. Its methods fail only if the file is a template, whose objects are not judged.
struct Collector<'a> {
    file: &'a Rc<File>,
    variables: &'a Variables,
    contents: Contents,
    has_manifests: OnceCell<bool>,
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
        let has_manifests = || ["apiVersion", "x-k8s.io"].iter().any(|word| self.file.source.text.contains(word));
        let fault = header.fault(|| *self.has_manifests.get_or_init(has_manifests));
        if let Some((offset, message)) = &fault {
            self.contents.has_faulty_known_kind |= header.names_known_kind();
            self.fail(*offset, message);
        }
        match header.items() {
            Some(items) => items.items().iter().try_for_each(|item| self.add(&with_type_of_list(item, node))),
            None if fault.is_none() && header.is_complete() => self.add_object(node),
            None => Ok(()),
        }
    }

    fn add_object(&mut self, node: &Rc<Node>) -> Result<(), Error> {
        self.contents.object_count += 1;
        let (source, file) = (&self.file.source, Rc::clone(self.file));
        // SOPS keeps its own data there, and removes it when it decrypts.
        let (node, retyped) = self.variables.fill(&tree::without(node, "sops"), &source.text);
        let kind = Kind::find_any(split_api_version(node.text("apiVersion")).0, node.text("kind"));
        if kind.is_some() || relevance::is_cluster_api(node.text("apiVersion")) {
            if let Some((offset, cause)) = Signs::in_object(|| Signs::of(&source.text), &node) {
                return Err(source.error_at(offset, cause));
            }
            self.contents.has_patch_directive |= !file.is_overlay && has_patch_directive(&node);
            self.contents.notices.extend(retyped.into_iter().map(|offset| Notice::retyped_variable(source, offset)));
        }
        let Some(kind) = kind else {
            self.contents.others.push((node, file));
            return Ok(());
        };
        match (!source.is_ascii).then(|| false_indent(&node, &source.text)).flatten() {
            Some((offset, character)) => self.fail(offset, &describe_false_space(character)),
            None => self.contents.objects.push(Found { kind, node, file }),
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

/// The API server leaves the header out of the items of a typed list, such as a `MachineList`. kubectl fills it in.
fn with_type_of_list(item: &Rc<Node>, list: &Node) -> Rc<Node> {
    let kind = list.text("kind").strip_suffix("List").unwrap_or_default();
    let header = [("apiVersion", list.text("apiVersion")), ("kind", kind)];
    let is_inherited = header.iter().all(|(key, value)| !value.is_empty() && item.text(key).is_empty());
    let Some(first) = item.entries().first().filter(|_| is_inherited) else { return Rc::clone(item) };
    // They are written nowhere, so they take the place of the item's first key.
    let node = |text: &str| tree::string(text, first.key.span.clone());
    let own = item.entries().iter().filter(|entry| header.iter().all(|(key, _)| entry.name() != *key)).cloned();
    let entries = header.iter().map(|(key, value)| Entry { key: node(key), value: node(value) }).chain(own);
    Rc::new(Node { value: Value::Map(entries.collect()), span: item.span.clone(), is_anchored: item.is_anchored })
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
