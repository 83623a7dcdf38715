//! What the rules look at: a Cluster as it is rendered, or the reason why it is not.

use std::rc::Rc;

use capi_engine::{Context, Subject};
use capi_model::{Cluster, Kind, budget};
use capi_topology::{Failure, FailureKind, Rendering, Role, Topology};
use serde_json::Value;

use crate::aliases::Aliases;
use crate::class::{Prepared, Search};
use crate::{fleet, trace};

/// What one Cluster may cost at admission, in the renderer's measure of work.
const MOST_WORK: usize = 1 << 20;

pub(crate) enum Outcome<'a> {
    Rendered(Box<RenderedCluster<'a>>),
    /// The Cluster's class does not exist.
    ClassAbsent(&'a Context<'a>, Box<Topology>),
    /// So many of a class's Clusters were over the budget.
    Unchecked(&'a Context<'a>, usize),
}

pub(crate) struct RenderedCluster<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) prepared: Rc<Prepared>,
    pub(crate) topology: Topology,
    pub(crate) rendering: Rendering,
    /// The kind and position of each rendered object that the model knows, and so the other policies.
    pub(crate) known: Vec<(Kind, usize)>,
    pub(crate) aliases: Aliases,
    pub(crate) is_initialized: bool,
    /// How many other Clusters have the same inputs, and were not rendered for that reason.
    pub(crate) alike: usize,
}

impl Subject for Outcome<'static> {
    type View<'a> = Outcome<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Outcome<'a>> {
        let fleet = (context.object.kind == Kind::CLUSTER_CLASS).then(|| fleet::outcomes(context)).flatten();
        fleet.into_iter().flatten().chain(of_cluster(context))
    }
}

fn of_cluster<'a>(context: &'a Context<'a>) -> Option<Outcome<'a>> {
    let cluster = Cluster::of(context.object).filter(Cluster::has_topology)?;
    let json = context.object.to_json();
    // Controllers fill in the references and the endpoint. In files, the class may have changed instead.
    let asks_the_same =
        |old: Value| ["topology", "clusterNetwork"].iter().all(|key| old["spec"][key] == json["spec"][key]);
    if !context.is_offline() && context.old.is_some_and(|old| asks_the_same(old.to_json())) {
        return None;
    }
    let topology = Topology::read(json, context.namespace())?;
    let revisions = context.old.and_then(Cluster::of).into_iter().chain([cluster]);
    // A manifest has no status, but one that was in the earlier revision has presumably been applied.
    let is_applied_manifest = context.is_offline() && context.is_update();
    let is_initialized = revisions.filter_map(|cluster| cluster.is_initialized()).max().unwrap_or(is_applied_manifest);
    match &*Prepared::of(&topology, context, &trace::judged_path(&topology.class_path())) {
        Search::Found(prepared) => Some(RenderedCluster::new(context, prepared, topology, is_initialized).into()),
        Search::Absent => {
            context.note_missing_referent();
            Some(Outcome::ClassAbsent(context, topology.into()))
        }
        Search::Unread => {
            context.cannot_tell(trace::whole(&topology.namespace, &topology.name));
            None
        }
    }
}

/// Whether a string in a manifest is a `${VARIABLE}` or is encrypted. A `${…}` within a command or a file may be meant
/// for the node.
pub(crate) fn is_filled_in_later(text: &str) -> bool {
    text.starts_with("ENC[")
        || (text.starts_with("${") && text.ends_with('}'))
        || (text.contains("${") && !text.contains(char::is_whitespace))
}

impl<'a> RenderedCluster<'a> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        prepared: &Rc<Prepared>,
        topology: Topology,
        is_initialized: bool,
    ) -> Self {
        let topology = match context.is_offline() {
            true => topology.with_unknown_values(is_filled_in_later),
            false => topology.with_work_limit(MOST_WORK),
        };
        let rendering = prepared.class.render(&topology);
        let kind =
            |object: &Value| Kind::find(object["apiVersion"].as_str()?.split_once('/')?.0, object["kind"].as_str()?);
        let known =
            rendering.objects.iter().zip(0..).filter_map(|(each, position)| Some((kind(&each.object)?, position)));
        let known = known.collect();
        let (prepared, aliases) = (Rc::clone(prepared), Aliases::new(&topology.name, &rendering.objects));
        let rendered = Self { context, prepared, topology, rendering, known, aliases, is_initialized, alike: 0 };
        for role in &rendered.rendering.missing {
            context.cannot_tell(rendered.part(Some(role)));
        }
        // Past the limit on a whole rendering, not even the roles are known.
        let ends_early = |failure: &Failure| failure.kind == FailureKind::Unsupported && failure.role.is_none();
        if rendered.rendering.failures.iter().any(ends_early) {
            context.cannot_tell(trace::whole(&rendered.topology.namespace, &rendered.topology.name));
        }
        rendered
    }

    /// Whether a class is being judged, and this is one of the Clusters that use it.
    pub(crate) fn is_for_class(&self) -> bool {
        self.context.object.kind == Kind::CLUSTER_CLASS
    }

    pub(crate) fn failures(&self, kind: FailureKind) -> impl Iterator<Item = &Failure> {
        self.rendering.failures.iter().filter(move |failure| failure.kind == kind).take_while(|_| !budget::is_spent())
    }

    /// The name under which the engine compares the faults of a control plane, of a group of workers or of the
    /// infrastructure cluster with their old ones. Faults in the patches' values belong to no object.
    pub(crate) fn part(&self, role: Option<&Role>) -> String {
        let whole = trace::whole(&self.topology.namespace, &self.topology.name);
        match role {
            None => format!("{whole}values/"),
            Some(Role::InfrastructureCluster) => format!("{whole}infrastructure/"),
            Some(Role::ControlPlane | Role::ControlPlaneMachineTemplate) => format!("{whole}control plane/"),
            Some(Role::Workers(kind, name, _)) => format!("{whole}{kind:?}/{name}/"),
        }
    }
}

impl<'a> Outcome<'a> {
    pub(crate) fn rendered(&self) -> Option<&RenderedCluster<'a>> {
        if let Self::Rendered(cluster) = self { Some(cluster) } else { None }
    }

    /// The failures of one kind, each with its Cluster.
    pub(crate) fn failures(&self, kind: FailureKind) -> impl Iterator<Item = (&RenderedCluster<'a>, &Failure)> {
        self.rendered()
            .into_iter()
            .flat_map(move |cluster| cluster.failures(kind).map(move |failure| (cluster, failure)))
    }
}

impl<'a> From<RenderedCluster<'a>> for Outcome<'a> {
    fn from(cluster: RenderedCluster<'a>) -> Self {
        Self::Rendered(cluster.into())
    }
}
