//! Which of kubeadm's three blocks the machines of a config read.

use super::{Arg, Component};
use crate::document::Node;
use crate::flags::{Flag, Program};
use crate::{CONTROL_PLANE_LABEL, Object, Role};

const WORKER_LABELS: [&str; 3] =
    ["cluster.x-k8s.io/deployment-name", "cluster.x-k8s.io/set-name", "cluster.x-k8s.io/pool-name"];

/// Whether a node starts a cluster or joins one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    Init,
    Join,
}

/// `clusterConfiguration`, `initConfiguration` and `joinConfiguration`, sorted by their use.
pub(super) struct Blocks<'a> {
    /// Absent for workers.
    pub(super) cluster: Option<Node<'a>>,
    pub(super) nodes: Vec<(Stage, Node<'a>)>,
    /// A worker's `initConfiguration`.
    pub(super) unused_init: Option<Node<'a>>,
}

impl<'a> Blocks<'a> {
    /// With `for_workers`, the caller knows that workers use the config. Otherwise the object itself has to tell.
    pub(super) fn of(object: &'a Object<'a>, for_workers: bool) -> Option<Self> {
        let spec = super::config_spec(object)?;
        let [cluster, init, join] =
            ["clusterConfiguration", "initConfiguration", "joinConfiguration"].map(|key| spec.child(key));
        let (cluster, init) = match if for_workers { Some(false) } else { starts_a_cluster(object, &join) } {
            Some(false) => {
                return Some(Self { cluster: None, nodes: vec![(Stage::Join, join)], unused_init: Some(init) });
            }
            Some(true) => (cluster, init),
            None => (cluster.maybe_unused(), init.maybe_unused()),
        };
        // One machine either starts a cluster or joins one, so the block that its config lacks is not in use.
        let is_for_one_machine = object.kind.role == Role::BootstrapConfig;
        let uses_init = !is_for_one_machine || init.exists();
        let uses_join = !is_for_one_machine || !init.exists() || join.exists();
        let nodes = [uses_init.then(|| (Stage::Init, init.init_only())), uses_join.then_some((Stage::Join, join))];
        Some(Self { cluster: Some(cluster), nodes: nodes.into_iter().flatten().collect(), unused_init: None })
    }
}

/// The kubelet's flags in each block that is in use.
pub(crate) fn kubelet_flags<'a>(object: &'a Object<'a>) -> Vec<Vec<Arg<'a>>> {
    let nodes = Blocks::of(object, false).into_iter().flat_map(|blocks| blocks.nodes);
    let registrations = nodes.map(|(_, block)| block.child("nodeRegistration"));
    registrations.map(|registration| Arg::read_for_kubelet(&registration, object.is_v1beta1())).collect()
}

/// The programs of each block that is in use. There are none if the object is not of a kubeadm kind.
pub(crate) fn programs<'a>(object: &'a Object<'a>, for_workers: bool) -> Vec<Program<'a>> {
    let Some(Blocks { cluster, nodes, .. }) = Blocks::of(object, for_workers) else { return Vec::new() };
    let patches = |block: &Node<'a>| block.child("patches").text("directory").filled();
    let mut programs = Vec::new();
    if let Some(cluster) = cluster {
        let patches_directory = nodes.iter().find_map(|(_, block)| patches(block));
        for (component, field) in [
            (Component::ApiServer, "apiServer"),
            (Component::ControllerManager, "controllerManager"),
            (Component::Scheduler, "scheduler"),
            (Component::Etcd, "etcd.local"),
        ] {
            let args = Arg::read_all(&cluster.descend(field), "extraArgs", object.is_v1beta1());
            let flags = args.iter().map(|arg| Flag::new(arg.name, Some(arg.value), &arg.path)).collect();
            programs.push(Program { component, flags, patches_directory });
        }
    }
    for (_, block) in &nodes {
        let args = Arg::read_all(&block.child("nodeRegistration"), "kubeletExtraArgs", object.is_v1beta1());
        let flags =
            args.iter().flat_map(|arg| arg.split_for_kubelet().map(|(name, value)| Flag::new(name, value, &arg.path)));
        programs.push(Program {
            component: Component::Kubelet,
            flags: flags.collect(),
            patches_directory: patches(block),
        });
    }
    programs
}

/// Whether the config may serve a cluster's first machine. `None` if the object does not tell.
fn starts_a_cluster(object: &Object<'_>, join: &Node<'_>) -> Option<bool> {
    let metadata = object.metadata();
    let has_label = |key| metadata.label(key).value.is_some();
    match object.kind.role {
        Role::BootstrapTemplate => Some(false),
        Role::BootstrapConfig if has_label(CONTROL_PLANE_LABEL) => Some(true),
        Role::BootstrapConfig if WORKER_LABELS.into_iter().any(has_label) => Some(false),
        Role::BootstrapConfig if metadata.owner(Role::MachinePool).or(metadata.owner(Role::MachineSet)).is_some() => {
            Some(false)
        }
        Role::BootstrapConfig if join.exists() && !join.child("controlPlane").exists() => None,
        _ => Some(true),
    }
}
