//! Rendering the Clusters of one revision.

use std::cell::OnceCell;

use capi_model::quote;
use capi_topology::{Class, Document, FieldPath, Rendering};

use crate::classes::{Classes, class_identity, topology};
use crate::index::Index;
use crate::input::Error;
use crate::place::Place;
use crate::revision::{Object, Revision};

pub(super) struct Renderer<'a> {
    classes: Classes<'a>,
    /// By the number of its blueprint, each class with its templates.
    loaded: Vec<OnceCell<Class>>,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(revision: &'a Revision, index: &Index<'a>) -> Self {
        let classes = Classes::new(revision, index);
        Self { loaded: (0..classes.blueprint_count()).map(|_| OnceCell::new()).collect(), classes }
    }

    /// The rendering of a Cluster that has a topology, and each of its failures at the line that can mend it.
    pub(super) fn render(&self, index: &Index<'a>, cluster: &'a Object) -> Option<(Rendering, Vec<Error>)> {
        let topology = topology(cluster)?;
        let error = |object, path: &FieldPath, reason: String| {
            let place = Place::in_document(object, path);
            let message = format!("cannot render {}: {reason}", cluster.label());
            Error { file: Some(place.file().into()), line: Some(place.line), column: Some(place.column), message }
        };
        let Some(blueprint) = self.classes.blueprint(cluster) else {
            let (name, namespace) = (quote(&topology.class_name), &topology.class_namespace);
            let reason = if index.defines(class_identity(&topology), &cluster.file) {
                format!("several files define its class {name} differently; name only the one that it uses")
            } else {
                format!("its class {name} in namespace {} is not in the input; add that file", quote(namespace))
            };
            return Some((Rendering::default(), vec![error(cluster, &topology.class_path(), reason)]));
        };
        let rendering = self.loaded[blueprint.number].get_or_init(|| blueprint.load()).render(&topology);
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
