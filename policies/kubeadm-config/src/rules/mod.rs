pub(crate) mod fields;
pub(crate) mod flags;
pub(crate) mod static_pods;
pub(crate) mod version;

mod kubelet_file;
mod manifests;
mod missing_file;
pub(crate) mod own_config;
mod patches;
mod phases;
mod taints;
mod values;
mod volumes;
