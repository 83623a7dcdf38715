//! The objects as they are before any patch.

use serde_json::{Map, Value, json};

use crate::class::Section;
use crate::cluster::Entry;
use crate::machine_fields::{self, Targets};
use crate::{FieldPath, Place, Role, TemplateRef, Topology, WorkerKind, json};

pub(crate) use capi_model::CLUSTER_NAME_LABEL;
pub(crate) const OWNED_LABEL: &str = "topology.cluster.x-k8s.io/owned";
/// These steer the topology controller, and are not passed on to workers.
const UPGRADE_ANNOTATIONS: [&str; 2] =
    ["topology.cluster.x-k8s.io/hold-upgrade-sequence", "topology.cluster.x-k8s.io/defer-upgrade"];
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// An object that is being built.
pub(crate) struct Draft {
    pub(crate) object: Value,
    /// The fields that the Cluster or the class set, and where. A later entry wins.
    pub(crate) set_fields: Vec<(FieldPath, Place)>,
    /// A field that could not be set, because one above it is not a mapping.
    pub(crate) blocked: Option<&'static str>,
}

/// A label or an annotation, and where it was written. Cluster API's own have no place.
type Tag = (String, Value, Option<Place>);

/// Labels and annotations, of which a later one wins.
#[derive(Clone, Default)]
struct Tags {
    labels: Vec<Tag>,
    annotations: Vec<Tag>,
}

impl Tags {
    /// Those that a class and then a Cluster give to machines.
    fn given(entry: &Entry<'_>, section: &Section) -> Self {
        let read = |map: &str| {
            let mut tags = Vec::new();
            let mut add = |json: &Value, dotted: String, place: &dyn Fn(&str) -> Place| {
                let entries = json::entries(json, &dotted);
                tags.extend(entries.map(|(key, value)| (key.clone(), value.clone(), Some(place(&dotted).key(key)))));
            };
            let in_class = |dotted: &str| Place::in_class(section.path.keys(dotted));
            add(&section.json, format!("template.metadata.{map}"), &in_class);
            add(&section.json, format!("metadata.{map}"), &in_class);
            add(entry.json, format!("metadata.{map}"), &|dotted| Place::in_cluster(entry.path.keys(dotted)));
            tags
        };
        Self { labels: read("labels"), annotations: read("annotations") }
    }

    /// Adds Cluster API's own labels.
    fn owned(mut self, topology: &Topology, workers: Option<(WorkerKind, &str)>) -> Self {
        let own = [(CLUSTER_NAME_LABEL, topology.name.as_str()), (OWNED_LABEL, "")];
        let own = own.into_iter().chain(workers.map(|(kind, name)| (kind.label(), name)));
        self.labels.extend(own.map(|(key, value)| (key.into(), value.into(), None)));
        self
    }
}

impl Draft {
    fn new(api_version: &str, kind: &str, name: &str, topology: &Topology) -> Self {
        let metadata = json!({"name": name, "namespace": topology.namespace});
        let object = [("apiVersion", api_version.into()), ("kind", kind.into()), ("metadata", metadata)];
        Self { object: json::without_empty(object), set_fields: Vec::new(), blocked: None }
    }

    /// An object that is made of a template, with its metadata but no `spec` yet.
    pub(crate) fn of_template(
        role: &Role,
        name: &str,
        (reference, template): (&TemplateRef, &Value),
        topology: &Topology,
    ) -> Self {
        let (kind, metadata) = match role.stays_a_template() {
            true => (reference.kind.as_str(), "metadata"),
            false => (reference.kind.strip_suffix("Template").unwrap_or(&reference.kind), "spec.template.metadata"),
        };
        let inherited = |map| {
            let entries = json::entries(template, &format!("{metadata}.{map}")).filter(|(key, _)| *key != LAST_APPLIED);
            entries.map(|(key, value)| (key.clone(), value.clone(), None)).collect()
        };
        let mut tags = Tags { labels: inherited("labels"), annotations: inherited("annotations") };
        let group_kind = format!("{}.{}", reference.kind, reference.group());
        tags.annotations.extend([
            ("cluster.x-k8s.io/cloned-from-name".into(), reference.name.as_str().into(), None),
            ("cluster.x-k8s.io/cloned-from-groupkind".into(), group_kind.into(), None),
        ]);
        let workers = if let Role::Workers(kind, name, _) = role { Some((*kind, name.as_str())) } else { None };
        let mut draft = Self::new(&reference.api_version, kind, name, topology);
        draft.tag("metadata", &tags.owned(topology, workers));
        draft
    }

