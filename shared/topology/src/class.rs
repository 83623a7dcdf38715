//! A ClusterClass in either API version, read once.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use capi_model::budget::paid_name;
use capi_model::quote;
use serde_json::Value;

use crate::evaluate::GoTemplate;
use crate::patch::{Holder, Patch};
use crate::variables::Definition;
use crate::{FieldPath, WorkerKind, json};

/// A template that a class refers to. It is in the class's namespace.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TemplateRef {
    /// The group and the version in which the template is read.
    pub api_version: String,
    /// Its kind.
    pub kind: String,
    /// Its name.
    pub name: String,
    /// The first reference to it in the class.
    pub path: FieldPath,
}

impl TemplateRef {
    /// The API group.
    pub fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }
}

impl fmt::Display for TemplateRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.kind.len() <= 63 && self.kind.bytes().all(|byte| byte.is_ascii_alphanumeric());
        write!(formatter, "{} {}", if is_plain { &self.kind } else { "template" }, quote(&self.name))
    }
}

/// What came of looking for a template.
#[derive(Debug, Clone)]
pub enum Loaded {
    /// The template, in the API version that the class names.
    Found(Value),
    /// It does not exist.
    Missing,
    /// It could not be read. The objects that are made of other templates are still rendered.
    Unread,
}

/// A ClusterClass and its templates.
pub struct Class {
    /// Its name.
    pub name: String,
    /// Its namespace, which is that of its templates.
    pub namespace: String,
    pub(crate) infrastructure: Section,
    pub(crate) control_plane: Section,
    pub(crate) workers: BTreeMap<(WorkerKind, String), Section>,
    pub(crate) variables: BTreeMap<String, Rc<Definition>>,
    pub(crate) patches: Vec<Patch>,
    /// Whether it lists its versions or names an extension, so that Cluster API can upgrade in several steps.
    chains_upgrades: bool,
    references: Vec<TemplateRef>,
    /// One for each reference.
    loaded: Vec<Loaded>,
}

/// What a class says of the infrastructure cluster, of the control plane, or of one class of workers.
pub(crate) struct Section {
    pub(crate) json: Value,
    pub(crate) path: FieldPath,
    /// The position of its template among the class's. Of workers, this is the bootstrap template.
    pub(crate) template: Option<usize>,
    /// The same for the infrastructure template of its machines.
    pub(crate) machine_template: Option<usize>,
    pub(crate) naming: Option<(GoTemplate, FieldPath)>,
}

/// The distinct templates, as they are met.
#[derive(Default)]
struct References {
    list: Vec<TemplateRef>,
    positions: BTreeMap<[String; 3], usize>,
}

impl References {
    fn add(&mut self, section: &Value, path: &FieldPath, spellings: &[&str]) -> Option<usize> {
        let (spelling, reference) = json::first(section, spellings)?;
        let key = ["apiVersion", "kind", "name"].map(|key| json::name(reference, key).to_owned());
        if key.iter().all(String::is_empty) {
            return None;
        }
        let [api_version, kind, name] = key.clone();
        Some(*self.positions.entry(key).or_insert_with(|| {
            self.list.push(TemplateRef { api_version, kind, name, path: path.keys(spelling) });
            self.list.len() - 1
        }))
    }

    fn section(&mut self, json: Value, path: FieldPath, own: &[&str], machines: &[&str]) -> Section {
        let (template, machine_template) = (self.add(&json, &path, own), self.add(&json, &path, machines));
        let naming = naming(&json, &path, &["naming.template", "namingStrategy.template"]);
        Section { json, path, template, machine_template, naming }
    }
}

fn naming(json: &Value, path: &FieldPath, spellings: &[&str]) -> Option<(GoTemplate, FieldPath)> {
    let (spelling, source) = json::first(json, spellings)?;
    let source = source.as_str().filter(|source| !source.is_empty())?;
    Some((GoTemplate::for_names(source.into()), path.keys(spelling)))
}

/// In a file, a key with nothing below it is null, and storing the template drops it. These are the keys under which
/// Cluster API has to write.
fn drop_empty_parents(template: &mut Value) {
    for (parent, key) in [
        ("/spec/template/spec/machineTemplate/spec", "deletion"),
        ("/spec/template/spec/machineTemplate", "spec"),
        ("/spec/template/spec", "machineTemplate"),
        ("/spec/template/spec", "rollout"),
        ("/spec/template", "spec"),
    ] {
        if let Some(Value::Object(members)) = template.pointer_mut(parent) {
            members.retain(|name, member| name != key || !member.is_null());
        }
    }
}

