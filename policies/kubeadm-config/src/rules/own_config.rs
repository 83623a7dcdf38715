//! The rules that need a config's files and commands.

use capi_engine::Rule;

use super::{
    access, audit, certificates, etcd, identity, images, installers, kubelet_file, manifests, missing_file, patches,
    phases, program_files, runtime, stages, taints, updates, values, volumes,
};
use crate::own::OwnConfig;

pub(crate) const RULES: [Rule<OwnConfig>; 29] = [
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
    program_files::INVALID_PROGRAM_FILE,
    updates::BREAKING_FLAG_CHANGE,
    etcd::ETCD_DATA_NOT_EMPTY,
    etcd::INVALID_ETCD_FLAG,
    etcd::ETCD_VERSION,
    images::MISSING_IMAGE,
    access::BLOCKED_JOIN,
    access::UNREACHABLE_ETCD,
    identity::SHARED_NODE_IDENTITY,
    stages::INIT_JOIN_MISMATCH,
    stages::UNREAD_INIT_CONFIGURATION,
    runtime::DOCKERSHIM_SOCKET,
    runtime::CGROUP_DRIVER_MISMATCH,
    runtime::CONTAINERD_WITHOUT_CRI,
    installers::INSTALLER_VERSION,
    installers::RETIRED_REPOSITORY,
    installers::PROXY_WITHOUT_EXCEPTIONS,
    audit::LOST_AUDIT_LOG,
    certificates::ENDLESS_ROLLOUT,
];
