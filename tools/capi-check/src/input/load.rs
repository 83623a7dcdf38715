//! From the paths on the command line to the objects in each file.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use capi_catalog::split_api_version;
use capi_model::Kind;
use capi_yaml::{Document, Entry, Node, Scalar, Value, describe_false_space, is_false_space};

use super::files::{Candidate, candidates, real_path};
use super::header::Header;
use super::{Error, Source, template};

pub(crate) struct File {
    pub(crate) source: Source,
    pub(crate) path: PathBuf,
    /// Its path below the folder that was named; empty for a file that was named itself.
    pub(crate) relative: PathBuf,
    /// The index of the command-line path that named or held it.
    pub(crate) root: usize,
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
}

/// Reads the files under the roots, one at a time. A file that two paths lead to is read once.
///
/// A path of `left_out` that lies inside a root is no part of it. That is a base which is checked out in the workspace.
pub(crate) fn load(roots: &[PathBuf], left_out: &[PathBuf]) -> impl Iterator<Item = Contents> {
    let real_roots: Vec<_> = roots.iter().map(|root| real_path(root)).collect();
    let left_out: Vec<_> = left_out.iter().map(|path| real_path(path)).collect();
    let mut seen = HashSet::new();
    let files = roots.iter().enumerate().flat_map(|(root, path)| candidates(path).into_iter().map(move |c| (root, c)));
    files
        .filter(move |(root, candidate)| {
            let Ok(Candidate { path, .. }) = candidate else { return true };
            let (path, root) = (real_path(path), &real_roots[*root]);
            let holds_it = |inner: &PathBuf| inner != root && inner.starts_with(root) && path.starts_with(inner);
            !left_out.iter().any(holds_it) && seen.insert(path)
        })
        .map(|(root, candidate)| {
            candidate
                .and_then(|candidate| load_file(candidate, root))
                .unwrap_or_else(|error| Contents { errors: vec![error], ..Contents::default() })
        })
}

fn load_file(candidate: Candidate, root: usize) -> Result<Contents, Error> {
    if !candidate.may_hold_manifests() {
        return Ok(Contents::default());
    }
    let source = Source::read(&candidate.path)?;
    // Editors' and tools' JSON files often have comments. They are read only in case a header is misspelt.
    let is_other_json = candidate.has_extension("json") && !source.text.contains("apiVersion");
    if is_other_json && !source.text.contains("\"metadata\"") {
        return Ok(Contents::default());
    }
    let file = Rc::new(File { source, path: candidate.path, relative: candidate.relative, root });
    let mut collector = Collector { file: &file, contents: Contents::default(), has_manifests: OnceCell::new() };
    for document in file.source.manifests() {
        match document {
            Ok(document) => collector.add_document(&document)?,
            Err(_) if is_other_json => {}
            Err(error) => {
                let is_template = template::is_cause(&error.message);
                collector.contents.errors.push(error);
                // One error says all there is to say about a template.
                if is_template {
                    break;
                }
            }
        }
    }
    Ok(collector.contents)
}

/// Gathers the objects of one file. Its methods fail only if the file is a template, whose objects are not judged.
struct Collector<'a> {
    file: &'a Rc<File>,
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
        let Some(kind) = Kind::find_any(split_api_version(node.text("apiVersion")).0, node.text("kind")) else {
            self.contents.others.push((Rc::clone(node), file));
            return Ok(());
        };
        if let Some((offset, cause)) = template::in_object(node) {
            return Err(source.error_at(offset, cause));
        }
        match (!source.is_ascii).then(|| false_indent(node, &source.text)).flatten() {
            Some((offset, character)) => self.fail(offset, &describe_false_space(character)),
            None => self.contents.objects.push(Found { kind, node: Rc::clone(node), file }),
        }
        Ok(())
    }

    fn fail(&mut self, offset: usize, message: &str) {
        self.contents.errors.push(self.file.source.error_at(offset, message));
    }
}

/// The API server leaves the header out of the items of a typed list, such as a `MachineList`. kubectl fills it in.
fn with_type_of_list(item: &Rc<Node>, list: &Node) -> Rc<Node> {
    let kind = list.text("kind").strip_suffix("List").unwrap_or_default();
    let header = [("apiVersion", list.text("apiVersion")), ("kind", kind)];
    let is_inherited = header.iter().all(|(key, value)| !value.is_empty() && item.text(key).is_empty());
    let Some(first) = item.entries().first().filter(|_| is_inherited) else { return Rc::clone(item) };
    // They are written nowhere, so they take the place of the item's first key.
    let node = |text: &str| {
        let value = Value::Scalar(Scalar::quoted(text.into()));
        Rc::new(Node { value, span: first.key.span.clone(), is_anchored: false })
    };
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
