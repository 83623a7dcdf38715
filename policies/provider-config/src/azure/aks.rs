//! An AKS cluster and its agent pools.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, control_plane_version};

use super::{AGENT_POOL, AKS};
use crate::neighbours::{ControlPlane, Machines};
use crate::resource::Resource;
use crate::subnets::{overlap, range};

const DEFAULT_SERVICE_RANGE: &str = "10.0.0.0/16";

pub(super) const RULES_WITH_CLUSTER: [Rule<ControlPlane>; 1] = [SERVICE_RANGE];
pub(super) const RULES: [Rule<Resource>; 1] = [SYSTEM_POOL];
pub(super) const RULES_WITH_POOL: [Rule<Machines>; 2] = [POOL_REPLICAS, POOL_VERSION];

const SYSTEM_POOL: Rule<Resource> = Rule {
    name: "aks-system-pool",
    actions: Actions::WARN,
    about: "An AKS system pool is on Spot instances or may scale to zero, which AKS allows only for user pools.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/services/agentpools/spec.go",
    check: system_pool,
};

fn system_pool(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    if fields.text("mode").text() != "System" {
        return;
    }
    let (priority, least) = (fields.text("scaleSetPriority"), fields.at("scaling.minSize", Node::integer));
    if priority.text() == "Spot" {
        findings.add(&priority.path, "AKS refuses a system pool on Spot instances; write Regular, or set mode: User");
    }
    if least.value == Some(0) {
        findings.add(&least.path, "AKS refuses a system pool that can be empty; write at least 1, or set mode: User");
    }
}

const POOL_REPLICAS: Rule<Machines> = Rule {
    name: "aks-pool-replicas",
    actions: Actions::WARN,
    about: "A MachinePool's replicas are outside the sizes of its AKS pool, or are zero in a system pool. AKS then \
            refuses to create it. Replicas default to 1. Once a pool scales by itself they are not read, so this only \
            warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/services/agentpools/spec.go",
    check: pool_replicas,
};

fn pool_replicas(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(pool) = machines.infrastructure(&[AGENT_POOL]).map(|pool| pool.fields()) else { return };
    let Some((replicas, path)) = machines.pool_replicas() else { return };
    let [least, most] = ["minSize", "maxSize"].map(|key| pool.child("scaling").integer(key));
    let mode = pool.text("mode");
    let (problem, other) = match (least.value, most.value) {
        (Some(size), _) if replicas < size => (format!("below the pool's minSize of {size}"), least.path),
        (_, Some(size)) if replicas > size => (format!("above the pool's maxSize of {size}"), most.path),
        _ if replicas == 0 && mode.text() == "System" => ("too few for a system pool".into(), mode.path),
        _ => return,
    };
    let message =
        format!("replicas is {replicas}, {problem}, so AKS does not create it; set replicas within its limits");
    findings.add(&path, message).also_at(&other);
}

const POOL_VERSION: Rule<Machines> = Rule {
    name: "aks-pool-version",
    actions: Actions::WARN,
    about: "An AKS pool is on a later patch release than its control plane. The provider then stops reconciling the \
            control plane. A later minor version is left to `version-skew`. One commit that raises both may be applied \
            in either order, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/managedcontrolplane.go",
    check: pool_version,
};

fn pool_version(machines: &Machines<'_>, findings: &mut Findings) {
    if machines.infrastructure_kind() == AGENT_POOL
        && let Some(pool) = machines.group.parsed_version()
        && let Some((control_plane, path)) = machines.cluster_part(&[AKS]).and_then(control_plane_version)
        && pool.release == control_plane.release
        && pool.patch > control_plane.patch
    {
        let message = format!(
            "this is later than the control plane's {}.{}, so the provider stops reconciling the cluster; upgrade the \
             control plane first",
            control_plane.release, control_plane.patch
        );
        findings.add(&machines.group.version.path, message).also_at(&path);
    }
}

const SERVICE_RANGE: Rule<ControlPlane> = Rule {
    name: "aks-service-range",
    actions: Actions::WARN,
    about: "The service range of an AKS cluster overlaps its nodes' subnet, which AKS refuses. A Cluster without a \
            range gets 10.0.0.0/16. A subnet that is left to the provider passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/managedcontrolplane.go",
    check: service_range,
};

fn service_range(ControlPlane { fields, cluster, .. }: &ControlPlane<'_>, findings: &mut Findings) {
    let subnet = fields.at("virtualNetwork.subnet.cidrBlock", Node::text);
    let services = cluster.service_ranges.first().map_or_else(|| DEFAULT_SERVICE_RANGE.parse().ok(), range);
    if let (Some(nodes), Some(services)) = (range(&subnet), services)
        && overlap(&nodes, &services)
    {
        let message = format!(
            "this overlaps the service range {services}, so AKS refuses the cluster; set another range in the \
             Cluster's clusterNetwork.services"
        );
        findings.add(&subnet.path, message).also_at(&cluster.service_ranges.path);
    }
}
