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
    /// The providers that it covers, for the table of policies.
    pub providers: &'static str,
    /// The README as it was when the tool was built.
    pub readme: &'static str,
}

macro_rules! entry {
    ($folder:literal, $policy:path, $providers:literal) => {
        Entry {
            policy: &$policy,
            providers: $providers,
            readme: include_str!(concat!("../../../policies/", $folder, "/README.md")),
        }
    };
}

/// Every policy. A line here puts a policy into the build, the tests, the chart, Artifact Hub and `capi-check`.
pub static CATALOG: &[Entry] = &[
    entry!("machinepool-bootstrap", machinepool_bootstrap::POLICY, "any"),
    entry!(
        "provider-id",
        provider_id::POLICY,
        "AWS, Azure, Hetzner, Metal3, OpenStack, Outscale, Proxmox, vSphere and the others in its README"
    ),
    entry!("bootstrap-format", bootstrap_format::POLICY, "kubeadm, RKE2, k3s"),
    entry!("kubeadm-config", kubeadm_config::POLICY, "kubeadm, and the flags of RKE2, k3s, k0s, Kamaji and EKS"),
    entry!(
        "machine-image",
        machine_image::POLICY,
        "AWS, Azure, GCP, KubeVirt, Nutanix, OpenStack, Proxmox, vSphere and the others in its README"
    ),
    entry!("cluster-wiring", cluster_wiring::POLICY, "any"),
    entry!(
        "provider-config",
        provider_config::POLICY,
        "AWS and EKS, Azure and AKS, GCP and GKE, OCI, vSphere, OpenStack, Proxmox, Hetzner, Metal3, \
         KubeVirt, Nutanix, CloudStack, Talos, RKE2, k3s, k0s, Kamaji, Canonical Kubernetes"
    ),
    entry!("deletion-guard", deletion_guard::POLICY, "any"),
    entry!("cluster-topology", cluster_topology::POLICY, "those of the policies whose rules it runs"),
];

/// Every policy's declaration.
pub fn policies() -> impl Iterator<Item = &'static Policy> {
    CATALOG.iter().map(|entry| entry.policy)
}

/// The policy of this name.
pub fn policy(name: &str) -> Option<&'static Policy> {
    policies().find(|policy| policy.name == name)
}
