pub(crate) mod fields;
pub(crate) mod flags;
pub(crate) mod version;

mod access;
mod audit;
mod certificates;
mod etcd;
mod identity;
mod images;
mod installers;
mod kubelet_file;
mod manifests;
mod missing_file;
pub(crate) mod own_config;
mod patches;
mod phases;
mod program_files;
mod runtime;
mod stages;
mod static_pods;
mod taints;
mod updates;
mod values;
mod volumes;

use capi_engine::Rule;

use crate::setup::Setup;

/// The rules on kubeadm's settings. They are in one list, so that the settings are read once.
pub(crate) const SETUP: [Rule<Setup>; 8] = [
    fields::IMAGE_PULL_POLICY,
    fields::KUBEADM_FEATURE_GATE,
    fields::KEY_ALGORITHM,
    fields::REMOVED_PHASE,
    fields::DROPPED_FIELD,
    fields::FROZEN_REGISTRY,
    static_pods::KUBE_VIP_ADMIN_CONF,
    static_pods::UNMOUNTED_FILE,
];
