//! Health checks, and the sizes of groups.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{CONTROL_PLANE_LABEL, quote};

use crate::field::Field;
use crate::kinds::{CORE, INFRASTRUCTURE};
use crate::selector::Selector;
use crate::set::{By, Manifest};
use crate::size::{Size, autoscaler_bounds, percentage};

pub(super) const RULES: [Rule<Manifest>; 4] =
    [PERCENT_ROUNDS_TO_ZERO, HEALTH_CHECK_CONDITION, REPLICAS_WITH_AUTOSCALER, AKS_WITHOUT_SYSTEM_POOL];

const THRESHOLDS: &[&str] = &["maxUnhealthy", "remediation.triggerIf.unhealthyLessThanOrEqualTo"];
const RANGES: &[&str] = &["unhealthyRange", "remediation.triggerIf.unhealthyInRange"];
const HEALTH_CHECKS: &[&str] = &["machineHealthCheck", "healthCheck"];

/// The conditions that the kubelet reports, each with its status on a healthy Node.
const NODE_CONDITIONS: &[(&str, &str)] = &[
    ("DiskPressure", "False"),
    ("MemoryPressure", "False"),
    ("NetworkUnavailable", "False"),
    ("PIDPressure", "False"),
    ("Ready", "True"),
];

const PERCENT_ROUNDS_TO_ZERO: Rule<Manifest> = Rule {
    name: "health-check-percent-rounds-to-zero",
    actions: Actions::WARN,
    about: "A health check allows a percentage of unhealthy machines that rounds down to none, so it never replaces \
            one. This holds in topologies too. A group under the autoscaler counts with its maximum. A threshold of \
            0, a range, and a control plane of one machine, which cannot be replaced anyway, all pass.",
    source: in_cluster_api!("core/reconcilers/machinehealthcheck/machinehealthcheck_controller.go"),
    check: percent_rounds_to_zero,
};

fn percent_rounds_to_zero(object: &Manifest<'_>, findings: &mut Findings) {
    if object.is_core(&["MachineHealthCheck"]) && !object.at("metadata.ownerReferences").exists() {
        let spec = object.at("spec");
        if let Some((message, count)) =
            selected_machines(*object).and_then(|count| Some((too_low(&spec, count)?, count)))
        {
            findings.add(&spec.first(THRESHOLDS).path(), message).subject(count.to_string());
        }
    } else if object.is_core(&["Cluster"]) && !object.may_be_patched {
        let (topology, class) = (object.at("spec.topology"), object.class());
        let classes = class.map(|class| class.at("spec.workers.machineDeployments").items()).unwrap_or_default();
        let control_plane = (topology.at("controlPlane"), class.map(|class| class.at("spec.controlPlane")), 2);
        let workers = topology.at("workers.machineDeployments").items().into_iter().map(|entry| {
            let in_class = classes.iter().find(|class| class.at("class").text() == entry.at("class").text());
            (entry, in_class.cloned(), 1)
        });
        for (entry, in_class, fewest) in workers.chain([control_plane]) {
            let (own, replicas) = (entry.first(HEALTH_CHECKS), entry.at("replicas"));
            // Without `replicas`, something else decides on the size.
            let size =
                Size::read(&entry.at("metadata"), &replicas).filter(|size| replicas.exists() && size.most >= fewest);
            let Some(size) = size.filter(|_| own.first(&["enable", "enabled"]).text() != "false") else { continue };
            // A health check of the Cluster's own replaces the whole of the class's.
            if own.entries().iter().any(|field| !field.key().starts_with("enable")) {
                if let Some(message) = too_low(&own, size.most.into()) {
                    findings.add(&own.first(THRESHOLDS).path(), message).also_at(&replicas.path());
                }
            } else if let Some((class, check)) = class.zip(in_class.map(|it| it.first(HEALTH_CHECKS)))
                && let Some(message) = too_low(&check, size.most.into())
            {
                let message = format!("in the health check of {class}, {message}");
                findings.add(&replicas.path(), message).also_in(class.position, &check.first(THRESHOLDS).path());
            }
        }
    }
}

