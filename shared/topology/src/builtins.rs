//! The variable `builtin`, which Cluster API fills in.

use serde_json::{Value, json};

use crate::json::{self, without_empty};
use crate::objects::{CLUSTER_NAME_LABEL, OWNED_LABEL};
use crate::{FieldPath, Step, Topology, path};

/// Stands in for the UID of a Cluster that is not stored yet.
const NO_UID: &str = "00000000-0000-0000-0000-000000000000";
/// Cluster API v1.13 puts this on every Cluster, so a template always finds a map of annotations.
const UPGRADE_STEP_ANNOTATION: &str = "topology.internal.cluster.x-k8s.io/upgrade-step";
const HIDDEN_ANNOTATIONS: [&str; 2] =
    ["kubectl.kubernetes.io/last-applied-configuration", "cluster.x-k8s.io/conversion-data"];

/// The fields of the Cluster that `builtin.cluster` repeats.
const CLUSTER_FIELDS: [(&str, &str); 7] = [
    ("name", "metadata.name"),
    ("namespace", "metadata.namespace"),
    ("metadata", "metadata"),
    ("topology.version", "spec.topology.version"),
    ("network.serviceDomain", "spec.clusterNetwork.serviceDomain"),
    ("network.services", "spec.clusterNetwork.services.cidrBlocks"),
    ("network.pods", "spec.clusterNetwork.pods.cidrBlocks"),
];

/// `builtin.cluster`, which every patch sees.
pub(crate) fn cluster(topology: &Topology) -> Value {
    let cluster = topology.cluster();
    let copy = |dotted| json::get(cluster, dotted).cloned().unwrap_or_default();
    let mut metadata = metadata(cluster);
    let mut add = |map: &str, key: &str, value: &str| {
        if let Some(map) = metadata.as_object_mut().and_then(|all| all.entry(map).or_insert(json!({})).as_object_mut())
        {
            map.insert(key.into(), value.into());
        }
    };
    add("labels", CLUSTER_NAME_LABEL, &topology.name);
    add("labels", OWNED_LABEL, "");
    add("annotations", UPGRADE_STEP_ANNOTATION, "");
    let (class, class_namespace) = (&topology.class_name, &topology.class_namespace);
    let network = without_empty([
        ("serviceDomain", copy("spec.clusterNetwork.serviceDomain")),
        ("services", copy("spec.clusterNetwork.services.cidrBlocks")),
        ("pods", copy("spec.clusterNetwork.pods.cidrBlocks")),
    ]);
    without_empty([
        ("name", topology.name.as_str().into()),
        ("namespace", topology.namespace.as_str().into()),
        ("uid", json::filled(cluster, "metadata.uid").unwrap_or(NO_UID).into()),
        ("metadata", metadata),
        ("network", network),
        (
            "topology",
            json!({
                "version": topology.version,
                "class": class,
                "classNamespace": class_namespace,
                "classRef": {"name": class, "namespace": class_namespace},
            }),
        ),
    ])
}

/// `builtin.controlPlane`.
pub(crate) fn control_plane(object: &Value, entry: &Value, version: &str, machine_template: Option<&str>) -> Value {
    without_empty([
        ("name", json::text(object, "metadata.name").into()),
        ("version", version.into()),
        ("replicas", entry.get("replicas").cloned().into()),
        ("metadata", metadata(object)),
        ("machineTemplate", machine_template.map(|name| json!({"infrastructureRef": {"name": name}})).into()),
    ])
}

/// `builtin.machineDeployment` or `builtin.machinePool`.
pub(crate) fn workers(object: &Value, entry: &Value) -> Value {
    let machine = json::get(object, "spec.template.spec").unwrap_or(&Value::Null);
    without_empty([
        ("name", json::text(object, "metadata.name").into()),
        ("topologyName", json::text(entry, "name").into()),
        ("class", json::text(entry, "class").into()),
        ("version", json::text(machine, "version").into()),
        ("replicas", entry.get("replicas").cloned().into()),
        ("metadata", metadata(object)),
        ("bootstrap", json!({"configRef": {"name": json::text(machine, "bootstrap.configRef.name")}})),
        ("infrastructureRef", json!({"name": json::text(machine, "infrastructureRef.name")})),
    ])
}

fn metadata(object: &Value) -> Value {
    let map = |dotted| {
        let shown = json::entries(object, dotted).filter(|(key, _)| !HIDDEN_ANNOTATIONS.contains(&key.as_str()));
        Value::Object(shown.map(|(key, value)| (key.clone(), value.clone())).collect())
    };
    without_empty([("labels", map("metadata.labels")), ("annotations", map("metadata.annotations"))])
}

/// The field of the Cluster that a part of `builtin` repeats, if there is one. `entry` is the part of the topology that
/// is being rendered.
pub(crate) fn source(steps: &[Step], entry: &FieldPath) -> Option<FieldPath> {
    let (group, steps) = steps.split_first()?;
    if group.key() == Some("cluster") {
        let mut fields = CLUSTER_FIELDS.iter();
        return fields.find_map(|(builtin, field)| Some(FieldPath::of(field).join(path::strip_keys(steps, builtin)?)));
    }
    match steps.first()?.key()? {
        "version" => Some(FieldPath::of("spec.topology.version")),
        "topologyName" => Some(entry.key("name")),
        "replicas" | "class" | "metadata" => Some(entry.join(steps)),
        _ => None,
    }
}
