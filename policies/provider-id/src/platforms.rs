//! How a Node gets its provider ID on each infrastructure provider.

use capi_model::Reference;

/// What the machines of one infrastructure provider need, so that their Nodes get the right provider ID.
pub(crate) struct Platform {
    /// The provider's name in the model.
    pub(crate) name: &'static str,
    /// How the provider IDs of its machines begin.
    pub(crate) prefixes: &'static [&'static str],
    pub(crate) writer: Writer,
    /// Whether the writer finds the machine of a Node by the Node's name.
    pub(crate) goes_by_node_name: bool,
}

/// What writes the provider ID to a Node whose kubelet has no `provider-id`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Writer {
    /// A cloud controller, which only looks at the Nodes of kubelets with `cloud-provider: external`.
    CloudController,
    /// The infrastructure provider, through the workload cluster's API.
    Provider,
    /// The infrastructure provider, which finds the Node by the label `metal3.io/uuid`.
    ProviderByLabel,
    /// Nothing writes it in the provider's form.
    Nobody,
}

impl Platform {
    /// The platform of the machines that are made from a template or a pool.
    pub(crate) fn of(infrastructure: &Reference<'_>) -> Option<&'static Self> {
        // The members of a managed pool are set up by the cloud's own service.
        let kind = infrastructure.known_kind().filter(|kind| !kind.name.contains("Managed"))?;
        PLATFORMS.iter().find(|platform| platform.name == kind.provider())
    }

    const fn new(name: &'static str, prefixes: &'static [&'static str], writer: Writer) -> Self {
        Self { name, prefixes, writer, goes_by_node_name: false }
    }

    const fn by_node_name(self) -> Self {
        Self { goes_by_node_name: true, ..self }
    }
}

const PLATFORMS: &[Platform] = {
    use Writer::*;
    &[
        Platform::new("aws", &["aws:///"], CloudController).by_node_name(),
        Platform::new("azure", &["azure:///"], CloudController).by_node_name(),
        Platform::new("byoh", &["byoh://"], Provider),
        // Its cloud controller writes `external-cloudstack://`.
        Platform::new("cloudstack", &["cloudstack:///"], Nobody),
        Platform::new("digitalocean", &["digitalocean://"], CloudController).by_node_name(),
        Platform::new("docker", &["docker:////", "in-memory://"], Provider).by_node_name(),
        Platform::new("gcp", &["gce://"], CloudController),
        Platform::new("hetzner", &["hcloud://", "hrobot://"], CloudController).by_node_name(),
        Platform::new("ibmcloud", &["ibm://", "ibmpowervs://"], CloudController),
        Platform::new("kubevirt", &["kubevirt://"], Provider).by_node_name(),
        Platform::new("linode", &["linode://"], CloudController),
        Platform::new("metal3", &["metal3://"], ProviderByLabel),
        Platform::new("nutanix", &["nutanix://"], CloudController),
        Platform::new("oci", &["oci://"], CloudController),
        Platform::new("openstack", &["openstack:///", "openstack://"], CloudController).by_node_name(),
        Platform::new("outscale", &["aws:///"], CloudController),
        Platform::new("packet", &["equinixmetal://"], CloudController),
        Platform::new("proxmox", &["proxmox://"], CloudController),
        Platform::new("scaleway", &["scaleway://"], CloudController),
        Platform::new("tinkerbell", &["tinkerbell://"], Nobody),
        Platform::new("vsphere", &["vsphere://"], CloudController),
        Platform::new("vultr", &["vultr://"], CloudController),
    ]
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_is_a_provider_of_the_model() {
        for platform in PLATFORMS {
            assert!(capi_model::Provider::all().any(|provider| provider.name == platform.name), "{}", platform.name);
        }
    }
}
