//! The views of the rules that compare an object with others of its cluster. Each look-up is made when a rule asks for
//! it, and only if the reference names a kind that the rule knows.

use std::borrow::Cow;

use capi_engine::{Context, Finding, Findings, Subject};
use capi_model::{
    Bootstrap, CLUSTER_NAME_LABEL, Cluster, Kind, MIN_SIZE_ANNOTATION, MachineGroup, Node, Object, Path,
    REPLICAS_MANAGED_BY_ANNOTATION, Reference, Role, Text, contains, masks_of,
};

/// Machines: those that the judged object describes, or those that use it as their template, pool or config.
pub(crate) struct Machines<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) group: MachineGroup<'a>,
}

impl Subject for Machines<'static> {
    type View<'a> = Machines<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Machines<'a>> {
        Machines::all(context)
    }
}

impl<'a> Machines<'a> {
    pub(crate) fn all(context: &'a Context<'a>) -> Vec<Self> {
        let groups = MachineGroup::of(context.object).map_or_else(|| context.users(), |group| vec![group]);
        groups.into_iter().map(|group| Self { context, group }).collect()
    }

    /// Whether people write objects of this kind to describe machines. Machines and their sets only repeat the faults.
    pub(crate) fn fits(kind: Kind) -> bool {
        MachineGroup::fits(kind) && !matches!(kind.role, Role::Machine | Role::MachineSet)
    }

    /// Whether objects of this kind hold the files and commands of such machines.
    pub(crate) fn holds_config(kind: Kind) -> bool {
        kind.role == Role::BootstrapTemplate || (kind.role == Role::ControlPlane && Self::fits(kind))
    }

    /// The masks that every rule with this view needs, and those of `fields`.
    pub(crate) fn masks(kind: Kind, fields: &Fields) -> Vec<String> {
        let common = match kind.role {
            Role::Cluster => Cluster::reference_masks(),
            _ if Self::fits(kind) => {
                let placement = |object: &Object<'_>| _ = (object.fields().has("replicas"), failure_domain(object));
                [MachineGroup::masks(kind), masks_of(kind, placement)].concat()
            }
            _ => Vec::new(),
        };
        [common, field_masks(kind, fields)].concat()
    }

    /// The `spec` of the object that describes the machines.
    pub(crate) fn fields(&self) -> Node<'a> {
        self.group.object.fields()
    }

    /// The failure domain of workers. A control plane has no such field, and spreads over those of its cluster.
    pub(crate) fn failure_domain(&self) -> Option<Text<'a>> {
        failure_domain(self.group.object)
    }

    /// The kind of the machine template or pool.
    pub(crate) fn infrastructure_kind(&self) -> &'a str {
        self.group.infrastructure_ref.as_ref().map_or("", |reference| reference.kind)
    }

    /// The kind of the bootstrap config, without `Template`.
    pub(crate) fn config_kind(&self) -> &'a str {
        self.group.config_ref.as_ref().map_or("", |reference| reference.kind.trim_end_matches("Template"))
    }

    /// The failure domains that a deployment or a pool asks for.
    pub(crate) fn failure_domains(&self) -> Vec<Text<'a>> {
        let mut domains = match self.group.role() {
            Role::MachinePool => self.fields().texts("failureDomains").to_vec(),
            Role::MachineDeployment => vec![self.fields().at("template.spec.failureDomain", Node::text)],
            _ => Vec::new(),
        };
        domains.retain(|domain| domain.filled().is_some());
        domains
    }

    /// A MachinePool's replicas, or what Cluster API defaults them to, and their place.
    pub(crate) fn pool_replicas(&self) -> Option<(i64, Path)> {
        let replicas = self.fields().integer("replicas");
        let default = || match self.group.metadata().annotation(MIN_SIZE_ANNOTATION).value {
            Some(minimum) => minimum.parse().ok(),
            None => Some(1),
        };
        Some((replicas.value.or_else(default)?, replicas.path)).filter(|_| self.group.role() == Role::MachinePool)
    }

    /// Whether a MachinePool leaves its replicas to an autoscaler that works on the cloud's own group.
    pub(crate) fn is_scaled_by_its_cloud(&self) -> bool {
        self.group.metadata().annotation(REPLICAS_MANAGED_BY_ANNOTATION).value.is_some_and(|by| by != "false")
    }

    /// Whether this is an update of a pool, which that of its other half may follow. Tools that try every
    /// change first would never get past a denial.
    pub(crate) fn may_be_half_updated(&self) -> bool {
        self.group.role() == Role::MachinePool && self.context.is_update()
    }

    /// The machine template or pool, if it is of one of these kinds.
    pub(crate) fn infrastructure(&self, kinds: &[&str]) -> Option<&'a Object<'a>> {
        follow(self.context, self.group.infrastructure_ref.as_ref(), kinds)
    }

    pub(crate) fn cluster(&self) -> Option<Cluster<'a>> {
        match self.group.cluster_ref() {
            Some(reference) => Cluster::of(self.context.follow(&reference)?),
            None if std::ptr::eq(self.group.object, self.context.object) => cluster_of_control_plane(self.context),
            None => None,
        }
    }

    /// The Cluster's infrastructure or its control plane, whichever is of one of these kinds.
    pub(crate) fn cluster_part(&self, kinds: &[&str]) -> Option<&'a Object<'a>> {
        let cluster = self.cluster()?;
        follow(self.context, cluster.infrastructure_ref.as_ref(), kinds)
            .or_else(|| follow(self.context, cluster.control_plane_ref.as_ref(), kinds))
    }
}

