//! What the tools share: the list of policies, admission requests and module metadata.

mod module;
mod request;

use capi_engine::Policy;
pub use module::{METADATA_SECTION, module_metadata};
pub use request::{Request, split_api_version};

/// A policy, and its README.
pub struct Entry {
    /// The declaration.
    pub policy: &'static Policy,
    /// The README as it was when the tool was built.
    pub readme: &'static str,
}

macro_rules! entry {
    ($folder:literal, $policy:path) => {
        Entry { policy: &$policy, readme: include_str!(concat!("../../../policies/", $folder, "/README.md")) }
    };
}

/// Every policy. A line here puts a policy into the build, the tests, the chart, Artifact Hub and `capi-check`.
pub static CATALOG: &[Entry] = &[
    entry!("machinepool-bootstrap", machinepool_bootstrap::POLICY),
    entry!("provider-id", provider_id::POLICY),
    entry!("bootstrap-format", bootstrap_format::POLICY),
    entry!("kubeadm-config", kubeadm_config::POLICY),
    entry!("machine-image", machine_image::POLICY),
    entry!("cluster-wiring", cluster_wiring::POLICY),
    entry!("provider-config", provider_config::POLICY),
    entry!("deletion-guard", deletion_guard::POLICY),
    entry!("cluster-topology", cluster_topology::POLICY),
];

/// Every policy's declaration.
pub fn policies() -> impl Iterator<Item = &'static Policy> {
    CATALOG.iter().map(|entry| entry.policy)
}

/// The policy of this name.
pub fn policy(name: &str) -> Option<&'static Policy> {
    policies().find(|policy| policy.name == name)
}
