//! The part of a `KubeadmConfigSpec` that kubeadm reads.

use super::blocks::Blocks;
use super::{Component, ComponentSetup, Stage};
use crate::document::Node;
use crate::{Field, Kind, List, Object, Text, masks_of};

/// The kubeadm blocks that a config's machines read. A worker reads `joinConfiguration` alone.
pub struct Settings<'a> {
    /// `clusterConfiguration`, unless the machines are workers.
    pub cluster: Option<ClusterSetup<'a>>,
    /// `initConfiguration` and `joinConfiguration`.
    pub nodes: Vec<NodeSetup<'a>>,
    /// A worker's `initConfiguration`: nothing reads it, but the CRD validates it.
    pub unused_init: Option<NodeSetup<'a>>,
    /// The block of `cluster`, if there is one, and then those of `nodes`.
    pub(super) blocks: Vec<Node<'a>>,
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
        masks_of(kind, |object| _ = Settings::for_workers(object))
    }

    /// The field masks with which a look-up brings the kubelet's arguments alone.
    pub fn kubelet_masks(kind: Kind) -> Vec<String> {
        masks_of(kind, |object| _ = super::kubelet_flags(object))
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
        let Blocks { cluster, nodes, unused_init } = Blocks::of(object, for_workers)?;
        let has_maps = object.is_v1beta1();
        Some(Self {
            cluster: cluster.as_ref().map(|block| ClusterSetup::read(block, has_maps)),
            nodes: nodes.iter().map(|(stage, block)| NodeSetup::read(block, *stage, has_maps)).collect(),
            unused_init: unused_init.map(|block| NodeSetup::read(&block, Stage::Init, has_maps)),
            blocks: cluster.into_iter().chain(nodes.into_iter().map(|(_, block)| block)).collect(),
        })
    }
}

impl<'a> ClusterSetup<'a> {
    fn read(node: &Node<'a>, has_maps: bool) -> Self {
        let etcd = node.child("etcd").child("local");
        Self {
            components: [
                ComponentSetup::read(Component::ApiServer, &node.child("apiServer"), has_maps),
                ComponentSetup::read(Component::ControllerManager, &node.child("controllerManager"), has_maps),
                ComponentSetup::read(Component::Scheduler, &node.child("scheduler"), has_maps),
                ComponentSetup::read(Component::Etcd, &etcd, has_maps),
            ],
            feature_gates: node.clone().init_only().flag_entries("featureGates"),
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
    fn read(node: &Node<'a>, stage: Stage, has_maps: bool) -> Self {
        let (registration, timeouts) = (node.child("nodeRegistration"), node.child("timeouts"));
        // Cluster API moves a joining node's TLS timeout to the older `discovery.timeout`.
        let tls = (stage == Stage::Init).then_some("tlsBootstrapSeconds");
        let keys = ["kubeletHealthCheckSeconds", "kubernetesAPICallSeconds", "etcdAPICallSeconds", "discoverySeconds"];
        Self {
            stage,
            name: registration.text("name"),
            kubelet: ComponentSetup::read(Component::Kubelet, &registration, has_maps),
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
