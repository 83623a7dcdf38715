//! k3s: k3s-io/cluster-api-k3s.

use super::{Api, BOOTSTRAP, BootstrapLayout, CONTROL_PLANE, FlagField, FlagLayout, KubeletFlags, Provider, Spelling};
use crate::Role::*;
use crate::kubeadm::Component::*;

const CONFIGS: &[&str] = &["KThreesConfig", "KThreesConfigTemplate"];
const SERVERS: &[&str] = &["KThreesControlPlane"];

// k3s, and RKE2 with it, joins each of these lists into one flag of the kubelet.
pub(super) const NODE_LABELS: Spelling = Spelling::ValuesOf("node-labels");
pub(super) const NODE_TAINTS: Spelling = Spelling::ValuesOf("register-with-taints");

pub(super) static PROVIDER: Provider = Provider {
    name: "k3s",
    class_templates: &["KThreesControlPlaneTemplate"],
    apis: &[
        Api {
            group: BOOTSTRAP,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[("KThreesConfig", BootstrapConfig), ("KThreesConfigTemplate", BootstrapTemplate)],
        },
        Api {
            group: CONTROL_PLANE,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[("KThreesControlPlane", ControlPlane)],
        },
    ],
    machine_template_fields: &["machineTemplate.infrastructureRef", "infrastructureTemplate"],
    bootstrap: Some(BootstrapLayout {
        in_control_plane: "kthreesConfigSpec",
        format: None,
        files: "files",
        early_commands: &["preK3sCommands"],
        boot_commands: None,
        late_commands: &["postK3sCommands"],
        additional_texts: &[],
        kubelet_flags: KubeletFlags::Strings("agentConfig.kubeletArgs"),
        config_paths: &["/etc/rancher/k3s/config.yaml"],
        // pkg/cloudinit/cloudinit.go
        has_jinja_header: true,
    }),
    // It takes its ranges from its own `serverConfig`.
    allows_range_changes: true,
    // pkg/k3s/config.go
    flags: FlagLayout {
        fields: &[
            FlagField::new(CONFIGS, Kubelet, "agentConfig.kubeletArgs", Spelling::K3s),
            FlagField::new(SERVERS, Kubelet, "kthreesConfigSpec.agentConfig.kubeletArgs", Spelling::K3s),
            FlagField::new(CONFIGS, Kubelet, "agentConfig.nodeLabels", NODE_LABELS),
            FlagField::new(SERVERS, Kubelet, "kthreesConfigSpec.agentConfig.nodeLabels", NODE_LABELS),
            FlagField::new(CONFIGS, Kubelet, "agentConfig.nodeTaints", NODE_TAINTS),
            FlagField::new(SERVERS, Kubelet, "kthreesConfigSpec.agentConfig.nodeTaints", NODE_TAINTS),
            FlagField::new(SERVERS, ApiServer, "kthreesConfigSpec.serverConfig.kubeAPIServerArg", Spelling::K3s),
            FlagField::new(
                SERVERS,
                ControllerManager,
                "kthreesConfigSpec.serverConfig.kubeControllerManagerArgs",
                Spelling::K3s,
            ),
            FlagField::new(SERVERS, Scheduler, "kthreesConfigSpec.serverConfig.kubeSchedulerArgs", Spelling::K3s),
        ],
        config_version: Some("version"),
        ..FlagLayout::NONE
    },
    ..Provider::DEFAULTS
};
