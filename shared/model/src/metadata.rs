//! An object's `metadata`.

use crate::document::Node;
use crate::{Kind, List, Reference, Role, Text};

/// The label with which Cluster API names an object's Cluster.
pub const CLUSTER_NAME_LABEL: &str = "cluster.x-k8s.io/cluster-name";
/// The label of a control plane's Machines and configs. Its value does not matter.
pub const CONTROL_PLANE_LABEL: &str = "cluster.x-k8s.io/control-plane";
const TOPOLOGY_LABEL: &str = "topology.cluster.x-k8s.io/owned";

/// The annotation with the size down to which the cluster autoscaler may shrink a group.
pub const MIN_SIZE_ANNOTATION: &str = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size";
/// The annotation with the size up to which the cluster autoscaler may grow a group.
pub const MAX_SIZE_ANNOTATION: &str = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size";
/// The annotation of a pool whose size is set by an autoscaler that works on the cloud's own group.
pub const REPLICAS_MANAGED_BY_ANNOTATION: &str = "cluster.x-k8s.io/replicas-managed-by";

/// An object's `metadata`.
#[derive(Clone)]
pub struct Metadata<'a>(Node<'a>);

/// An item of `ownerReferences`.
#[derive(Debug, Clone)]
pub struct Owner<'a> {
    /// The owning object.
    pub reference: Reference<'a>,
    /// Its `uid`, which tells it from a later object of the same name.
    pub uid: &'a str,
}

impl<'a> Metadata<'a> {
    pub(crate) fn new(node: Node<'a>) -> Self {
        Self(node)
    }

    /// The `name`.
    pub fn name(&self) -> Text<'a> {
        self.0.text("name")
    }

    /// The `namespace`.
    pub fn namespace(&self) -> Option<&'a str> {
        self.0.text("namespace").filled()
    }

    /// The `uid`.
    pub fn uid(&self) -> Option<&'a str> {
        self.0.text("uid").filled()
    }

    /// One label.
    pub fn label(&self, key: &str) -> Text<'a> {
        self.0.child("labels").entry(key)
    }

    /// One annotation.
    pub fn annotation(&self, key: &str) -> Text<'a> {
        self.0.child("annotations").entry(key)
    }

    /// All labels, each with its key.
    pub fn labels(&self) -> List<(&'a str, Text<'a>)> {
        self.0.untyped_entries("labels")
    }

    /// All annotations, each with its key.
    pub fn annotations(&self) -> List<(&'a str, Text<'a>)> {
        self.0.untyped_entries("annotations")
    }

    /// The `ownerReferences`.
    pub fn owners(&self) -> List<Owner<'a>> {
        self.0.list("ownerReferences", |node| Owner { reference: Reference::new(&node), uid: node.text("uid").text() })
    }

    /// The owner that plays a part.
    pub fn owner(&self, role: Role) -> Option<Owner<'a>> {
        self.owners().iter().find(|owner| owner.reference.known_kind().is_some_and(|kind| kind.role == role)).cloned()
    }

    /// The Cluster that the object's label names.
    pub fn labelled_cluster(&self) -> Option<Reference<'a>> {
        Reference::by_name(Kind::CLUSTER, &self.label(CLUSTER_NAME_LABEL))
    }

    /// Whether Cluster API has marked the object as part of a ClusterClass's cluster. The Cluster has the mark too.
    pub fn is_topology_owned(&self) -> bool {
        self.label(TOPOLOGY_LABEL).value.is_some()
    }

    /// Whether a ClusterClass has taken the object as one of its templates.
    pub fn is_owned_by_class(&self) -> bool {
        self.owners().iter().any(|owner| owner.reference.kind == "ClusterClass")
    }

    /// Whether a controller made the object from a template.
    pub fn is_clone(&self) -> bool {
        self.annotation("cluster.x-k8s.io/cloned-from-name").value.is_some()
    }

    /// Whether the object has a finalizer.
    pub fn has_finalizers(&self) -> bool {
        !self.0.texts("finalizers").is_empty()
    }

    /// Whether the object has a `deletionTimestamp`.
    pub fn is_deleting(&self) -> bool {
        self.0.text("deletionTimestamp").value.is_some()
    }

    /// Whether the object has a `resourceVersion`, and so was read from an API server.
    pub fn is_stored(&self) -> bool {
        self.0.text("resourceVersion").filled().is_some()
    }
}
