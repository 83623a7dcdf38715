//! RKE2: rancher/cluster-api-provider-rke2.

use super::k3s::{NODE_LABELS, NODE_TAINTS};
use super::{Api, BOOTSTRAP, BootstrapLayout, CONTROL_PLANE, FlagField, FlagLayout, KubeletFlags, Provider, Spelling};
use crate::Role::*;
use crate::kubeadm::Component::*;

const CONFIGS: &[&str] = &["RKE2Config", "RKE2ConfigTemplate"];
const CONTROL_PLANES: &[&str] = &["RKE2ControlPlane", "RKE2ControlPlaneTemplate"];

/// RKE2 writes the kubelet's log itself, and takes these out: rancher/rke2, pkg/logging/logging.go.
#[rustfmt::skip]
const LOG_FLAGS: &[&str] = &[
    "add-dir-header", "alsologtostderr", "log-backtrace-at", "log-dir", "log-file", "log-file-max-size", "logtostderr",
    "one-output", "skip-headers", "skip-log-headers", "stderrthreshold",
];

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
        boot_commands: None,
        late_commands: &["postRKE2Commands"],
        additional_texts: &["agentConfig.additionalUserData.config"],
        kubelet_flags: KubeletFlags::Strings("agentConfig.kubelet.extraArgs"),
        config_paths: &["/etc/rancher/rke2/config.yaml"],
        // bootstrap/internal/cloudinit/cloudinit.go
        has_jinja_header: true,
    }),
    // pkg/rke2/config.go
    flags: FlagLayout {
        fields: &[
            FlagField::new(CONFIGS, Kubelet, "agentConfig.kubelet.extraArgs", Spelling::K3s).except(LOG_FLAGS),
            FlagField::new(CONTROL_PLANES, Kubelet, "agentConfig.kubelet.extraArgs", Spelling::K3s).except(LOG_FLAGS),
            FlagField::new(CONFIGS, Kubelet, "agentConfig.nodeLabels", NODE_LABELS),
            FlagField::new(CONTROL_PLANES, Kubelet, "agentConfig.nodeLabels", NODE_LABELS),
            FlagField::new(CONFIGS, Kubelet, "agentConfig.nodeTaints", NODE_TAINTS),
            FlagField::new(CONTROL_PLANES, Kubelet, "agentConfig.nodeTaints", NODE_TAINTS),
            FlagField::new(CONTROL_PLANES, ApiServer, "serverConfig.kubeAPIServer.extraArgs", Spelling::K3s),
            FlagField::new(
                CONTROL_PLANES,
                ControllerManager,
                "serverConfig.kubeControllerManager.extraArgs",
                Spelling::K3s,
            ),
            FlagField::new(CONTROL_PLANES, Scheduler, "serverConfig.kubeScheduler.extraArgs", Spelling::K3s),
        ],
        ..FlagLayout::NONE
    },
    ..Provider::DEFAULTS
};
