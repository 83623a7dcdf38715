//! The part of a `KubeadmConfigSpec` that kubeadm reads.

use std::fmt;

use crate::document::Node;
use crate::{Field, Kind, List, Object, Path, Role, Text};

const CONTROL_PLANE_LABEL: &str = "cluster.x-k8s.io/control-plane";
const WORKER_LABELS: [&str; 3] =
    ["cluster.x-k8s.io/deployment-name", "cluster.x-k8s.io/set-name", "cluster.x-k8s.io/pool-name"];

/// The kubeadm blocks that a config's machines read. A worker reads `joinConfiguration` alone.
pub struct Settings<'a> {
    /// `clusterConfiguration`, unless the machines are workers.
    pub cluster: Option<ClusterSetup<'a>>,
    /// `initConfiguration` and `joinConfiguration`.
    pub nodes: Vec<NodeSetup<'a>>,
    /// A worker's `initConfiguration`: nothing reads it, but the CRD validates it.
    pub unused_init: Option<NodeSetup<'a>>,
    blocks: Vec<Node<'a>>,
}

/// A program that takes extra arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Component {
    Kubelet,
    ApiServer,
    ControllerManager,
    Scheduler,
    Etcd,
}

/// Whether a node starts a cluster or joins one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    Init,
    Join,
}

/// An extra argument: a map entry in v1beta1, a list item in v1beta2.
#[derive(Debug, Clone)]
pub struct Arg<'a> {
    /// The flag, without dashes.
    pub name: &'a str,
    /// Its value.
    pub value: &'a str,
    /// The entry or item.
    pub path: Path,
}

/// How one program is started. The fields have the API's names.
#[allow(missing_docs)]
pub struct ComponentSetup<'a> {
    pub component: Component,
    pub args: Vec<Arg<'a>>,
    pub extra_envs: List<()>,
    /// The `mountPath` of each extra volume.
    pub mount_paths: List<Text<'a>>,
}

/// `clusterConfiguration`. The fields have the API's names.
#[allow(missing_docs)]
pub struct ClusterSetup<'a> {
    pub components: [ComponentSetup<'a>; 4],
    pub feature_gates: List<(&'a str, Field<bool>)>,
    pub encryption_algorithm: Text<'a>,
    pub certificate_validity_period_days: Field<i64>,
    pub certificates_dir: Text<'a>,
    /// Those of the cluster, of DNS and of etcd.
    pub image_repositories: [Text<'a>; 3],
}

/// `initConfiguration` or `joinConfiguration`. The fields have the API's names.
#[allow(missing_docs)]
pub struct NodeSetup<'a> {
    pub stage: Stage,
    pub name: Text<'a>,
    pub kubelet: ComponentSetup<'a>,
    pub image_pull_policy: Text<'a>,
    pub image_pull_serial: Field<bool>,
    pub skip_phases: List<Text<'a>>,
    pub patches_directory: Text<'a>,
    /// The timeouts that have no place in kubeadm's older formats.
    pub v1beta4_timeouts: Vec<Field<i64>>,
}

impl<'a> Settings<'a> {
    /// The view, if the object is of a kubeadm kind.
    pub fn of(object: &'a Object<'a>) -> Option<Self> {
        Self::read(object, false)
    }

    /// The view of a config that workers are known to use.
    pub fn for_workers(object: &'a Object<'a>) -> Option<Self> {
        Self::read(object, true)
    }

    /// The field masks with which a look-up brings a worker's settings, and not its join token.
    pub fn worker_masks(kind: Kind) -> Vec<String> {
        let fields = ["nodeRegistration", "skipPhases", "patches", "timeouts"];
        fields.iter().map(|field| super::mask(kind, &["joinConfiguration.", field].concat())).collect()
    }

    /// The field masks with which a look-up brings the kubelet's arguments alone.
    pub fn kubelet_masks(kind: Kind) -> Vec<String> {
        let mask = |block| super::mask(kind, &[block, ".nodeRegistration.kubeletExtraArgs"].concat());
        vec![mask("initConfiguration"), mask("joinConfiguration")]
    }

    /// Every program that these settings start.
    pub fn components(&self) -> impl Iterator<Item = &ComponentSetup<'a>> {
        self.cluster.iter().flat_map(|cluster| &cluster.components).chain(self.nodes.iter().map(|node| &node.kubelet))
    }

    /// Every string in the blocks that passes a test.
    pub fn find_texts(&self, wanted: impl Fn(&str) -> bool) -> Vec<Text<'a>> {
        self.blocks.iter().flat_map(|block| block.find_texts(&wanted)).collect()
    }

    fn read(object: &'a Object<'a>, for_workers: bool) -> Option<Self> {
        let spec = super::config_spec(object)?;
        let [mut cluster, mut init, join] =
            ["clusterConfiguration", "initConfiguration", "joinConfiguration"].map(|key| spec.child(key));
        let maps = object.is_v1beta1();
        let join_setup = NodeSetup::read(&join, Stage::Join, maps);
        let mut nodes = vec![join_setup];
        match if for_workers { Some(false) } else { starts_a_cluster(object, &join) } {
            Some(false) => {
                let unused_init = Some(NodeSetup::read(&init, Stage::Init, maps));
                return Some(Self { cluster: None, nodes, unused_init, blocks: vec![join] });
            }
            Some(true) => {}
            None => (cluster, init) = (cluster.maybe_unused(), init.maybe_unused()),
        }
        // One machine does one or the other, so the block that its config lacks is not in use.
        let is_single = object.kind.role == Role::BootstrapConfig;
        if is_single && init.exists() && !join.exists() {
            nodes.clear();
        }
        if !is_single || init.exists() {
            nodes.insert(0, NodeSetup::read(&init, Stage::Init, maps));
        }
        Some(Self {
            cluster: Some(ClusterSetup::read(&cluster, maps)),
            nodes,
            unused_init: None,
            blocks: vec![cluster, init, join],
        })
    }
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