fn failure_domain<'a>(machines: &'a Object<'a>) -> Option<Text<'a>> {
    (machines.kind.role != Role::ControlPlane).then(|| machines.fields().descend("template.spec").text("failureDomain"))
}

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
/// its Cluster and put it last.
fn cluster_of_control_plane<'a>(context: &'a Context<'a>) -> Option<Cluster<'a>> {
    let metadata = context.object.metadata();
    let named = metadata.labelled_cluster().or_else(|| Some(metadata.owner(Role::Cluster)?.reference));
    if let Some(reference) = named {
        return Cluster::of(context.follow(&reference)?);
    }
    context.referrers().into_iter().find_map(Cluster::of).or_else(|| {
        let name = context.object.name().strip_suffix("-control-plane")?;
        let guess = reference_by_name(Kind::CLUSTER, name, metadata.label(CLUSTER_NAME_LABEL).path);
        let cluster = Cluster::of(context.follow(&guess)?)?;
        cluster.control_plane_ref.as_ref()?.points_at(context.object).then_some(cluster)
    })
}

/// A reference to an object whose name follows from the field at `path`.
pub(crate) fn reference_by_name(kind: Kind, name: &str, path: Path) -> Reference<'_> {
    Reference { group: kind.group(), version: None, kind: kind.name, name, namespace: None, path }
}

/// The referent, if it is of one of these kinds.
pub(crate) fn follow<'a>(
    context: &Context<'a>,
    reference: Option<&Reference<'_>>,
    kinds: &[&str],
) -> Option<&'a Object<'a>> {
    context.follow(reference.filter(|reference| kinds.contains(&reference.kind))?)
}

/// Whether something other than its provider builds what an infrastructure cluster describes.
pub(crate) fn is_externally_managed(object: &Object<'_>) -> bool {
    object.metadata().annotation("cluster.x-k8s.io/managed-by").value.is_some()
}

/// Whether any string of the judged object holds one of these words.
pub(crate) fn mentions(object: &Object<'_>, words: &[&str]) -> bool {
    let test = |text: &str| words.iter().any(|word| contains(text, word));
    match Bootstrap::of(object) {
        Some(config) => config.any_text(test),
        None => !object.fields().find_texts(&test).is_empty(),
    }
}

/// Kinds, and the dotted paths below [`Object::fields`] that rules read when they look one up.
pub(crate) type Fields = [(&'static str, &'static [&'static str])];

pub(crate) fn field_masks(kind: Kind, fields: &Fields) -> Vec<String> {
    let Some((_, paths)) = fields.iter().find(|(name, _)| *name == kind.name) else { return Vec::new() };
    masks_of(kind, |object| paths.iter().for_each(|path| _ = object.fields().at(path, Node::has)))
}
