//! A cluster as a few parts, whether it is written out or rendered from a class.

use std::collections::BTreeMap;

use capi_model::{Kind, Role};
use capi_topology::{Rendering, Role as Rendered, WorkerKind, WorkerPart};
use serde_json::Value;

use crate::index::Index;
use crate::revision::Object;

const TOPOLOGY_LABEL: &str = "topology.cluster.x-k8s.io/owned";

/// The parts of a cluster, in the order in which they are reported.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PartName {
    Cluster,
    ControlPlane,
    Deployment(String),
    Pool(String),
}

/// The objects of one part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    /// The Cluster, control plane, MachineDeployment or MachinePool itself.
    Main,
    Bootstrap,
    Infrastructure,
}

#[derive(Default)]
pub(super) struct Part {
    /// Without those that are not in the set, or could not be rendered.
    pub(super) objects: BTreeMap<Slot, Value>,
    pub(super) is_rendered: bool,
}

impl PartName {
    /// The part that an object heads. What the topology controller writes is left to the rendering.
    pub(super) fn of(object: &Object) -> Option<Self> {
        let labels = object.root().get("metadata").and_then(|metadata| metadata.get("labels"));
        match object.kind.filter(|kind| !kind.is_class_only())?.role {
            Role::Cluster => Some(Self::Cluster),
            _ if labels.is_some_and(|labels| labels.get(TOPOLOGY_LABEL).is_some()) => None,
            Role::ControlPlane => Some(Self::ControlPlane),
            Role::MachineDeployment => Some(Self::Deployment(object.name().into())),
            Role::MachinePool => Some(Self::Pool(object.name().into())),
            _ => None,
        }
    }

    /// As in the annotation of rendered objects.
    pub(super) fn role(&self) -> String {
        match self {
            Self::Cluster => "cluster".into(),
            Self::ControlPlane => "controlPlane".into(),
            Self::Deployment(name) => format!("machineDeployment/{name}"),
            Self::Pool(name) => format!("machinePool/{name}"),
        }
    }
}

/// An object that heads a part, with what it references.
pub(super) fn written(index: &Index<'_>, object: &Object) -> Part {
    let referents = index.referents(object).iter().filter_map(|referent| {
        let slot = match referent.kind.map(|kind| kind.role) {
            Some(Role::ControlPlane) => return None,
            Some(Role::BootstrapConfig | Role::BootstrapTemplate) => Slot::Bootstrap,
            None if referent.identity().0.starts_with("bootstrap.") => Slot::Bootstrap,
            _ => Slot::Infrastructure,
        };
        Some((slot, referent.value()))
    });
    Part { objects: referents.chain([(Slot::Main, object.value())]).collect(), is_rendered: false }
}

/// The parts of a Cluster that has a topology.
pub(super) fn rendered(cluster: &Object, rendering: Rendering) -> BTreeMap<PartName, Part> {
    let rendered = rendering.objects.into_iter().map(|rendered| (locate(rendered.role), rendered.object));
    let mut parts = BTreeMap::<_, Part>::new();
    for ((name, slot), object) in rendered.chain([((PartName::Cluster, Slot::Main), cluster.value())]) {
        parts.entry(name).or_insert(Part { is_rendered: true, ..Part::default() }).objects.insert(slot, object);
    }
    parts
}

fn locate(role: Rendered) -> (PartName, Slot) {
    match role {
        Rendered::InfrastructureCluster => (PartName::Cluster, Slot::Infrastructure),
        Rendered::ControlPlane => (PartName::ControlPlane, Slot::Main),
        Rendered::ControlPlaneMachineTemplate => (PartName::ControlPlane, Slot::Infrastructure),
        Rendered::Workers(kind, name, part) => (
            if kind == WorkerKind::Pool { PartName::Pool(name) } else { PartName::Deployment(name) },
            match part {
                WorkerPart::Machines => Slot::Main,
                WorkerPart::Bootstrap => Slot::Bootstrap,
                WorkerPart::Infrastructure => Slot::Infrastructure,
            },
        ),
    }
}

/// The name of the Cluster that a part belongs to, if anything tells it, and that Cluster if it is in the set.
pub(crate) fn cluster_of<'a>(index: &Index<'a>, object: &'a Object) -> (&'a str, Option<&'a Object>) {
    let is_cluster = |object: &&Object| object.kind == Some(Kind::CLUSTER);
    if let Some(cluster) = [object].into_iter().chain(index.users(object).iter().copied()).find(is_cluster) {
        return (cluster.name(), Some(cluster));
    }
    let labels = object.root().get("metadata").and_then(|metadata| metadata.get("labels"));
    let names = [(object.root().get("spec"), "clusterName"), (labels, capi_model::CLUSTER_NAME_LABEL)];
    let name = names.into_iter().filter_map(|(node, key)| Some(node?.text(key))).find(|name| !name.is_empty());
    let name = name.unwrap_or_default();
    (name, index.find((Kind::CLUSTER.group(), Kind::CLUSTER.name, object.namespace(), name), &object.file))
}