impl Class {
    /// Reads a ClusterClass. `namespace` counts if its metadata has none.
    pub fn read(mut class: Value, namespace: &str) -> Self {
        let (mut spec, spec_path) = (json::take(&mut class, "spec"), FieldPath::of("spec"));
        let mut references = References::default();
        let mut section = |key, machines: &[&str]| {
            references.section(json::take(&mut spec, key), spec_path.key(key), &["templateRef", "ref"], machines)
        };
        let mut infrastructure = section("infrastructure", &[]);
        let control_plane =
            section("controlPlane", &["machineInfrastructure.templateRef", "machineInfrastructure.ref"]);
        infrastructure.naming =
            infrastructure.naming.or_else(|| naming(&spec, &spec_path, &["infrastructureNamingStrategy.template"]));

        let mut workers = BTreeMap::new();
        for kind in WorkerKind::ALL {
            for (index, json) in json::take_items(&mut spec, kind.list()).into_iter().enumerate() {
                let name = json::name(&json, "class").to_owned();
                let section = references.section(
                    json,
                    spec_path.keys(kind.list()).index(index),
                    &["bootstrap.templateRef", "template.bootstrap.ref"],
                    &["infrastructure.templateRef", "template.infrastructure.ref"],
                );
                workers.entry((kind, name)).or_insert(section);
            }
        }

        let variables = json::take_items(&mut spec, "variables").into_iter().enumerate().map(Definition::read);
        Self {
            name: json::name(&class, "metadata.name").into(),
            namespace: paid_name(json::filled(&class, "metadata.namespace").unwrap_or(namespace)).into(),
            infrastructure,
            control_plane,
            workers,
            variables: variables.map(|definition| (definition.name.clone(), Rc::new(definition))).collect(),
            patches: json::take_items(&mut spec, "patches").into_iter().enumerate().map(Patch::read).collect(),
            chains_upgrades: !json::items(&spec, "kubernetesVersions").is_empty()
                || json::filled(&spec, "upgrade.external.generateUpgradePlanExtension").is_some(),
            loaded: vec![Loaded::Unread; references.list.len()],
            references: references.list,
        }
    }

    /// The distinct templates that the class refers to.
    pub fn templates(&self) -> &[TemplateRef] {
        &self.references
    }

    /// Gives the class its templates.
    pub fn load(&mut self, load: impl FnMut(&TemplateRef) -> Loaded) {
        self.loaded = self.references.iter().map(load).collect();
        for loaded in &mut self.loaded {
            if let Loaded::Found(template) = loaded {
                drop_empty_parents(template);
            }
        }
    }

    /// One of the class's templates, if it was found.
    pub fn template(&self, reference: &TemplateRef) -> Option<&Value> {
        self.found(self.references.iter().position(|known| known == reference)?).map(|(_, template)| template)
    }

    /// Whether a patch could change this template for any Cluster.
    pub fn could_patch(&self, reference: &TemplateRef) -> bool {
        let is_selected = |patch: &Patch| {
            self.holders().any(|(holder, template)| template == reference && patch.selects(holder, template))
        };
        self.patches.iter().any(|patch| patch.is_external || is_selected(patch))
    }

    /// Whether a Cluster of this class may be raised by more than one minor version at a time.
    pub fn chains_upgrades(&self) -> bool {
        self.chains_upgrades
    }

    /// The names of the variables that the class defines itself.
    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().map(String::as_str)
    }

    /// The names of its classes of workers.
    pub fn worker_classes(&self) -> impl Iterator<Item = &str> {
        self.workers.keys().map(|(_, name)| name.as_str())
    }

    /// Every use of a template.
    pub(crate) fn holders(&self) -> impl Iterator<Item = (Holder<'_>, &TemplateRef)> {
        let workers = self.workers.iter().map(|((kind, name), section)| (Holder::Workers(*kind, name), section));
        [(Holder::InfrastructureCluster, &self.infrastructure), (Holder::ControlPlane, &self.control_plane)]
            .into_iter()
            .chain(workers)
            .flat_map(|(holder, section)| [(holder, section.template), (holder, section.machine_template)])
            .filter_map(|(holder, position)| Some((holder, self.reference(position?)?)))
    }

    pub(crate) fn loaded(&self) -> impl Iterator<Item = (&TemplateRef, &Loaded)> {
        self.references.iter().zip(&self.loaded)
    }

    pub(crate) fn reference(&self, position: usize) -> Option<&TemplateRef> {
        self.references.get(position)
    }

    pub(crate) fn found(&self, position: usize) -> Option<(&TemplateRef, &Value)> {
        match self.loaded.get(position)? {
            Loaded::Found(template) => Some((self.reference(position)?, template)),
            Loaded::Missing | Loaded::Unread => None,
        }
    }
}
