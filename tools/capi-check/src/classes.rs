//! The ClusterClasses of one revision, the Clusters that use them, and their templates.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use capi_engine::Memo;
use capi_model::{Kind, quote};
use capi_topology::{Class, Document, FieldPath, Loaded, Rendering, TemplateRef, Topology};

use crate::index::Index;
use crate::input::{self, Error};
use crate::place::Place;
use crate::revision::{Identity, Object, ObjectId, Revision};

#[derive(Default)]
pub(crate) struct Classes<'a> {
    /// For each Cluster whose class is in the set.
    blueprints: HashMap<ObjectId, Rc<Blueprint<'a>>>,
    /// For each template of a class, whether a patch of any class could touch it.
    is_patchable: HashMap<ObjectId, bool>,
    /// The templates that some Cluster's rendering is made of.
    rendered_templates: HashSet<ObjectId>,
}

/// One definition of a class, with one definition of each template. Environments may combine them differently.
pub(crate) struct Blueprint<'a> {
    class: &'a Object,
    /// Those that are in the set.
    templates: Vec<&'a Object>,
    /// What the policies work out from these objects, once for all Clusters.
    pub(crate) memo: Memo,
    loaded: OnceCell<Class>,
}

impl<'a> Classes<'a> {
    pub(crate) fn new(revision: &'a Revision, index: &Index<'a>) -> Self {
        let mut classes = Self::default();
        let of_kind = |kind| revision.objects.iter().filter(move |object| object.kind == Some(kind));
        let read = of_kind(Kind::CLUSTER_CLASS).map(|class| (class.id, Class::read(class.value(), class.namespace())));
        let read: HashMap<_, _> = read.collect();
        for class in of_kind(Kind::CLUSTER_CLASS) {
            classes.note_patches(&read[&class.id], &find_templates(index, class, &read[&class.id], class));
        }

        let (mut blueprints, mut tried) = (HashMap::new(), HashSet::new());
        for (cluster, topology) in of_kind(Kind::CLUSTER).filter_map(|cluster| Some((cluster, topology(cluster)?))) {
            let Some(class) = index.find(class_identity(&topology), &cluster.file) else { continue };
            let templates = find_templates(index, class, &read[&class.id], cluster);
            let key = Vec::from_iter(templates.iter().chain([&class]).map(|object| object.id));
            let blueprint: &Rc<_> = blueprints.entry(key.clone()).or_insert_with(|| {
                classes.note_patches(&read[&class.id], &templates);
                Rc::new(Blueprint { class, templates, memo: Memo::default(), loaded: OnceCell::new() })
            });
            // Clusters with the same classes of workers are made of the same templates, so one of them tells which.
            if tried.insert((key, worker_classes(cluster))) {
                let rendering = blueprint.loaded().render(&topology);
                let used = rendering.objects.iter().filter_map(|object| blueprint.template(object.template.as_ref()?));
                classes.rendered_templates.extend(used.map(|template| template.id));
            }
            classes.blueprints.insert(cluster.id, Rc::clone(blueprint));
        }
        classes
    }

    pub(crate) fn blueprint(&self, cluster: &Object) -> Option<&Blueprint<'a>> {
        self.blueprints.get(&cluster.id).map(|blueprint| &**blueprint)
    }

    /// `None` if no class uses the template.
    pub(crate) fn is_patchable(&self, template: &Object) -> Option<bool> {
        self.is_patchable.get(&template.id).copied()
    }

    pub(crate) fn is_rendered(&self, template: &Object) -> bool {
        self.rendered_templates.contains(&template.id)
    }

    /// The rendering of a Cluster that has a topology, and each of its failures at the line that can mend it.
    pub(crate) fn render(&self, index: &Index<'a>, cluster: &'a Object) -> Option<(Rendering, Vec<Error>)> {
        let topology = topology(cluster)?;
        let error = |object, path: &FieldPath, reason: String| {
            let place = Place::in_document(object, path);
            let message = format!("cannot render {}: {reason}", cluster.label());
            Error { file: Some(place.file().into()), line: Some(place.line), column: Some(place.column), message }
        };
        let Some(blueprint) = self.blueprint(cluster) else {
            let (name, namespace) = (quote(&topology.class_name), &topology.class_namespace);
            let reason = if index.defines(class_identity(&topology), &cluster.file) {
                format!("several files define its class {name} differently; name only the one that it uses")
            } else {
                format!("its class {name} in namespace {} is not in the input; add that file", quote(namespace))
            };
            return Some((Rendering::default(), vec![error(cluster, &topology.class_path(), reason)]));
        };
        let rendering = blueprint.loaded().render(&topology);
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

    fn note_patches(&mut self, class: &Class, templates: &[&Object]) {
        for reference in class.templates() {
            let identity = template_identity(reference, &class.namespace);
            for template in templates.iter().filter(|template| template.identity() == identity) {
                *self.is_patchable.entry(template.id).or_default() |= class.could_patch(reference);
            }
        }
    }
}

impl<'a> Blueprint<'a> {
    /// The class and its templates.
    pub(crate) fn objects(&self) -> impl Iterator<Item = &'a Object> {
        self.templates.iter().copied().chain([self.class])
    }

    fn template(&self, reference: &TemplateRef) -> Option<&'a Object> {
        let identity = template_identity(reference, self.class.namespace());
        self.templates.iter().copied().find(|template| template.identity() == identity)
    }

    fn loaded(&self) -> &Class {
        self.loaded.get_or_init(|| {
            let mut class = Class::read(self.class.value(), self.class.namespace());
            class.load(|reference| match self.template(reference) {
                Some(template) if template.node.text("apiVersion") == reference.api_version => {
                    Loaded::Found(template.value())
                }
                // Only the API server knows what it converts to.
                Some(_) => Loaded::Unread,
                None => Loaded::Missing,
            });
            class
        })
    }
}

fn topology(object: &Object) -> Option<Topology> {
    object.node.get("spec")?.get("topology").filter(|_| object.kind == Some(Kind::CLUSTER))?;
    Some(Topology::read(object.value(), object.namespace())?.with_unknown_values(input::is_unknown_word))
}

/// A template is looked for near the Cluster, which may bring its own, and where that is not clear, near the class.
fn find_templates<'a>(index: &Index<'a>, class: &Object, read: &Class, cluster: &Object) -> Vec<&'a Object> {
    let identities = read.templates().iter().map(|reference| template_identity(reference, &read.namespace));
    identities
        .filter_map(|identity| index.find(identity, &cluster.file).or_else(|| index.find(identity, &class.file)))
        .collect()
}

fn worker_classes(cluster: &Object) -> BTreeSet<(&str, &str)> {
    let workers = ["spec", "topology", "workers"].iter().try_fold(&*cluster.node, |node, key| node.get(key));
    let lists = workers.into_iter().flat_map(|workers| workers.entries());
    lists.flat_map(|list| list.value.items().iter().map(|entry| (list.name(), entry.text("class")))).collect()
}

fn class_identity(topology: &Topology) -> Identity<'_> {
    (Kind::CLUSTER_CLASS.group(), Kind::CLUSTER_CLASS.name, &topology.class_namespace, &topology.class_name)
}

fn template_identity<'r>(reference: &'r TemplateRef, namespace: &'r str) -> Identity<'r> {
    (reference.group(), &reference.kind, namespace, &reference.name)
}