    /// Gives a control plane the fields that its topology sets. `machines` is the template of its machines, and the
    /// name of that template's copy.
    pub(crate) fn set_up_control_plane(
        &mut self,
        topology: &Topology,
        section: &Section,
        machines: Option<(&TemplateRef, &str)>,
    ) {
        let entry = topology.control_plane();
        let tags = Tags::given(&entry, section).owned(topology, None);
        self.tag("metadata", &tags);
        // The contract is a label of the CRD. Another provider's own v1beta2, such as that of AWS, says nothing of it.
        let is_v1beta2 = json::text(&self.object, "apiVersion").ends_with("/v1beta2")
            && matches!(json::text(&self.object, "kind"), "KubeadmControlPlane" | "RKE2ControlPlane");
        if let Some((template, name)) = machines {
            let place = Some(Place::in_class(template.path.clone()));
            if is_v1beta2 {
                self.set(
                    "spec.machineTemplate.spec.infrastructureRef",
                    reference(template, &template.kind, name),
                    place,
                );
            } else {
                let (api_version, kind, namespace) = (&template.api_version, &template.kind, &topology.namespace);
                let reference = json!({"apiVersion": api_version, "kind": kind, "name": name, "namespace": namespace});
                self.set("spec.machineTemplate.infrastructureRef", reference, place);
            }
            self.tag("spec.machineTemplate.metadata", &tags);
        }
        let targets =
            if is_v1beta2 { machine_fields::CONTROL_PLANE_V1BETA2 } else { machine_fields::CONTROL_PLANE_V1BETA1 };
        self.set_machine_fields(targets, &entry, section);
        self.set_version("spec.version", topology);
    }

    /// A MachineDeployment or a MachinePool, which no patch touches. Both of its parts have the name `parts_name`.
    pub(crate) fn of_workers(
        kind: WorkerKind,
        (name, parts_name): (&str, &str),
        [bootstrap, infrastructure]: [&TemplateRef; 2],
        topology: &Topology,
        (entry, section): (&Entry<'_>, &Section),
    ) -> Self {
        let mut draft = Self::new("cluster.x-k8s.io/v1beta2", kind.kind(), name, topology);
        let workers = Some((kind, json::text(entry.json, "name")));
        let mut tags = Tags::given(entry, section).owned(topology, workers);
        tags.annotations.retain(|(key, ..)| !UPGRADE_ANNOTATIONS.contains(&key.as_str()));
        draft.tag("metadata", &tags);
        draft.tag("spec.template.metadata", &tags);
        draft.set("spec.clusterName", topology.name.as_str().into(), None);
        draft.set("spec.template.spec.clusterName", topology.name.as_str().into(), None);
        draft.set_version("spec.template.spec.version", topology);
        for (field, template) in [
            ("spec.template.spec.bootstrap.configRef", bootstrap),
            ("spec.template.spec.infrastructureRef", infrastructure),
        ] {
            let part = template.kind.strip_suffix("Template").filter(|_| kind == WorkerKind::Pool);
            let reference = reference(template, part.unwrap_or(&template.kind), parts_name);
            draft.set(field, reference, Some(Place::in_class(template.path.clone())));
        }
        if kind == WorkerKind::Deployment {
            let selected = Tags::default().owned(topology, workers).labels.into_iter();
            draft.set("spec.selector.matchLabels", selected.map(|(key, value, _)| (key, value)).collect(), None);
        }
        let targets = if kind == WorkerKind::Pool { machine_fields::POOL } else { machine_fields::DEPLOYMENT };
        draft.set_machine_fields(targets, entry, section);
        draft
    }

    pub(crate) fn set(&mut self, dotted: &'static str, value: Value, place: Option<Place>) {
        if !json::set(&mut self.object, dotted, value) {
            self.blocked = Some(dotted);
        }
        self.set_fields.extend(place.map(|place| (FieldPath::of(dotted), place)));
    }

    fn set_version(&mut self, dotted: &'static str, topology: &Topology) {
        let place = Place::in_cluster(FieldPath::of("spec.topology.version"));
        self.set(dotted, topology.version.as_str().into(), Some(place));
    }

    fn set_machine_fields(&mut self, targets: Targets, entry: &Entry<'_>, section: &Section) {
        for (field, target) in targets {
            if let Some((value, place)) = field.value(target, entry, section) {
                self.set(target, value, Some(place));
            }
        }
    }

    /// Adds labels and annotations to the metadata at these dotted keys.
    fn tag(&mut self, dotted: &'static str, tags: &Tags) {
        let mut metadata = match json::take(&mut self.object, dotted) {
            Value::Object(metadata) => metadata,
            _ => Map::new(),
        };
        for (name, tags) in [("labels", &tags.labels), ("annotations", &tags.annotations)] {
            let mut map = match metadata.remove(name) {
                Some(Value::Object(map)) => map,
                _ => Map::new(),
            };
            for (key, value, place) in tags {
                map.insert(key.clone(), value.clone());
                self.set_fields.extend(place.clone().map(|place| (FieldPath::of(dotted).key(name).key(key), place)));
            }
            metadata.extend((!map.is_empty()).then(|| (name.into(), map.into())));
        }
        self.set(dotted, metadata.into(), None);
    }
}

fn reference(template: &TemplateRef, kind: &str, name: &str) -> Value {
    json!({"apiGroup": template.group(), "kind": kind, "name": name})
}
