//! The kubeadm bootstrap and control plane providers: kubernetes-sigs/cluster-api.

use super::{Api, BOOTSTRAP, BootstrapLayout, CONTROL_PLANE, KubeletFlags, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "kubeadm",
    apis: &[
        Api {
            group: BOOTSTRAP,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[("KubeadmConfig", BootstrapConfig), ("KubeadmConfigTemplate", BootstrapTemplate)],
        },
        Api {
            group: CONTROL_PLANE,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[("KubeadmControlPlane", ControlPlane), ("KubeadmControlPlaneTemplate", ControlPlaneTemplate)],
        },
    ],
    is_built_in: true,
    machine_template_fields: &["machineTemplate.spec.infrastructureRef", "machineTemplate.infrastructureRef"],
    bootstrap: Some(BootstrapLayout {
        in_control_plane: "kubeadmConfigSpec",
        format: Some("format"),
        files: "files",
        early_commands: &["bootCommands", "preKubeadmCommands"],
        boot_commands: Some("bootCommands"),
        late_commands: &["postKubeadmCommands"],
        additional_texts: &["ignition.containerLinuxConfig.additionalConfig"],
        kubelet_flags: KubeletFlags::Read(crate::kubeadm::kubelet_flags),
        config_paths: &[crate::kubeadm::IGNITION_KUBEADM_FILE, "/run/kubeadm/"],
        has_jinja_header: true,
    }),
    ..Provider::DEFAULTS
};
