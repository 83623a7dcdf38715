//! The view of a control plane with its Cluster, and how that Cluster is found.

use std::borrow::Cow;

use capi_engine::{Context, Finding, Findings, Subject};
use capi_model::{CLUSTER_NAME_LABEL, Cluster, Kind, Node, Object, Path, Role, masks_of};

use super::{follow, is_externally_managed, mentions, reference_by_name};

/// The control plane being judged, with its Cluster. Only from this side can a rule see the files and commands that
/// make an odd setting work.
pub(crate) struct ControlPlane<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) fields: Node<'a>,
    pub(crate) cluster: Cluster<'a>,
}

impl Subject for ControlPlane<'static> {
    type View<'a> = ControlPlane<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = ControlPlane<'a>> {
        let fields = context.object.fields();
        cluster_of_control_plane(context).map(|cluster| ControlPlane { context, fields, cluster })
    }
}

impl<'a> ControlPlane<'a> {
    /// The masks with which a look-up brings the Cluster.
    pub(crate) fn masks(kind: Kind) -> Vec<String> {
        masks_of(kind, |object| _ = Cluster::of(object))
    }

    /// The Cluster's infrastructure, if it is of one of these kinds and its provider is what manages it.
    pub(crate) fn infrastructure(&self, kinds: &[&str]) -> Option<&'a Object<'a>> {
        follow(self.context, self.cluster.infrastructure_ref.as_ref(), kinds)
            .filter(|object| !is_externally_managed(object))
    }

    /// Adds a finding at a field of the Cluster or its infrastructure. No field of a control plane leads there, so the
    /// finding names its `spec` too, or it would have no place in the judged object.
    pub(crate) fn report<'f>(
        &self,
        findings: &'f mut Findings,
        path: &Path,
        message: impl Into<Cow<'static, str>>,
    ) -> &'f mut Finding {
        findings.add(path, message).also_at(&self.fields.path())
    }

    /// Whether any string of the control plane, such as a file or a command, holds one of these words.
    pub(crate) fn mentions(&self, words: &[&str]) -> bool {
        mentions(self.context.object, words)
    }
}

/// The Cluster of the control plane being judged. A new one has no label yet, but published templates name it after
/// its Cluster, with `-control-plane` at the end.
pub(super) fn cluster_of_control_plane<'a>(context: &'a Context<'a>) -> Option<Cluster<'a>> {
    let metadata = context.object.metadata();
    let named = metadata.labelled_cluster().or_else(|| Some(metadata.owner(Role::Cluster)?.reference));
    if let Some(reference) = named {
        return Cluster::of(context.follow(&reference)?);
    }
    context.referrers().into_iter().find_map(Cluster::of).or_else(|| {
        let name = context.object.name().strip_suffix("-control-plane")?;
        guess_cluster(context, context.object, name, metadata.label(CLUSTER_NAME_LABEL).path)
    })
}

/// The Cluster of this name, if it references the control plane. The name was guessed from the field at `path`.
pub(crate) fn guess_cluster<'a>(
    context: &Context<'a>,
    control_plane: &Object<'_>,
    name: &str,
    path: Path,
) -> Option<Cluster<'a>> {
    let cluster = Cluster::of(context.follow(&reference_by_name(Kind::CLUSTER, name, path))?)?;
    cluster.control_plane_ref.as_ref()?.points_at(control_plane).then_some(cluster)
}
