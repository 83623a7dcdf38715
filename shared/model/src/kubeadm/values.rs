//! The names, addresses, paths and tokens that kubeadm validates. No look-up brings them, since some are credentials.

use super::{Component, Settings, Stage};
use crate::document::Node;
use crate::{Field, List, Path, Text};

/// The values of `clusterConfiguration`, which only `kubeadm init` validates. The fields have the API's names.
#[allow(missing_docs)]
pub struct ClusterValues<'a> {
    pub control_plane_endpoint: Text<'a>,
    pub certificates_dir: Text<'a>,
    /// `certSANs`.
    pub api_server_names: List<Text<'a>>,
    /// `serverCertSANs` and `peerCertSANs`.
    pub etcd_names: [List<Text<'a>>; 2],
    /// Those of the cluster, of DNS and of etcd.
    pub image_repositories: [Text<'a>; 3],
    pub etcd_data_dir: Text<'a>,
    pub external_etcd_endpoints: List<Text<'a>>,
    /// `caFile`, `certFile` and `keyFile`.
    pub external_etcd_files: [Text<'a>; 3],
}

/// The values of `initConfiguration` or `joinConfiguration`. The fields have the API's names.
#[allow(missing_docs)]
pub struct NodeValues<'a> {
    pub name: Text<'a>,
    pub taints: List<Taint<'a>>,
    pub advertise_address: Text<'a>,
    /// As text, since a manifest often has a variable here.
    pub bind_port: Option<Field<String>>,
    /// Those of `initConfiguration`.
    pub bootstrap_tokens: Option<List<BootstrapToken<'a>>>,
    /// What only `joinConfiguration` has.
    pub join: Option<JoinValues<'a>>,
}

/// How a node finds and trusts the cluster that it joins.
#[allow(missing_docs)]
pub struct JoinValues<'a> {
    /// The place of `controlPlane`, if it is there. An empty one counts.
    pub control_plane: Option<Path>,
    pub ca_cert_path: Text<'a>,
    pub api_server_endpoint: Text<'a>,
    pub ca_cert_hashes: List<Text<'a>>,
    /// A credential.
    pub token: Text<'a>,
    /// A credential.
    pub tls_bootstrap_token: Text<'a>,
    pub kube_config_path: Text<'a>,
}

/// An item of `bootstrapTokens`, without the token.
#[allow(missing_docs)]
pub struct BootstrapToken<'a> {
    pub usages: List<Text<'a>>,
    pub groups: List<Text<'a>>,
}

/// An item of `nodeRegistration.taints`.
#[allow(missing_docs)]
pub struct Taint<'a> {
    pub key: Text<'a>,
    pub value: Text<'a>,
    pub effect: Text<'a>,
}

/// An item of `extraVolumes`.
#[allow(missing_docs)]
pub struct Volume<'a> {
    pub name: Text<'a>,
    pub host_path: Text<'a>,
    pub mount_path: Text<'a>,
    pub path_type: Text<'a>,
}

impl<'a> Settings<'a> {
    /// The values of `clusterConfiguration`, unless the machines are workers.
    pub fn cluster_values(&self) -> Option<ClusterValues<'a>> {
        let cluster = self.cluster_block()?.unmasked().init_only();
        // The config of a machine that joins keeps a copy of the block.
        let has_init = self.nodes.iter().any(|node| node.stage == Stage::Init);
        let cluster = if has_init { cluster } else { cluster.maybe_unused() };
        let etcd = cluster.child("etcd");
        let (local, external) = (etcd.child("local"), etcd.child("external"));
        Some(ClusterValues {
            control_plane_endpoint: cluster.text("controlPlaneEndpoint"),
            certificates_dir: cluster.text("certificatesDir"),
            api_server_names: cluster.child("apiServer").texts("certSANs"),
            etcd_names: ["serverCertSANs", "peerCertSANs"].map(|key| local.texts(key)),
            image_repositories: [&cluster, &cluster.child("dns"), &local].map(|block| block.text("imageRepository")),
            etcd_data_dir: local.text("dataDir"),
            external_etcd_endpoints: external.texts("endpoints"),
            external_etcd_files: ["caFile", "certFile", "keyFile"].map(|key| external.text(key)),
        })
    }

    /// The values of each of the [`nodes`](Self::nodes), in their order.
    pub fn node_values(&self) -> Vec<NodeValues<'a>> {
        let blocks = self.blocks.iter().skip(usize::from(self.cluster.is_some()));
        self.nodes.iter().zip(blocks).map(|(node, block)| NodeValues::read(&block.unmasked(), node.stage)).collect()
    }

    /// The `extraVolumes` of one of the control plane's programs.
    pub fn volumes(&self, component: Component) -> Vec<Volume<'a>> {
        let key = match component {
            Component::ApiServer => "apiServer",
            Component::ControllerManager => "controllerManager",
            Component::Scheduler => "scheduler",
            Component::Kubelet | Component::Etcd => return Vec::new(),
        };
        let read = |volume: Node<'a>| Volume {
            name: volume.text("name"),
            host_path: volume.text("hostPath"),
            mount_path: volume.text("mountPath"),
            path_type: volume.text("pathType"),
        };
        self.cluster_block().map_or_else(Vec::new, |block| block.child(key).list("extraVolumes", read).into_items())
    }

    fn cluster_block(&self) -> Option<&Node<'a>> {
        self.cluster.as_ref().and(self.blocks.first())
    }
}

impl<'a> NodeValues<'a> {
    fn read(node: &Node<'a>, stage: Stage) -> Self {
        let registration = node.child("nodeRegistration");
        let endpoint = match stage {
            Stage::Init => node.child("localAPIEndpoint"),
            Stage::Join => node.child("controlPlane").child("localAPIEndpoint"),
        };
        let taint =
            |item: Node<'a>| Taint { key: item.text("key"), value: item.text("value"), effect: item.text("effect") };
        let token = |item: Node<'a>| BootstrapToken { usages: item.texts("usages"), groups: item.texts("groups") };
        Self {
            name: registration.text("name"),
            taints: registration.list("taints", taint),
            advertise_address: endpoint.text("advertiseAddress"),
            bind_port: endpoint.first_scalars(&[&["bindPort"]]).pop(),
            bootstrap_tokens: (stage == Stage::Init).then(|| node.list("bootstrapTokens", token)),
            join: (stage == Stage::Join).then(|| JoinValues::read(node)),
        }
    }
}

impl<'a> JoinValues<'a> {
    fn read(node: &Node<'a>) -> Self {
        let (control_plane, discovery) = (node.child("controlPlane"), node.child("discovery"));
        let by_token = discovery.child("bootstrapToken");
        Self {
            control_plane: control_plane.exists().then(|| control_plane.path()),
            ca_cert_path: node.text("caCertPath"),
            api_server_endpoint: by_token.text("apiServerEndpoint"),
            ca_cert_hashes: by_token.texts("caCertHashes"),
            token: by_token.text("token"),
            tls_bootstrap_token: discovery.text("tlsBootstrapToken"),
            kube_config_path: discovery.child("file").text("kubeConfigPath"),
        }
    }
}
