//! The documents that each built object was made of: its definition, and then the patches in their order.
//!
//! kustomize does not tell which patch wrote a field. So this follows the kustomizations just far enough to know each
//! object's names and patches. The values always come from kustomize, so a wrong guess only moves a finding.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use capi_yaml::{Entry, Node, Value};

use super::RESOURCES;
use super::graft::{graft, likeness};
use super::kustomization::{Body, Kustomization, Patch};
use crate::input::sections::Section;
use crate::input::{Source, relevance, tree};

const MAX_DEPTH: usize = 64;

/// An object on its way through the kustomizations.
struct Written {
    kind: String,
    namespace: String,
    /// Its name now is the last. A patch may use any of them.
    names: Vec<String>,
    layers: Vec<Rc<Node>>,
}

/// The layers of one overlay's objects. Their places are in one text: the output, and then each file.
#[derive(Default)]
pub(super) struct Layers {
    text: String,
    sections: Vec<Section>,
    /// Where each file's text starts, by its name.
    starts: HashMap<String, usize>,
    by_kind: HashMap<String, Vec<Written>>,
}

impl Layers {
    pub(super) fn of(overlay: &Kustomization, output: &Source) -> Self {
        let section = Section { bytes: 0..output.text.len(), name: output.name.clone(), is_generated: true };
        let mut layers = Self { text: output.text.to_string(), sections: vec![section], ..Self::default() };
        for object in layers.follow(overlay, Vec::new(), 0) {
            layers.by_kind.entry(object.kind.clone()).or_default().push(object);
        }
        layers
    }

    /// A built object, with the places at which its values were written.
    pub(super) fn place(&self, built: &Rc<Node>) -> Rc<Node> {
        let of_kind = self.by_kind.get(built.text("kind")).map_or(&[][..], Vec::as_slice);
        let named: Vec<_> = of_kind.iter().filter(|object| object.name() == metadata(built, "name")).collect();
        // A patch or a replacement may have renamed it.
        let candidates = if named.is_empty() { of_kind.iter().collect() } else { named };
        let best = candidates.into_iter().max_by_key(|object| {
            let likeness: usize = object.layers.iter().map(|layer| likeness(built, layer)).sum();
            (object.namespace == metadata(built, "namespace"), likeness)
        });
        best.map_or_else(|| Rc::clone(built), |object| graft(built, &object.layers))
    }

    pub(super) fn into_source(self) -> Source {
        let name = self.sections.first().map(|output| output.name.clone()).unwrap_or_default();
        Source::new(name, self.text, self.sections)
    }

    /// A component gets the `objects` that its parent has so far.
    fn follow(&mut self, kustomization: &Kustomization, mut objects: Vec<Written>, depth: usize) -> Vec<Written> {
        let inner = |path: &Path| Kustomization::in_folder(path).filter(|_| depth < MAX_DEPTH);
        for (_, path) in kustomization.paths(RESOURCES) {
            match inner(&path) {
                Some(base) => objects.extend(self.follow(&base, Vec::new(), depth + 1)),
                None => objects.extend(self.definitions(&path)),
            }
        }
        for component in kustomization.paths(&["components"]).filter_map(|(_, path)| inner(&path)) {
            objects = self.follow(&component, objects, depth + 1);
        }
        let setting = |key| kustomization.root.text(key);
        for object in &mut objects {
            object.names.push([setting("namePrefix"), object.name(), setting("nameSuffix")].concat());
            if !setting("namespace").is_empty() {
                object.namespace = setting("namespace").into();
            }
        }
        for patch in if objects.is_empty() { Vec::new() } else { kustomization.patches() } {
            for document in self.patch_documents(kustomization, &patch) {
                let target = patch.entry.get("target");
                let (kind, name) = match target {
                    Some(target) => (target.text("kind"), target.text("name")),
                    None => (document.text("kind"), metadata(&document, "name")),
                };
                let layers: Vec<_> = match &document.value {
                    Value::List(operations) => operations.iter().filter_map(|operation| as_tree(operation)).collect(),
                    _ => vec![Rc::clone(&document)],
                };
                for object in &mut objects {
                    if may_match(kind, &object.kind) && object.names.iter().any(|own| may_match(name, own)) {
                        object.layers.extend(layers.iter().cloned());
                    }
                }
            }
        }
        objects
    }

