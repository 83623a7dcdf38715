//! The kinds that are known by name, beyond those for which the model has views.

use std::sync::LazyLock;

use capi_model::Kind;
use capi_schema::{is_slip, nearest};

pub(crate) const CORE: &str = "cluster.x-k8s.io";
pub(crate) const ADD_ONS: &str = "addons.cluster.x-k8s.io";
pub(crate) const IPAM: &str = "ipam.cluster.x-k8s.io";
pub(crate) const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";
pub(crate) const CONTROL_PLANE: &str = "controlplane.cluster.x-k8s.io";
pub(crate) const METAL3_IPAM: &str = "ipam.metal3.io";

/// Cluster API's own kinds that the model lacks, with their API versions.
const OWN_KINDS: &[(&str, &str, &[&str])] = &[
    (CORE, "MachineHealthCheck", &["v1beta2", "v1beta1"]),
    (CORE, "MachineDrainRule", &["v1beta2", "v1beta1"]),
    (ADD_ONS, "ClusterResourceSet", &["v1beta2", "v1beta1"]),
    (ADD_ONS, "ClusterResourceSetBinding", &["v1beta2", "v1beta1"]),
    (IPAM, "IPAddress", &["v1beta2", "v1beta1", "v1alpha1"]),
    (IPAM, "IPAddressClaim", &["v1beta2", "v1beta1", "v1alpha1"]),
    ("runtime.cluster.x-k8s.io", "ExtensionConfig", &["v1beta2", "v1alpha1"]),
];

/// Providers' kinds that the model lacks, and whether each is in a namespace.
const PROVIDER_KINDS: &[(&str, &str, bool)] = &[
    (ADD_ONS, "HelmChartProxy", true),
    (ADD_ONS, "HelmReleaseProxy", true),
    (IPAM, "InClusterIPPool", true),
    (IPAM, "GlobalInClusterIPPool", false),
    (INFRASTRUCTURE, "AWSClusterControllerIdentity", false),
    (INFRASTRUCTURE, "AWSClusterRoleIdentity", false),
    (INFRASTRUCTURE, "AWSClusterStaticIdentity", false),
    (INFRASTRUCTURE, "AzureClusterIdentity", true),
    (INFRASTRUCTURE, "Metal3DataTemplate", true),
    (INFRASTRUCTURE, "Metal3RemediationTemplate", true),
    (INFRASTRUCTURE, "OCIClusterIdentity", true),
    (INFRASTRUCTURE, "OpenStackClusterIdentity", false),
    (INFRASTRUCTURE, "VSphereClusterIdentity", false),
];

/// Each known kind's group and name.
static KNOWN: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let modelled = Kind::all().chain(Kind::class_only()).map(|kind| (kind.group(), kind.name));
    let own = OWN_KINDS.iter().map(|&(group, name, _)| (group, name));
    modelled.chain(own).chain(PROVIDER_KINDS.iter().map(|&(group, name, _)| (group, name))).collect()
});

/// Whether the rules read objects of this API version and kind in full. Of others, an
/// [outline](crate::outline) is enough.
pub fn is_judged(api_version: &str, kind: &str) -> bool {
    let group = api_version.split('/').next().unwrap_or_default();
    // A MachineDeployment is often begun as a copy of a Deployment.
    let may_be_meant = group == "apps" || is_near_cluster_api(group);
    is_of_cluster_api(group) || (may_be_meant && KNOWN.iter().any(|known| known.1 == kind))
}

pub(crate) fn is_of_cluster_api(group: &str) -> bool {
    (group.ends_with(CORE) && group != "clusterctl.cluster.x-k8s.io" && !group.ends_with("multicluster.x-k8s.io"))
        || matches!(group, "metal3.io" | METAL3_IPAM)
}

/// Whether a group is one of Cluster API's with a slip in it.
fn is_near_cluster_api(group: &str) -> bool {
    let tail = |skipped| group.splitn(skipped, '.').last().unwrap_or_default();
    [1, 2].map(tail).iter().any(|tail| is_slip(tail, CORE) || *tail == "cluster.k8s.io")
}

pub(crate) fn is_known(group: &str, kind: &str) -> bool {
    KNOWN.contains(&(group, kind))
}

/// The groups that have a kind of this name.
pub(crate) fn groups_of(kind: &str) -> impl Iterator<Item = &'static str> {
    KNOWN.iter().filter(move |known| known.1 == kind).map(|known| known.0)
}

pub(crate) fn is_cluster_scoped(kind: &str) -> bool {
    kind == "Namespace" || PROVIDER_KINDS.iter().any(|&(_, name, is_namespaced)| name == kind && !is_namespaced)
}

/// The API versions of one of Cluster API's own kinds that the model lacks.
pub(crate) fn versions_of(group: &str, kind: &str) -> Option<&'static [&'static str]> {
    OWN_KINDS.iter().find(|own| (own.0, own.1) == (group, kind)).map(|own| own.2)
}

/// The known kind that an unknown one is a misspelling of.
pub(crate) fn meant_kind(group: &str, kind: &str) -> Option<&'static str> {
    let meant = nearest(kind, KNOWN.iter().filter(|known| known.0 == group).map(|known| known.1))?;
    // Providers' kinds differ from each other in a short prefix, as `OCIMachine` and `OscMachine` do.
    let same_ending = kind.bytes().rev().zip(meant.bytes().rev()).take_while(|(one, other)| one == other).count();
    let differs_in_prefix_only = kind.len().max(meant.len()) - same_ending <= 3 && !kind.eq_ignore_ascii_case(meant);
    (group == CORE || (is_slip(kind, meant) && !differs_in_prefix_only)).then_some(meant)
}

/// Whether a text has the form of an API version, such as `v1` or `v1beta2`.
pub(crate) fn is_version(text: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('v').is_some_and(|rest| {
        let numbers = rest.split_once("alpha").or_else(|| rest.split_once("beta"));
        numbers.map_or(is_number(rest), |(major, minor)| is_number(major) && is_number(minor))
    })
}

pub(crate) fn is_known_group(group: &str) -> bool {
    KNOWN.iter().any(|known| known.0 == group)
}
