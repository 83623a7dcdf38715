//! The view of a group of machines, and the ways to its template, its config and its cluster.

use capi_engine::{Context, Subject};
use capi_model::{
    Cluster, Kind, MIN_SIZE_ANNOTATION, MachineGroup, Node, Object, Path, REPLICAS_MANAGED_BY_ANNOTATION, Role, Text,
    masks_of,
};

use super::control_plane::cluster_of_control_plane;
use super::{Fields, field_masks, follow};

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

    /// Whether this is a control plane that runs on machines, and so is neither hosted nor managed.
    pub(crate) fn is_control_plane(kind: Kind) -> bool {
        kind.role == Role::ControlPlane && Self::fits(kind)
    }

    /// Whether objects of this kind hold the files and commands of machines.
    pub(crate) fn holds_config(kind: Kind) -> bool {
        kind.role == Role::BootstrapTemplate || Self::is_control_plane(kind)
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

    /// Whether this is an update of a MachinePool or of its provider's pool, and the other of the two may be updated
    /// next. A tool that makes a dry run of every change before it applies any would never get past a denial.
    pub(crate) fn may_be_half_updated(&self) -> bool {
        self.group.role() == Role::MachinePool && self.context.is_update()
    }

    /// The machine template or pool, if it is of one of these kinds.
    pub(crate) fn infrastructure(&self, kinds: &[&str]) -> Option<&'a Object<'a>> {
        follow(self.context, self.group.infrastructure_ref.as_ref(), kinds)
    }

    /// The object with the bootstrap config: a control plane itself, or the workers' config if it is of these kinds.
    pub(crate) fn config(&self, kinds: &[&str]) -> Option<&'a Object<'a>> {
        match self.group.role() {
            Role::ControlPlane => Some(self.group.object),
            _ => follow(self.context, self.group.config_ref.as_ref(), kinds),
        }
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
