//! The groups of machines that take addresses and hosts, with topologies rendered.

use std::collections::HashMap;
use std::sync::Arc;

use capi_model::quote;
use capi_packed::{Packed, Tree};
use capi_topology::{Class, Loaded, Role, Topology, WorkerKind, WorkerPart};
use capi_yaml::{Documents, Limits};
use serde_json::Value;

use crate::Set;
use crate::field::Field;
use crate::kinds::CONTROL_PLANE;
use crate::set::{By, Manifest};
use crate::size::{Size, needs_spare};

/// Topologies are rendered for this only if the set has something that their machines could use up.
const SUPPLY_KINDS: &[&str] = &[
    "BareMetalHost",
    "GlobalInClusterIPPool",
    "HetznerBareMetalHost",
    "IPPool",
    "InClusterIPPool",
    "PooledRemoteMachine",
];

pub(crate) struct Consumer<'a> {
    /// The deployment, control plane or Cluster that asks for the machines.
    pub(crate) owner: Manifest<'a>,
    /// The field that says how many.
    pub(crate) replicas: Field<'a>,
    /// What a message calls the group.
    pub(crate) name: String,
    pub(crate) size: Size,
    pub(crate) needs_spare: bool,
    /// The infrastructure template or machine.
    template: Packed,
}

impl<'a> Consumer<'a> {
    fn new(owner: Manifest<'a>, replicas: Field<'a>, name: String, group: Tree<'_>, template: Packed) -> Option<Self> {
        let root = Field::root(group);
        let size = Size::read(&root.at("metadata"), &root.at("spec.replicas"))?;
        let needs_spare = needs_spare(group.text("kind"), &root.at("spec"), size.least);
        Some(Self { owner, replicas, name, size, needs_spare, template })
    }

    /// The kind of its infrastructure machines, such as `Metal3Machine`.
    pub(crate) fn machine_kind(&self) -> &str {
        self.template.root().text("kind").trim_end_matches("Template")
    }

    /// The `spec` of each of them.
    pub(crate) fn machine(&self) -> Field<'_> {
        Field::root(self.template.root()).first(&["spec.template.spec", "spec"])
    }
}

/// A group is left out if its size or its template is not known.
pub(crate) fn all(set: &Set) -> Vec<Consumer<'_>> {
    let has_supply = SUPPLY_KINDS.iter().any(|kind| !set.all(By::Kind(kind)).is_empty());
    let (mut consumers, mut classes) = (Vec::new(), HashMap::new());
    for object in set.judged().filter(|object| !object.may_be_patched) {
        let is_alone = object.is_core(&["Machine", "MachineSet"]) && !object.has_owner();
        if is_alone || object.is_core(&["MachineDeployment"]) || object.group == CONTROL_PLANE {
            let template = object.parts().last().and_then(|link| link.found()).filter(|it| !it.may_be_patched);
            consumers.extend(template.and_then(|template| {
                let template = template.node.clone();
                Consumer::new(object, object.at("spec.replicas"), object.to_string(), object.node.root(), template)
            }));
        // The objects that were made from a stored Cluster are in the set themselves.
        } else if has_supply
            && object.is_core(&["Cluster"])
            && !object.is_stored()
            && let Some(class) = object.class()
        {
            let class = classes.entry(class.position).or_insert_with(|| load(class));
            consumers.extend(of_topology(object, class));
        }
    }
    consumers
}

fn value(object: Manifest<'_>) -> Value {
    serde_json::to_value(object.node.root()).unwrap_or_default()
}

fn node(value: &Value) -> Option<Packed> {
    let text = Arc::new(value.to_string());
    let root = Documents::new(&text, Limits { depth: 200, alias_bytes: 0 }).next()?.ok()?;
    Some(Packed::new(&root, &text))
}

fn load(object: Manifest<'_>) -> Class {
    let (mut class, links) = (Class::read(value(object), &object.namespace), object.parts());
    class.load(|wanted| {
        let link = links.iter().find(|link| link.kind == wanted.kind && link.name.text() == wanted.name);
        link.and_then(|link| link.found()).map_or(Loaded::Missing, |template| Loaded::Found(value(template)))
    });
    class
}

fn of_topology<'a>(cluster: Manifest<'a>, class: &Class) -> Vec<Consumer<'a>> {
    let Some(topology) = Topology::read(value(cluster), &cluster.namespace) else { return Vec::new() };
    let rendering = class.render(&topology);
    let objects: HashMap<_, _> = rendering.objects.iter().map(|it| (&it.role, &it.object)).collect();
    let consumer = |entry: Field<'a>, name: String, [group, template]: [Role; 2]| {
        let (group, template) = (node(objects.get(&group)?)?, node(objects.get(&template)?)?);
        Consumer::new(cluster, entry.at("replicas"), format!("{name} of {cluster}"), group.root(), template)
    };
    let roles = [Role::ControlPlane, Role::ControlPlaneMachineTemplate];
    let control_plane = consumer(cluster.at("spec.topology.controlPlane"), "the control plane".into(), roles);
    let workers = cluster.at("spec.topology.workers.machineDeployments").items().into_iter().filter_map(|entry| {
        let name = entry.at("name").text();
        let parts = [WorkerPart::Machines, WorkerPart::Infrastructure];
        let roles = parts.map(|part| Role::Workers(WorkerKind::Deployment, name.into(), part));
        consumer(entry, format!("the deployment {}", quote(name)), roles)
    });
    control_plane.into_iter().chain(workers).collect()
}

/// What some groups need of one supply.
#[derive(Default, Clone, Copy)]
pub(crate) struct Demand {
    /// With every group at its least size.
    pub(crate) steady: u64,
    /// What one new machine takes during a rollout. With that much to spare, each group can move on in its turn.
    pub(crate) spare: u64,
    /// The most that one group adds when the autoscaler takes it to its maximum.
    pub(crate) growth: u64,
}

impl Demand {
    /// Each of the group's machines takes `each`.
    pub(crate) fn add(&mut self, consumer: &Consumer<'_>, each: u64) {
        let Size { least, most } = consumer.size;
        self.steady = self.steady.saturating_add(u64::from(least).saturating_mul(each));
        self.spare = self.spare.max(if consumer.needs_spare { each } else { 0 });
        self.growth = self.growth.max(u64::from(most.saturating_sub(least)).saturating_mul(each));
    }
}
