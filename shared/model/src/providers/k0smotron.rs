//! k0smotron: k0sproject/k0smotron.

use super::{Api, BOOTSTRAP, CONTROL_PLANE, FlagField, FlagLayout, INFRASTRUCTURE, Provider, Spelling::*};
use crate::Role::*;
use crate::kubeadm::Component::*;

const WORKERS: &[&str] = &["K0sWorkerConfig", "K0sWorkerConfigTemplate"];
const ON_MACHINES: &[&str] = &["K0sControlPlane"];
const HOSTED: &[&str] = &["K0smotronControlPlane"];

pub(super) static PROVIDER: Provider = Provider {
    name: "k0smotron",
    class_templates: &["K0sControlPlaneTemplate", "K0smotronControlPlaneTemplate", "RemoteClusterTemplate"],
    apis: &[
        Api {
            group: BOOTSTRAP,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[("K0sWorkerConfig", BootstrapConfig), ("K0sWorkerConfigTemplate", BootstrapTemplate)],
        },
        Api {
            group: CONTROL_PLANE,
            versions: &["v1beta2", "v1beta1"],
            kinds: &[("K0sControlPlane", ControlPlane), ("K0smotronControlPlane", ControlPlane)],
        },
        Api { group: INFRASTRUCTURE, versions: &["v1beta2", "v1beta1"], kinds: &[("RemoteCluster", InfraCluster)] },
    ],
    // A K0smotronControlPlane runs in pods, and has no such field.
    machine_template_fields: &["machineTemplate.infrastructureRef"],
    // internal/controller/controlplane/k0smotron_controlplane_controller.go
    moves_endpoint: &["K0smotronControlPlane"],
    // internal/controller/controlplane/util.go
    allows_range_changes: true,
    // k0sproject/k0s, pkg/component/controller and pkg/component/worker/kubelet.go
    flags: FlagLayout {
        fields: &[
            FlagField::new(WORKERS, Kubelet, "args", K0sArguments),
            FlagField::new(ON_MACHINES, Kubelet, "k0sConfigSpec.args", K0sArguments),
            FlagField::new(ON_MACHINES, ApiServer, "k0sConfigSpec.k0s.spec.api.extraArgs", Map),
            FlagField::new(ON_MACHINES, ApiServer, "k0sConfigSpec.k0s.spec.api.rawArgs", Words),
            FlagField::new(ON_MACHINES, ControllerManager, "k0sConfigSpec.k0s.spec.controllerManager.extraArgs", Map),
            FlagField::new(ON_MACHINES, ControllerManager, "k0sConfigSpec.k0s.spec.controllerManager.rawArgs", Words),
            FlagField::new(ON_MACHINES, Scheduler, "k0sConfigSpec.k0s.spec.scheduler.extraArgs", Map),
            FlagField::new(ON_MACHINES, Scheduler, "k0sConfigSpec.k0s.spec.scheduler.rawArgs", Words),
            FlagField::new(HOSTED, ApiServer, "k0sConfig.spec.api.extraArgs", Map),
            FlagField::new(HOSTED, ApiServer, "k0sConfig.spec.api.rawArgs", Words),
            FlagField::new(HOSTED, ControllerManager, "k0sConfig.spec.controllerManager.extraArgs", Map),
            FlagField::new(HOSTED, ControllerManager, "k0sConfig.spec.controllerManager.rawArgs", Words),
            FlagField::new(HOSTED, Scheduler, "k0sConfig.spec.scheduler.extraArgs", Map),
            FlagField::new(HOSTED, Scheduler, "k0sConfig.spec.scheduler.rawArgs", Words),
        ],
        config_version: Some("version"),
        // The workload cluster keeps a ClusterConfig of its own, and a node may come with k0s installed.
        has_other_sources: true,
    },
    ..Provider::DEFAULTS
};
