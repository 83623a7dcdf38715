//! From the paths on the command line to the objects in each file.

use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use capi_catalog::split_api_version;
use capi_model::Kind;
use capi_yaml::{Node, Value};

use super::{Candidate, Error, Source, candidates, template};

pub(crate) struct File {
    pub(crate) source: Source,
    pub(crate) path: PathBuf,
    /// Its path below the folder that was named; empty for a file that was named itself.
    pub(crate) relative: PathBuf,
    /// The index of the command-line path that named or held it.
    #[allow(dead_code)]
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
    /// Kubernetes objects of any kind.
    pub(crate) object_count: usize,
    pub(crate) errors: Vec<Error>,
}

/// Reads the files under the roots, one at a time. A file that two paths lead to is read once.
pub(crate) fn load(roots: &[PathBuf]) -> impl Iterator<Item = Contents> {
    let mut seen = HashSet::new();
    let files = roots.iter().enumerate().flat_map(|(root, path)| candidates(path).into_iter().map(move |c| (root, c)));
    files
        .filter(move |(_, candidate)| {
            let Ok(Candidate { path, .. }) = candidate else { return true };
            seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()))
        })
        .map(|(root, candidate)| {
            candidate
                .and_then(|candidate| load_file(candidate, root))
                .unwrap_or_else(|error| Contents { errors: vec![error], ..Contents::default() })
        })
}

fn load_file(candidate: Candidate, root: usize) -> Result<Contents, Error> {
    let mut contents = Contents::default();
    let source = candidate.may_hold_manifests().then(|| Source::read(&candidate.path)).transpose()?;
    // Editors' and tools' JSON files often have comments.
    let Some(source) = source.filter(|source| !candidate.has_extension("json") || source.text.contains("apiVersion"))
    else {
        return Ok(contents);
    };
    let file = Rc::new(File { source, path: candidate.path, relative: candidate.relative, root });
    for document in file.source.documents() {
        let mut nodes = Vec::new();
        document.map_or_else(|error| contents.errors.push(error), |document| collect_objects(&document, &mut nodes));
        contents.object_count += nodes.len();
        for node in nodes {
            let Some(kind) = Kind::find(split_api_version(node.text("apiVersion")).0, node.text("kind")) else {
                continue;
            };
            if let Some((offset, cause)) = template::in_object(&node) {
                return Err(file.source.error_at(offset, cause));
            }
            contents.objects.push(Found { kind, node, file: Rc::clone(&file) });
        }
    }
    Ok(contents)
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
