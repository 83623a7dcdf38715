//! Kamaji: clastix/cluster-api-control-plane-provider-kamaji.

use super::{Api, CONTROL_PLANE, FlagField, FlagLayout, Provider, Spelling};
use crate::Role::*;
use crate::kubeadm::Component::*;

const KINDS: &[&str] = &["KamajiControlPlane"];

pub(super) static PROVIDER: Provider = Provider {
    name: "kamaji",
    class_templates: &["KamajiControlPlaneTemplate"],
    apis: &[Api {
        group: CONTROL_PLANE,
        versions: &["v1alpha2", "v1alpha1"],
        kinds: &[("KamajiControlPlane", ControlPlane)],
    }],

    // controllers/kamajicontrolplane_controller_cluster_patch.go
    has_movable_endpoint: &["KamajiControlPlane"],
    // controllers/kamajicontrolplane_controller_tcp.go
    allows_range_changes: true,
    // clastix/kamaji, internal/builders/controlplane/deployment.go. It replaces some paths and addresses too, whose
    // values no rule reads.
    flags: FlagLayout {
        fields: &[
            FlagField::new(KINDS, ApiServer, "apiServer.extraArgs", Spelling::Words).except(&[
                "advertise-address",
                "enable-admission-plugins",
                "etcd-compaction-interval",
                "secure-port",
            ]),
            FlagField::new(KINDS, ApiServer, "admissionControllers", Spelling::ValuesOf("enable-admission-plugins")),
            FlagField::new(KINDS, ControllerManager, "controllerManager.extraArgs", Spelling::Words),
            FlagField::new(KINDS, Scheduler, "scheduler.extraArgs", Spelling::Words)
                .except(&["bind-address", "leader-elect"]),
        ],
        ..FlagLayout::NONE
    },
    ..Provider::DEFAULTS
};
