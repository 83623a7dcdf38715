//! What is being deleted, and the Cluster that it belongs to.

use capi_engine::{Context, Subject};
use capi_model::{Cluster, Path, Role, Text};

pub(crate) const PROTECTED_LABEL: &str = "capi-policies/protected";
const MOVE_ANNOTATION: &str = "clusterctl.cluster.x-k8s.io/delete-for-move";

/// The deletion of a Cluster, or of the control plane or infrastructure that one references.
pub(crate) struct Deletion<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) cluster: Cluster<'a>,
    /// For a part, the field at which its findings are shown: the one that names its Cluster, or else its own name.
    pub(crate) part_field: Option<Path>,
}

impl Subject for Deletion<'static> {
    type View<'a> = Deletion<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Deletion<'a>> {
        Deletion::read(context)
    }
}

impl<'a> Deletion<'a> {
    fn read(context: &'a Context<'a>) -> Option<Self> {
        let (object, metadata) = (context.object, context.object.metadata());
        if metadata.is_deleting() || metadata.annotation(MOVE_ANNOTATION).value.is_some() {
            return None;
        }
        if let Some(cluster) = Cluster::of(object) {
            return Some(Self { context, cluster, part_field: None });
        }
        let owner = metadata.owner(Role::Cluster);
        let reference = owner.as_ref().map(|owner| owner.reference.clone()).or_else(|| metadata.labelled_cluster());
        let (cluster, field) = match reference {
            Some(reference) => (Cluster::of(context.follow(&reference)?)?, reference.path),
            // A manifest has neither, since Cluster API adds them.
            None => (context.referrers().into_iter().find_map(Cluster::of)?, metadata.name().path),
        };
        // The garbage collector must be able to clear up after an earlier Cluster of the same name.
        let is_namesake = owner
            .as_ref()
            .zip(cluster.object.metadata().uid())
            .is_some_and(|(owner, uid)| !owner.uid.is_empty() && owner.uid != uid);
        let is_referenced =
            cluster.control_plane_ref.iter().chain(&cluster.infrastructure_ref).any(|part| part.points_at(object));
        // An apply that drops the Cluster's reference does not stop the machines.
        let clusters_reference = if object.kind.role == Role::ControlPlane {
            &cluster.control_plane_ref
        } else {
            &cluster.infrastructure_ref
        };
        let is_in_use = is_referenced || (owner.is_some() && clusters_reference.is_none());
        (is_in_use && !is_namesake).then_some(Self { context, cluster, part_field: Some(field) })
    }

    pub(crate) fn is_teardown(&self) -> bool {
        self.cluster.object.metadata().is_deleting()
    }

    /// The label, if it protects the Cluster.
    pub(crate) fn protection(&self) -> Option<Text<'a>> {
        Some(self.cluster.object.metadata().label(PROTECTED_LABEL)).filter(|label| label.text() == "true")
    }
}
