//! The node pools of GKE.

use capi_engine::{Actions, Findings, Rule};

use super::{GKE, NODE_POOL};
use crate::neighbours::Machines;

const DEFAULT_ZONE_COUNT: usize = 3;

pub(super) const RULES: [Rule<Machines>; 2] = [UNEVEN_REPLICAS, POOL_ON_AUTOPILOT];

const UNEVEN_REPLICAS: Rule<Machines> = Rule {
    name: "gke-uneven-replicas",
    actions: Actions::WARN,
    about: "A pool of a regional GKE cluster has replicas that its zones do not divide. The provider then creates \
            neither the pool nor a new cluster. It counts three zones unless `nodeLocations` names others. A pool that \
            exists is not checked again, so updates pass and this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/cloud/services/shared/machinepool.go",
    check: uneven_replicas,
};

fn uneven_replicas(machines: &Machines<'_>, findings: &mut Findings) {
    if machines.context.is_new
        && let Some(pool) = machines.infrastructure(&[NODE_POOL])
        && let Some((replicas, path)) = machines.pool_replicas()
        && let zones = pool.fields().texts("nodeLocations")
        && let count = if zones.is_empty() { DEFAULT_ZONE_COUNT } else { zones.len() }
        && usize::try_from(replicas).is_ok_and(|replicas| !replicas.is_multiple_of(count))
        && let Some(location) = machines.cluster_part(&[GKE]).map(|gke| gke.fields().text("location"))
        && location.known().is_some_and(|location| location.matches('-').count() == 1)
    {
        let message = format!(
            "replicas is {replicas} and the pool has {count} zones, so the provider does not create it; write a \
             multiple of {count}, or set nodeLocations"
        );
        findings.add(&path, message).also_at(&zones.path);
    }
}

const POOL_ON_AUTOPILOT: Rule<Machines> = Rule {
    name: "gke-pool-on-autopilot",
    actions: Actions::DENY,
    about: "A GKE cluster in Autopilot mode has a MachinePool. The provider does not create such a cluster while it \
            has one.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/cloud/services/container/clusters/reconcile.go",
    check: pool_on_autopilot,
};

fn pool_on_autopilot(machines: &Machines<'_>, findings: &mut Findings) {
    if let Some(pool) = machines.group.infrastructure_ref.as_ref().filter(|pool| pool.kind == NODE_POOL)
        && let Some(autopilot) = machines.cluster_part(&[GKE]).map(|gke| gke.fields().flag("enableAutopilot"))
        && autopilot.is_true()
    {
        let message = "Autopilot manages its own nodes, and the provider refuses pools beside it; remove this \
                       MachinePool, or turn enableAutopilot off";
        findings.add(&pool.path, message).also_at(&autopilot.path);
    }
}