impl<'a> ComponentSetup<'a> {
    fn read(component: Component, node: &Node<'a>, maps: bool) -> Self {
        let key = if component == Component::Kubelet { "kubeletExtraArgs" } else { "extraArgs" };
        let args = if maps {
            let entries = node.text_entries(key);
            entries.iter().map(|(name, value)| Arg { name, value: value.text(), path: value.path.clone() }).collect()
        } else {
            node.list(key, |item| {
                let (name, value) = (item.text("name"), item.text("value"));
                let path = if value.path.is_mistyped() { value.path.clone() } else { item.path() };
                Arg { name: name.text(), value: value.text(), path }
            })
            .to_vec()
        };
        let mount_paths = node.list("extraVolumes", |volume| volume.text("mountPath"));
        Self { component, args, extra_envs: node.list("extraEnvs", drop), mount_paths }
    }

    /// The argument of this name.
    pub fn arg(&self, name: &str) -> Option<&Arg<'a>> {
        self.args.iter().find(|arg| arg.name == name)
    }
}

impl<'a> ClusterSetup<'a> {
    fn read(node: &Node<'a>, maps: bool) -> Self {
        let etcd = node.child("etcd").child("local");
        Self {
            components: [
                ComponentSetup::read(Component::ApiServer, &node.child("apiServer"), maps),
                ComponentSetup::read(Component::ControllerManager, &node.child("controllerManager"), maps),
                ComponentSetup::read(Component::Scheduler, &node.child("scheduler"), maps),
                ComponentSetup::read(Component::Etcd, &etcd, maps),
            ],
            feature_gates: node.flag_entries("featureGates"),
            encryption_algorithm: node.text("encryptionAlgorithm"),
            certificate_validity_period_days: node.integer("certificateValidityPeriodDays"),
            certificates_dir: node.text("certificatesDir"),
            image_repositories: [node, &node.child("dns"), &etcd].map(|block| block.text("imageRepository")),
        }
    }

    /// How one of the control plane's programs is started.
    pub fn component(&self, component: Component) -> Option<&ComponentSetup<'a>> {
        self.components.iter().find(|setup| setup.component == component)
    }
}

impl<'a> NodeSetup<'a> {
    fn read(node: &Node<'a>, stage: Stage, maps: bool) -> Self {
        let (registration, timeouts) = (node.child("nodeRegistration"), node.child("timeouts"));
        // Cluster API moves a joining node's TLS timeout to the older `discovery.timeout`.
        let tls = (stage == Stage::Init).then_some("tlsBootstrapSeconds");
        let keys = ["kubeletHealthCheckSeconds", "kubernetesAPICallSeconds", "etcdAPICallSeconds", "discoverySeconds"];
        Self {
            stage,
            name: registration.text("name"),
            kubelet: ComponentSetup::read(Component::Kubelet, &registration, maps),
            image_pull_policy: registration.text("imagePullPolicy"),
            image_pull_serial: registration.flag("imagePullSerial"),
            skip_phases: node.texts("skipPhases"),
            patches_directory: node.child("patches").text("directory"),
            v1beta4_timeouts: keys
                .into_iter()
                .chain(tls)
                .map(|key| timeouts.integer(key))
                .filter(|field| field.value.is_some())
                .collect(),
        }
    }
}

impl fmt::Display for Component {
    /// The program's file name.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Kubelet => "kubelet",
            Self::ApiServer => "kube-apiserver",
            Self::ControllerManager => "kube-controller-manager",
            Self::Scheduler => "kube-scheduler",
            Self::Etcd => "etcd",
        })
    }
}
