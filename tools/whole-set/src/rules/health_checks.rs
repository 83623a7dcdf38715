//! Health checks that never replace a machine, or never stop.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{CONTROL_PLANE_LABEL, quote};

use crate::field::Field;
use crate::selector::Selector;
use crate::set::Manifest;
use crate::size::{Size, percentage};

pub(super) const RULES: [Rule<Manifest>; 2] = [PERCENT_ROUNDS_TO_ZERO, HEALTH_CHECK_CONDITION];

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
    if object.is_core(&["MachineHealthCheck"]) && !object.has_owner() {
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
    if !object.is_core(&["Cluster", "ClusterClass", "MachineHealthCheck"]) || object.has_owner() {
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