    fn definitions(&mut self, path: &Path) -> Vec<Written> {
        let source = path.is_file().then(|| Source::read(path).ok()).flatten();
        let documents = source.filter(|source| relevance::mentions(&source.text)).map(|source| self.documents(&source));
        let objects = documents.into_iter().flatten().flat_map(|document| match document.get("items") {
            Some(items) => items.items().to_vec(),
            None => vec![document],
        });
        let written = |node: Rc<Node>| Written {
            kind: node.text("kind").into(),
            namespace: metadata(&node, "namespace").into(),
            names: vec![metadata(&node, "name").into()],
            layers: vec![node],
        };
        objects.filter(|object| relevance::is_cluster_api(object.text("apiVersion"))).map(written).collect()
    }

    fn patch_documents(&mut self, kustomization: &Kustomization, patch: &Patch) -> Vec<Rc<Node>> {
        let string = match &patch.body {
            Body::Inline(string) => string,
            Body::File(path) if path.is_file() => {
                return Source::read(path).map(|source| self.documents(&source)).unwrap_or_default();
            }
            Body::File(_) => return Vec::new(),
        };
        let start = self.start_of(&kustomization.source);
        let written = kustomization.source.text.get(string.span.clone()).unwrap_or_default();
        // The lines of a literal block are YAML as they stand. In other strings, the patch's own lines are lost.
        let block = written.split_once('\n').filter(|(header, _)| header.starts_with('|'));
        let block = block.filter(|(_, lines)| !lines.lines().any(|line| line.trim() == "---"));
        if let Some((header, root)) = block.and_then(|(header, lines)| Some((header, tree::parse(lines)?))) {
            return vec![tree::shifted(&root, start + string.span.start + header.len() + 1)];
        }
        let text = string.scalar().map_or("", |scalar| scalar.text());
        let (source, at) = (Source::new(String::new(), text.into(), Vec::new()), start + string.span.start);
        source.documents().flatten().map(|root| tree::moved(&root, &|_| at..start + string.span.end)).collect()
    }

    fn documents(&mut self, source: &Source) -> Vec<Rc<Node>> {
        let start = self.start_of(source);
        source.manifests().into_iter().flatten().map(|document| tree::shifted(&document.root, start)).collect()
    }

    fn start_of(&mut self, source: &Source) -> usize {
        *self.starts.entry(source.name.clone()).or_insert_with(|| {
            // The file before may lack its last line break.
            self.text.push('\n');
            let start = self.text.len();
            self.text += &source.text;
            self.sections.push(Section {
                bytes: start..self.text.len(),
                name: source.name.clone(),
                is_generated: false,
            });
            start
        })
    }
}

impl Written {
    fn name(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }
}

fn metadata<'n>(object: &'n Node, key: &str) -> &'n str {
    object.get("metadata").map_or("", |metadata| metadata.text(key))
}

/// A target's fields are regular expressions. Any that is more than a name is taken to match.
fn may_match(pattern: &str, text: &str) -> bool {
    pattern.is_empty() || pattern == text || (pattern.contains(['*', '+', '|', '[', '(', '^']) && !text.is_empty())
}

/// An operation of a JSON patch, as a document that holds only its value. Each list on the way has one item.
fn as_tree(operation: &Node) -> Option<Rc<Node>> {
    let Entry { key, value } = operation.entries().iter().find(|entry| entry.name() == "value")?;
    let steps = operation.text("path").strip_prefix('/').filter(|_| operation.text("op") != "test")?.rsplit('/');
    Some(steps.take(MAX_DEPTH).fold(Rc::clone(value), |value, step| {
        let parent = if step == "-" || step.parse::<usize>().is_ok() {
            Value::List([value].into())
        } else {
            let key = tree::string(&step.replace("~1", "/").replace("~0", "~"), key.span.clone());
            Value::Map([Entry { key, value }].into())
        };
        tree::node(parent, key.span.clone())
    }))
}
