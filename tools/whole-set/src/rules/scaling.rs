//! Groups of workers: who sets their size, and which of them a cluster must have.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use crate::field::Field;
use crate::kinds::{CORE, INFRASTRUCTURE};
use crate::set::{By, Manifest};
use crate::size::autoscaler_bounds;

pub(super) const RULES: [Rule<Manifest>; 2] = [REPLICAS_WITH_AUTOSCALER, AKS_WITHOUT_SYSTEM_POOL];

const REPLICAS_WITH_AUTOSCALER: Rule<Manifest> = Rule {
    name: "replicas-in-git-with-autoscaler",
    actions: Actions::WARN,
    about: "A manifest sets `replicas` on a group that the autoscaler sizes, so each apply undoes the scaling. In a \
            topology, Cluster API refuses that. An object that was read from a cluster passes, and so does one that \
            Flux applies only once. If Argo CD is told to ignore the field, or you apply the file once, exempt it.",
    source: in_cluster_api!("core/webhooks/admission/machinedeployment.go"),
    check: replicas_with_autoscaler,
};

fn replicas_with_autoscaler(object: &Manifest<'_>, findings: &mut Findings) {
    let is_applied_once =
        object.at("metadata.annotations").entry("kustomize.toolkit.fluxcd.io/ssa").text() == "IfNotPresent";
    if object.is_stored() || is_applied_once || object.group != CORE {
        return;
    }
    if object.is_core(&["MachineDeployment", "MachinePool", "MachineSet"]) {
        let replicas = object.at("spec.replicas");
        // Outside the bounds, `autoscaler-bounds` says more.
        if let [Some(min), Some(max)] = autoscaler_bounds(&object.at("metadata")).map(|bound| bound.count())
            && let Some(count) = replicas.count().filter(|count| min < max && (min..=max).contains(count))
        {
            let message = format!(
                "the autoscaler sizes {object}, so each apply will scale it back to {count}; remove replicas, and \
                 Cluster API keeps the current size"
            );
            findings.add(&replicas.path(), message);
        }
    }
    for entry in object.at("spec.topology.workers.machineDeployments").items() {
        if entry.at("replicas").exists() && autoscaler_bounds(&entry.at("metadata")).iter().any(Field::exists) {
            let name = entry.at("name").text();
            let message = format!(
                "Cluster API refuses replicas beside the autoscaler's annotations of {}; remove replicas",
                quote(name)
            );
            findings.add(&entry.at("replicas").path(), message).subject(name);
        }
    }
}

const AKS_WITHOUT_SYSTEM_POOL: Rule<Manifest> = Rule {
    name: "aks-without-system-pool",
    actions: Actions::WARN,
    about: "None of an AKS cluster's pools has the mode `System`, so the cluster is never created. If the set has \
            none of its pools, or lacks the infrastructure of one, they are taken to be kept elsewhere.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/managedcontrolplane.go",
    check: aks_without_system_pool,
};

fn aks_without_system_pool(object: &Manifest<'_>, findings: &mut Findings) {
    let is_aks = object.is(INFRASTRUCTURE, "AzureManagedControlPlane");
    let Some(cluster) = is_aks.then(|| object.cluster()).flatten() else { return };
    let by = By::KindAndNamespace("MachinePool", &object.namespace);
    let nearby: Vec<_> = object.nearby(by).collect();
    let own = nearby.iter().filter(|pool| pool.at("spec.clusterName").text() == cluster.name);
    let Some(pools) = own.map(|pool| pool.parts().last()?.found()).collect::<Option<Vec<_>>>() else { return };
    let is_user_pool = |pool: &Manifest<'_>| pool.at("spec.mode").text() == "User" && !pool.may_be_patched;
    if let Some(first) =
        pools.first().filter(|_| pools.iter().all(is_user_pool) && nearby.len() == object.set.all(by).len())
    {
        let message = format!(
            "no pool of {cluster} has the mode System, so AKS will not create it; \
             set that on {first}, or add such a pool"
        );
        findings
            .add(&object.at("metadata.name").path(), message)
            .also_in(first.position, &first.at("spec.mode").path());
    }
}
