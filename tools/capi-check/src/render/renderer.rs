//! Rendering the Clusters of one revision.

use std::cell::RefCell;
use std::collections::HashMap;

use capi_model::quote;
use capi_topology::{Class, Document, FieldPath, Rendering, Topology};

use crate::classes::{Blueprint, Classes, class_identity, topology};
use crate::index::Index;
use crate::input::Error;
use crate::place::Place;
use crate::revision::{Object, Revision};

const MAX_LOADED: usize = 256;

pub(super) struct Renderer<'a> {
    pub(super) index: Index<'a>,
    classes: Classes<'a>,
}

/// The classes that one thread has loaded with their templates, by the address of their blueprint.
#[derive(Default)]
pub(super) struct Loaded(RefCell<HashMap<usize, Class>>);

impl Loaded {
    fn render(&self, blueprint: &Blueprint<'_>, topology: &Topology) -> Rendering {
        let (mut classes, key) = (self.0.borrow_mut(), std::ptr::from_ref(blueprint).addr());
        if classes.len() >= MAX_LOADED && !classes.contains_key(&key) {
            classes.clear();
        }
        classes.entry(key).or_insert_with(|| blueprint.load()).render(topology)
    }
}

impl<'a> Renderer<'a> {
    pub(super) fn new(revision: &'a Revision) -> Self {
        let index = Index::new(revision);
        Self { classes: Classes::new(revision, &index), index }
    }

    /// The rendering of a Cluster that has a topology, and each of its failures at the line that can mend it.
    pub(super) fn render(&self, cluster: &'a Object, loaded: &Loaded) -> Option<(Rendering, Vec<Error>)> {
        let topology = topology(cluster)?;
        let error = |object, path: &FieldPath, reason: String| {
            let place = Place::in_document(object, path);
            let message = format!("cannot render {}: {reason}", cluster.label());
            Error { file: Some(place.file().into()), line: Some(place.line), column: Some(place.column), message }
        };
        let Some(blueprint) = self.classes.blueprint(cluster) else {
            let (name, namespace) = (quote(&topology.class_name), &topology.class_namespace);
            let reason = if self.index.defines(class_identity(&topology), &cluster.file) {
                format!("several files define its class {name} differently; name only the one that it uses")
            } else {
                format!("its class {name} in namespace {} is not in the input; add that file", quote(namespace))
            };
            return Some((Rendering::default(), vec![error(cluster, &topology.class_path(), reason)]));
        };
        let rendering = loaded.render(blueprint, &topology);
        let errors = rendering.failures.iter().map(|failure| {
            let object = match &failure.origin.place.document {
                Document::Cluster => Some(cluster),
                Document::Class => Some(blueprint.class),
                Document::Template(reference) => blueprint.template(reference),
            };
            error(object.unwrap_or(cluster), &failure.origin.place.path, failure.to_string())
        });
        let errors = errors.collect();
        Some((rendering, errors))
    }
}