/// The most machines that a MachineHealthCheck will select, if that is known and a replacement is possible.
fn selected_machines(check: Manifest<'_>) -> Option<u64> {
    percentage(check.at("spec").first(THRESHOLDS).text())?;
    let (groups, selector) = (check.groups(), Selector::read(check.at("spec.selector"))?);
    let selection = groups.labels.select(&check.machine_scope()?, &selector);
    let sizes = selection.selected.iter().map(|number| Some(u64::from(groups.sizes[*number]?.most)));
    let count = sizes.sum::<Option<u64>>().filter(|_| selection.is_complete && !check.may_be_patched)?;
    let is_control_plane = |number: &usize| groups.labels.get(*number).values.contains_key(CONTROL_PLANE_LABEL);
    (count > 1 || !selection.selected.iter().any(is_control_plane)).then_some(count)
}

fn too_low(check: &Field<'_>, count: u64) -> Option<String> {
    let percent = percentage(check.first(THRESHOLDS).text()).filter(|_| !check.first(RANGES).exists())?;
    let machines = if count == 1 { "machine" } else { "machines" };
    (1..100).contains(&percent.saturating_mul(count)).then(|| {
        let enough = 100_u64.div_ceil(count);
        format!(
            "{percent}% of {count} {machines} rounds down to 0, so none will ever be replaced; \
         write 1, or at least {enough}%"
        )
    })
}

const HEALTH_CHECK_CONDITION: Rule<Manifest> = Rule {
    name: "health-check-condition",
    actions: Actions::WARN,
    about: "A health check waits for a Node condition that never occurs, or for one that every healthy or new Node \
            has. Types and statuses are compared letter for letter, and the API server accepts any. A type that is \
            like none of the kubelet's passes, since node-problem-detector adds its own.",
    source: in_cluster_api!("core/reconcilers/machinehealthcheck/machinehealthcheck_targets.go"),
    check: health_check_condition,
};

fn health_check_condition(object: &Manifest<'_>, findings: &mut Findings) {
    if !object.is_core(&["Cluster", "ClusterClass", "MachineHealthCheck"])
        || object.at("metadata.ownerReferences").exists()
    {
        return;
    }
    let lists = object.at("spec").find_all(&|key| matches!(key, "unhealthyConditions" | "unhealthyNodeConditions"));
    for condition in lists.iter().flat_map(Field::items) {
        let (kind, status, timeout) =
            (condition.at("type"), condition.at("status"), condition.first(&["timeout", "timeoutSeconds"]));
        let Some((name, value)) = kind.known().zip(status.known()).filter(|_| status.is_string()) else { continue };
        let known = NODE_CONDITIONS.iter().find(|known| capi_schema::is_slip(name, known.0));
        let (field, message) = match known {
            _ if name == "NotReady" => (
                kind,
                "no Node has the condition \"NotReady\", so this never applies; \
             use \"Ready\" with the status \"False\""
                    .into(),
            ),
            Some((meant, _)) if *meant != name => (
                kind,
                format!(
                    "no Node has the condition {}, so this never applies; \
                 did you mean \"{meant}\"?",
                    quote(name)
                ),
            ),
            _ if !matches!(value, "True" | "False" | "Unknown") => (
                status,
                format!(
                    "no condition has the status {}, so this never applies; \
                 write \"True\", \"False\" or \"Unknown\"",
                    quote(value)
                ),
            ),
            Some((_, healthy)) if *healthy == value => {
                let unhealthy = if value == "True" { "False" } else { "True" };
                (
                    status,
                    format!(
                        "{name} is \"{value}\" on every healthy Node, so machines will be replaced without \
                 end; write \"{unhealthy}\""
                    ),
                )
            }
            Some(("Ready", _)) if value == "False" && matches!(timeout.text(), "0" | "0s" | "0m" | "0m0s") => (
                timeout,
                "every new Node is at first not ready, so machines will be replaced without end; \
                 allow some minutes"
                    .into(),
            ),
            _ => continue,
        };
        findings.add(&field.path(), message).subject(name);
    }
}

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
