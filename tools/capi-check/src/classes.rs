//! The ClusterClasses of one revision, the Clusters that use them, and their templates.

use std::collections::{BTreeSet, HashMap, HashSet};

use capi_model::Kind;
use capi_topology::{Class, Loaded, TemplateRef, Topology};
use rayon::prelude::*;

use crate::index::Index;
use crate::input;
use crate::revision::{Identity, Object, ObjectId, Revision};

#[derive(Default)]
pub(crate) struct Classes<'a> {
    blueprints: Vec<Blueprint<'a>>,
    /// For each Cluster whose class is in the set, the number of its blueprint.
    numbers: HashMap<ObjectId, usize>,
    /// For each template of a class, whether a patch of any class could touch it.
    is_patchable: HashMap<ObjectId, bool>,
    /// The templates that some Cluster's rendering is made of.
    rendered_templates: HashSet<ObjectId>,
}

/// One definition of a class, with one definition of each template. Environments may combine them differently.
pub(crate) struct Blueprint<'a> {
    /// Tells it from the revision's other blueprints.
    pub(crate) number: usize,
    pub(crate) class: &'a Object,
    /// Those that are in the set.
    templates: Vec<&'a Object>,
    /// Whether a template is in the set, but it is unknown which of its definitions is meant.
    pub(crate) has_unclear_template: bool,
    /// One Cluster for each choice of classes of workers, since those with the same are made of the same templates.
    samples: Vec<&'a Object>,
}

/// The templates that a class names, each with whether one of its patches could touch it.
struct Wanted {
    namespace: String,
    templates: Vec<(TemplateRef, bool)>,
}

impl<'a> Classes<'a> {
    pub(crate) fn new(revision: &'a Revision, index: &Index<'a>) -> Self {
        let mut classes = Self::default();
        let of_kind = |kind| revision.objects.par_iter().filter(move |object| object.kind == Some(kind));
        let wanted: HashMap<_, _> = of_kind(Kind::CLUSTER_CLASS).map(|class| (class.id, Wanted::by(class))).collect();
        for (id, wanted) in &wanted {
            let class = &revision.objects[id.index];
            classes.note_patches(wanted, &wanted.find(index, class, class));
        }

        let uses = of_kind(Kind::CLUSTER).filter_map(|cluster| {
            let class = index.find(class_identity(&topology(cluster)?), &cluster.file)?;
            Some((cluster, class, wanted[&class.id].find(index, class, cluster)))
        });
        let (mut numbers, mut tried) = (HashMap::new(), HashSet::new());
        for (cluster, class, templates) in uses.collect::<Vec<_>>() {
            let key = Vec::from_iter(templates.iter().chain([&class]).map(|object| object.id));
            let number = *numbers.entry(key).or_insert_with(|| {
                let (wanted, number) = (&wanted[&class.id], classes.blueprints.len());
                classes.note_patches(wanted, &templates);
                let defined = wanted.identities().filter(|identity| index.defines(*identity, &cluster.file));
                let has_unclear_template = defined.count() > templates.len();
                classes.blueprints.push(Blueprint {
                    number,
                    class,
                    templates,
                    has_unclear_template,
                    samples: Vec::new(),
                });
                number
            });
            if tried.insert((number, worker_classes(cluster))) {
                classes.blueprints[number].samples.push(cluster);
            }
            classes.numbers.insert(cluster.id, number);
        }
        classes.rendered_templates =
            classes.blueprints.par_iter().flat_map_iter(Blueprint::rendered_templates).collect();
        classes
    }

    pub(crate) fn blueprint(&self, cluster: &Object) -> Option<&Blueprint<'a>> {
        self.numbers.get(&cluster.id).map(|number| &self.blueprints[*number])
    }

    /// `None` if no class uses the template.
    pub(crate) fn is_patchable(&self, template: &Object) -> Option<bool> {
        self.is_patchable.get(&template.id).copied()
    }

    pub(crate) fn is_rendered(&self, template: &Object) -> bool {
        self.rendered_templates.contains(&template.id)
    }

    fn note_patches(&mut self, wanted: &Wanted, templates: &[&Object]) {
        for (identity, (_, could_patch)) in wanted.identities().zip(&wanted.templates) {
            for template in templates.iter().filter(|template| template.identity() == identity) {
                *self.is_patchable.entry(template.id).or_default() |= could_patch;
            }
        }
    }
}

impl Wanted {
    fn by(class: &Object) -> Self {
        let class = Class::read(class.value(), class.namespace());
        let templates = class.templates().iter().map(|template| (template.clone(), class.could_patch(template)));
        Self { templates: templates.collect(), namespace: class.namespace.clone() }
    }

    fn identities(&self) -> impl Iterator<Item = Identity<'_>> {
        self.templates.iter().map(|(reference, _)| template_identity(reference, &self.namespace))
    }

    /// A template is looked for near the Cluster, which may bring its own, and where that is not clear, near the class.
    fn find<'a>(&self, index: &Index<'a>, class: &Object, cluster: &Object) -> Vec<&'a Object> {
        let find = |identity| index.find(identity, &cluster.file).or_else(|| index.find(identity, &class.file));
        self.identities().filter_map(find).collect()
    }
}

impl<'a> Blueprint<'a> {
    /// The class and its templates.
    pub(crate) fn objects(&self) -> impl Iterator<Item = &'a Object> {
        self.templates.iter().copied().chain([self.class])
    }

    pub(crate) fn template(&self, reference: &TemplateRef) -> Option<&'a Object> {
        let identity = template_identity(reference, self.class.namespace());
        self.templates.iter().copied().find(|template| template.identity() == identity)
    }

    pub(crate) fn load(&self) -> Class {
        let mut class = Class::read(self.class.value(), self.class.namespace());
        class.load(|reference| match self.template(reference) {
            Some(template) if template.root().text("apiVersion") == reference.api_version => {
                Loaded::Found(template.value())
            }
            // Only the API server knows what it converts to.
            Some(_) => Loaded::Unread,
            None => Loaded::Missing,
        });
        class
    }

    fn rendered_templates(&self) -> HashSet<ObjectId> {
        let class = self.load();
        let topologies = self.samples.iter().filter_map(|cluster| topology(cluster));
        let objects = topologies.flat_map(|topology| class.render(&topology).objects);
        objects.filter_map(|object| Some(self.template(object.template.as_ref()?)?.id)).collect()
    }
}

pub(crate) fn topology(object: &Object) -> Option<Topology> {
    object.root().get("spec")?.get("topology").filter(|_| object.kind == Some(Kind::CLUSTER))?;
    Some(Topology::read(object.value(), object.namespace())?.with_unknown_values(input::is_unknown_word))
}

fn worker_classes(cluster: &Object) -> BTreeSet<(&str, &str)> {
    let workers = ["spec", "topology", "workers"].iter().try_fold(cluster.root(), |node, key| node.get(key));
    let lists = workers.into_iter().flat_map(|workers| workers.entries());
    lists.flat_map(|list| list.value.items().map(move |entry| (list.name(), entry.text("class")))).collect()
}

pub(crate) fn class_identity(topology: &Topology) -> Identity<'_> {
    (Kind::CLUSTER_CLASS.group(), Kind::CLUSTER_CLASS.name, &topology.class_namespace, &topology.class_name)
}

fn template_identity<'r>(reference: &'r TemplateRef, namespace: &'r str) -> Identity<'r> {
    (reference.group(), &reference.kind, namespace, &reference.name)
}
