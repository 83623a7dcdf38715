//! A Cluster that has a topology, in either API version.

use capi_model::budget::paid_name;
use serde_json::Value;

use crate::{FieldPath, Role, Step, WorkerKind, json, work};

/// A Cluster that has a topology.
pub struct Topology {
    /// The Cluster's name.
    pub name: String,
    /// Its namespace.
    pub namespace: String,
    /// The name of its class.
    pub class_name: String,
    /// The namespace of its class.
    pub class_namespace: String,
    /// With a leading `v`, as Cluster API's webhook leaves it.
    pub(crate) version: String,
    pub(crate) is_unknown: Option<fn(&str) -> bool>,
    pub(crate) most_work: usize,
    cluster: Value,
}

/// What a Cluster says of its control plane, or of one group of workers.
#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub(crate) json: &'a Value,
    pub(crate) path: FieldPath,
}

impl Topology {
    /// Reads a Cluster, if it has a topology. `namespace` counts if its metadata has none.
    pub fn read(cluster: Value, namespace: &str) -> Option<Self> {
        let topology = json::get(&cluster, "spec.topology")?;
        let either = |newer, older| json::filled(topology, newer).or_else(|| json::filled(topology, older));
        let namespace = paid_name(json::filled(&cluster, "metadata.namespace").unwrap_or(namespace));
        let version = json::name(topology, "version");
        Some(Self {
            name: json::name(&cluster, "metadata.name").into(),
            namespace: namespace.into(),
            class_name: either("classRef.name", "class")?.into(),
            class_namespace: either("classRef.namespace", "classNamespace").unwrap_or(namespace).into(),
            version: if version.starts_with('v') { version.into() } else { format!("v{version}") },
            is_unknown: None,
            most_work: work::DEFAULT_BYTES,
            cluster,
        })
    }

    /// Says which strings stand for a value that is filled in later, such as `${VERSION}`. An object whose patches
    /// depend on one is not rendered.
    pub fn with_unknown_values(self, is_unknown: fn(&str) -> bool) -> Self {
        Self { is_unknown: Some(is_unknown), ..self }
    }

    /// Limits the bytes that rendering may copy and write. What is not rendered by then is unknown.
    pub fn with_work_limit(self, most_work: usize) -> Self {
        Self { most_work, ..self }
    }

    /// The Cluster.
    pub fn cluster(&self) -> &Value {
        &self.cluster
    }

    /// The field that names the class.
    pub fn class_path(&self) -> FieldPath {
        let newer = "spec.topology.classRef.name";
        FieldPath::of(if json::get(&self.cluster, newer).is_some() { newer } else { "spec.topology.class" })
    }

    /// The part of `spec.topology` that asks for the object of this role.
    pub fn path_of(&self, role: &Role) -> FieldPath {
        let entry = match role {
            Role::InfrastructureCluster => None,
            Role::ControlPlane | Role::ControlPlaneMachineTemplate => Some(self.control_plane()),
            Role::Workers(kind, name, _) => self.workers(*kind).find(|entry| json::text(entry.json, "name") == name),
        };
        entry.map_or_else(|| FieldPath::of("spec.topology"), |entry| entry.path)
    }

    pub(crate) fn control_plane(&self) -> Entry<'_> {
        let dotted = "spec.topology.controlPlane";
        Entry { json: json::get(&self.cluster, dotted).unwrap_or(&Value::Null), path: FieldPath::of(dotted) }
    }

    pub(crate) fn workers(&self, kind: WorkerKind) -> impl Iterator<Item = Entry<'_>> {
        let list = FieldPath::of("spec.topology").keys(kind.list());
        let entries = list.find(&self.cluster).and_then(Value::as_array).into_iter().flatten();
        entries.enumerate().map(move |(index, json)| Entry { json, path: list.join(&[Step::Index(index)]) })
    }
}
