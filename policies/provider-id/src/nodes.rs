//! The view of the rules on how Nodes register: a bootstrap config, with the machines that use it.
//!
//! It is always the config that is judged. A look-up would not bring its files and commands, and those can change
//! everything that these rules read.

use capi_engine::{Context, Subject};
use capi_model::{Cluster, Kind, MachineGroup, Node, Object, Role, masks_of};

use crate::kubelets::{self, Kubelet};
use crate::platforms::Platform;

/// The Nodes that one group of machines makes from the judged config.
pub(crate) struct Nodes<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) kubelets: Vec<Kubelet<'a>>,
    /// Absent if no user of the config is known.
    pub(crate) machines: Option<MachineGroup<'a>>,
    pub(crate) platform: Option<&'static Platform>,
}

impl Subject for Nodes<'static> {
    type View<'a> = Nodes<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Nodes<'a>> {
        let object = context.object;
        if !Kubelet::fits(object.kind) || is_for_one_machine(object) {
            return Vec::new();
        }
        // Flags of the wrong type read as absent, which here would be taken for a fault.
        if Kubelet::all_in(object).is_empty() || !object.wrong_types().is_empty() {
            return Vec::new();
        }
        let users = MachineGroup::of(object).map_or_else(|| context.users(), |machines| vec![machines]);
        let users = users.into_iter().filter(|user| has_many_machines(user.object.kind) && !user.bypasses_config());
        let mut users: Vec<_> = users.map(Some).collect();
        if users.is_empty() && object.kind.is_template() {
            users.push(None);
        }
        let view = |machines: Option<MachineGroup<'a>>| {
            let mut kubelets = Kubelet::all_in(object);
            // A running control plane has no first machine to come.
            kubelets.truncate(if context.is_initialized_control_plane { 1 } else { 2 });
            kubelets.reverse();
            let platform = machines.as_ref().and_then(|machines| Platform::of(machines.infrastructure_ref.as_ref()?));
            Nodes { context, kubelets, machines, platform }
        };
        users.into_iter().map(view).collect()
    }
}

impl<'a> Nodes<'a> {
    /// The field masks with which the rules look a kind up.
    pub(crate) fn masks(kind: Kind) -> Vec<String> {
        let fields = |paths: &'static [&'static str]| {
            masks_of(kind, |object| paths.iter().for_each(|path| _ = object.fields().at(path, Node::has)))
        };
        let kubelets = match kind.name {
            "KubeadmControlPlane" | "RKE2ControlPlane" | "KThreesControlPlane" => {
                masks_of(kind, |object| _ = Kubelet::all_in(object))
            }
            _ => Vec::new(),
        };
        let others = match kind.name {
            "Cluster" => Cluster::reference_masks(),
            "MachineDeployment" | "MachinePool" => MachineGroup::masks(kind),

            "RKE2ControlPlane" => fields(&["serverConfig.cloudProviderName", "serverConfig.disableComponents"]),
            "KThreesControlPlane" => fields(&[
                "kthreesConfigSpec.serverConfig.disableCloudController",
                "kthreesConfigSpec.serverConfig.disableExternalCloudProvider",
            ]),
            "CK8sControlPlane" => fields(&["spec.controlPlane.cloudProvider"]),
            "Metal3Cluster" => fields(&["cloudProviderEnabled", "noCloudProvider"]),
            "OpenStackCluster" | "OpenStackMachineTemplate" => fields(&["identityRef.region"]),
            "ProxmoxMachineTemplate" => fields(&["metadataSettings.providerIDInjection"]),
            _ => Vec::new(),
        };
        [kubelets, others].concat()
    }

    /// The name of the bootstrap provider.
    pub(crate) fn distribution(&self) -> &'static str {
        self.context.object.kind.provider()
    }

    pub(crate) fn is_on(&self, platform: &str) -> bool {
        self.platform.is_some_and(|own| own.name == platform)
    }

    pub(crate) fn is_control_plane(&self) -> bool {
        self.context.object.kind.role == Role::ControlPlane
    }

    pub(crate) fn may_mention(&self, words: &[&str]) -> bool {
        kubelets::may_mention(self.context.object, words)
    }

    /// Whether a command or a script may replace a value on the node. One that does has to name it.
    pub(crate) fn may_replace(&self, value: &str) -> bool {
        let is_edit = |text: &str| text.contains(value) && text.contains("sed ");
        !self.context.object.fields().find_texts(&is_edit).is_empty()
    }

    /// Whether the config names this add-on, as a manifest, a chart or an address does.
    pub(crate) fn installs(&self, add_on: &str) -> bool {
        !self.context.object.fields().find_texts(&|text| text.contains(add_on)).is_empty()
    }

    /// The control plane of these Nodes, if it is of the same distribution.
    pub(crate) fn control_plane(&self) -> Option<&'a Object<'a>> {
        if self.is_control_plane() {
            return Some(self.context.object);
        }
        let reference = self.cluster()?.control_plane_ref?;
        reference.known_kind().filter(|kind| kind.provider() == self.distribution())?;
        self.context.follow(&reference)
    }

    /// The Cluster's infrastructure, if it is of this kind.
    pub(crate) fn infrastructure_cluster(&self, kind: &str) -> Option<&'a Object<'a>> {
        self.context.follow(&self.cluster()?.infrastructure_ref.filter(|reference| reference.kind == kind)?)
    }

    /// The fields of the machine template, if it is of this kind.
    pub(crate) fn machine_template(&self, kind: &str) -> Option<Node<'a>> {
        let reference = self.machines.as_ref()?.infrastructure_ref.as_ref().filter(|reference| reference.kind == kind);
        Some(self.context.follow(reference?)?.fields())
    }

    fn cluster(&self) -> Option<Cluster<'a>> {
        match self.machines.as_ref()?.cluster_ref() {
            Some(reference) => Cluster::of(self.context.follow(&reference)?),
            None => self.context.referrers().into_iter().find_map(Cluster::of),
        }
    }
}

fn has_many_machines(kind: Kind) -> bool {
    matches!(kind.role, Role::ControlPlane | Role::MachineDeployment | Role::MachinePool)
}

/// Such a config only repeats the faults of its template, and is written far more often.
fn is_for_one_machine(object: &Object<'_>) -> bool {
    let metadata = object.metadata();
    let is_of_pool = metadata.owner(Role::MachinePool).is_some();
    object.kind.role == Role::BootstrapConfig && !is_of_pool && !metadata.owners().is_empty()
}
