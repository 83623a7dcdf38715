//! RKE2: rancher/cluster-api-provider-rke2.

use super::{Api, BOOTSTRAP, BootstrapLayout, CONTROL_PLANE, KubeletFlags, Provider};
use crate::Role::*;

pub(super) static PROVIDER: Provider = Provider {
    name: "rke2",
    apis: &[
        Api {
            group: BOOTSTRAP,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[("RKE2Config", BootstrapConfig), ("RKE2ConfigTemplate", BootstrapTemplate)],
        },
        Api {
            group: CONTROL_PLANE,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[("RKE2ControlPlane", ControlPlane), ("RKE2ControlPlaneTemplate", ControlPlaneTemplate)],
        },
    ],
    machine_template_fields: &[
        "machineTemplate.spec.infrastructureRef",
        "machineTemplate.infrastructureRef",
        "infrastructureRef",
    ],
    bootstrap: Some(BootstrapLayout {
        in_control_plane: "",
        format: Some("agentConfig.format"),
        files: "files",
        early_commands: &["preRKE2Commands"],
        late_commands: &["postRKE2Commands"],
        additional_texts: &["agentConfig.additionalUserData.config"],
        kubelet_flags: KubeletFlags::Strings("agentConfig.kubelet.extraArgs"),
        config_paths: &["/etc/rancher/rke2/config.yaml"],
        // bootstrap/internal/cloudinit/cloudinit.go
        has_jinja_header: true,
    }),
    ..Provider::DEFAULTS
};
