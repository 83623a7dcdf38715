//! The sections of the index, in the order of the page.

/// A heading of the index, and the key by which `rules.txt` names it.
#[derive(Debug, PartialEq)]
pub(super) struct Section {
    pub(super) key: &'static str,
    pub(super) title: &'static str,
    /// What to know before reading its rules. It may be empty.
    pub(super) note: &'static str,
}

const fn section(key: &'static str, title: &'static str, note: &'static str) -> Section {
    Section { key, title, note }
}

/// What the operator sees, roughly in the order of a cluster's life.
#[rustfmt::skip]
pub(super) static SYMPTOMS: &[Section] = &[
    section("refused", "The manifest is refused",
        "The API server, a webhook or your GitOps tool rejects it. These rules say so earlier, in the pull request."),
    section("topology", "A Cluster with a ClusterClass is stuck",
        "Cluster API refuses the Cluster, or its condition `TopologyReconciled` is false and no change takes effect."),
    section("infrastructure", "The cluster's infrastructure never becomes ready",
        "The Cluster stays in `Provisioning`, and its network or load balancer is missing."),
    section("no-machine", "No Machine is created",
        "A control plane or a group of workers stays short of its replicas."),
    section("no-bootstrap", "The Machine stays in Pending",
        "Its bootstrap config never becomes ready, because no bootstrap data can be made from it."),
    section("provisioning", "The Machine stays in Provisioning",
        "The provider creates no VM, host or node pool, or never reports it ready."),
    section("control-plane", "The control plane never starts",
        "The API server, etcd or another of its programs does not come up, or a managed service creates no cluster. \
         What keeps a node from [joining](#the-node-never-joins) can stop the first machine too."),
    section("endpoint", "The API server cannot be reached",
        "Nothing answers at the cluster's endpoint, although the API server may be running."),
    section("join", "The node never joins",
        "The machine boots and no Node appears, so the Machine stays in `Provisioned` or `Provisioning`."),
    section("node-id", "The Machine does not find its Node",
        "The Node exists, and the Machine stays in `Provisioned`, because their provider IDs do not match."),
    section("network", "The node or its pods have no network",
        "A machine has no route, or pods cannot reach other nodes, Services or DNS."),
    section("workloads", "Pods or add-ons do not run",
        "The Node is there, and something that should run on it is missing or keeps restarting."),
    section("rollout", "A rollout hangs",
        "An upgrade or another replacement of machines starts, and never ends."),
    section("old-version", "Nodes run the wrong version or config",
        "The change was accepted, and the nodes do not have it."),
    section("update", "An update harms a running cluster",
        "A field is changed that a running cluster cannot follow."),
    section("scaling", "Machines are not scaled or replaced as asked",
        "There are too many or too few, or the autoscaler or a health check does nothing."),
    section("lost", "A setting is silently lost",
        "The cluster may come up, but without a file, disk, label or option that the manifest has."),
    section("clash", "Several things share one name, address or resource",
        "The first works and the others do not, or they undo each other's work."),
    section("security", "A protection is missing",
        "Nothing may fail, but something is open to others or goes unrecorded."),
    section("deletion", "Deletion hangs, or is a mistake",
        "Machines are left with nothing to remove them, or something that is still needed is deleted."),
    section("unchecked", "Something was not checked",
        "These are not faults of the cluster. They say that other rules could not run."),
];

/// Providers, and the parts of Cluster API that only some clusters use.
#[rustfmt::skip]
pub(super) static PROVIDERS: &[Section] = &[
    section("any", "Any provider", "A rule's page says where it covers only some."),
    section("class", "ClusterClass", "The rules of your providers run too, on the objects that the class gives."),
    section("kubeadm", "kubeadm", "With `format: ignition`, see [Ignition](#ignition) too."),
    section("ignition", "Ignition", "These are for kubeadm configs with `format: ignition`, as on Flatcar."),
    section("ck8s", "Canonical Kubernetes", ""),
    section("k0s", "k0s", "This includes k0smotron's hosted control planes and remote machines."),
    section("k3s", "k3s", ""),
    section("kamaji", "Kamaji", ""),
    section("rke2", "RKE2", ""),
    section("talos", "Talos", ""),
    section("aws", "AWS", ""),
    section("eks", "EKS", "See [AWS](#aws) too."),
    section("azure", "Azure", ""),
    section("aks", "AKS", "See [Azure](#azure) too."),
    section("cloudstack", "CloudStack", ""),
    section("gcp", "Google Cloud", ""),
    section("gke", "GKE", ""),
    section("hetzner", "Hetzner", ""),
    section("kubevirt", "KubeVirt", ""),
    section("metal3", "Metal3", ""),
    section("nutanix", "Nutanix", ""),
    section("openstack", "OpenStack", ""),
    section("oci", "Oracle Cloud", ""),
    section("outscale", "Outscale", ""),
    section("proxmox", "Proxmox", ""),
    section("vsphere", "vSphere", ""),
];
