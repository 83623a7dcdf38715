//! The rules that need a config's files and commands. They are one set, so that those are read once.

use capi_engine::Rule;

use super::{kubelet_file, manifests, missing_file, patches, phases, taints, values, volumes};
use crate::own::OwnConfig;

pub(crate) const RULES: [Rule<OwnConfig>; 10] = [
    values::INVALID_KUBEADM_VALUE,
    values::WORKER_CONTROL_PLANE,
    taints::INVALID_TAINT,
    phases::UNKNOWN_PHASE,
    volumes::INVALID_VOLUME,
    missing_file::MISSING_FILE,
    patches::INVALID_KUBEADM_PATCH,
    patches::IGNORED_FILE,
    kubelet_file::KUBELET_CONFIGURATION,
    manifests::INVALID_STATIC_POD,
];
