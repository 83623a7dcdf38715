//! Values, gates and phases that a release refuses. Each row has a name, the first release that fails, and a source.

use capi_model::kubeadm::Stage;

use super::Source::{self, Code, Notes};

pub(crate) type Removal = (&'static str, u32, Source);

/// The release from which a table's entry fails.
pub(crate) fn removed_in(table: &[Removal], name: &str) -> Option<u32> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

pub(crate) const CLOUD_PROVIDERS: &[Removal] = &[
    ("openstack", 26, Code("kubernetes/cloud-provider v0.26.0, plugins.go")),
    ("aws", 27, Code("kubernetes/cloud-provider v0.27.0, plugins.go")),
    ("azure", 30, Notes(&[122857])),
    ("vsphere", 30, Notes(&[122937])),
];

/// Removals that are certain, though the programs of their releases were not asked.
pub(crate) const NOTED_GATE_REMOVALS: &[Removal] = &[
    ("CSIMigration", 27, Notes(&[114410])),
    ("EphemeralContainers", 27, Notes(&[114410])),
    ("PodSecurity", 28, Notes(&[114068])),
    ("KubeletCredentialProviders", 28, Notes(&[116901])),
    ("CSIMigrationGCE", 28, Notes(&[117055])),
    ("WindowsHostProcessContainers", 28, Notes(&[117570])),
];

pub(crate) fn phases(stage: Stage) -> &'static [Removal] {
    match stage {
        Stage::Init => &[("kubelet-finalize/experimental-cert-rotation", 32, Notes(&[126913]))],
        Stage::Join => &[("control-plane-join/update-status", 31, Notes(&[124373]))],
    }
}

/// kubeadm's own gates: the name, the first release that has it, the first that does not, and a source.
pub(crate) const KUBEADM_GATES: &[(&str, u32, Option<u32>, Source)] = &[
    ("IPv6DualStack", 0, Some(24), Notes(&[106648])),
    ("UnversionedKubeletConfigMap", 23, Some(26), Notes(&[113448])),
    ("EtcdLearnerMode", 27, Some(33), Notes(&[113318, 129589])),
    ("UpgradeAddonsBeforeControlPlane", 28, Some(31), Notes(&[117660, 124715])),
    ("WaitForAllControlPlaneComponents", 30, Some(35), Notes(&[134781])),
    ("ControlPlaneKubeletLocalMode", 31, Some(36), Notes(&[135773])),
    ("NodeLocalCRISocket", 32, Some(37), Notes(&[138645])),
    ("PublicKeysECDSA", 0, Some(37), Notes(&[136016])),
    ("RootlessControlPlane", 22, None, Notes(&[102158])),
];
