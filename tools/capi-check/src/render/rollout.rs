//! Whether a change replaces machines. This follows `controlplane/kubeadm/internal/filters.go` and
//! `internal/controllers/machinedeployment/mdutil/util.go` of Cluster API v1.13.

use serde::Serialize;
use serde_json::Value;

use super::diff::{Difference, Edit};
use super::parts::{Part, PartName, Slot};
use crate::input;

/// What happens to the machines that are running, from the mildest to the gravest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Rollout {
    Kept,
    /// A template or a config is edited under its old name, which only later machines notice.
    KeptOutdated,
    MaybeReplaced,
    Replaced,
}

/// The fields of `kubeadmConfigSpec` that KubeadmControlPlane leaves out when it compares machines.
const NOT_COMPARED: [&str; 6] = [
    "clusterConfiguration.controlPlaneEndpoint",
    "clusterConfiguration.dns",
    "clusterConfiguration.apiServer.timeoutForControlPlane",
    "initConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds",
    "joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds",
    "joinConfiguration.discovery",
];
/// The fields of any control plane that change without new machines, apart from a reference among them.
const CHANGED_IN_PLACE: [&str; 8] = [
    "spec.replicas",
    "spec.machineTemplate",
    "spec.rollout",
    "spec.rolloutStrategy",
    "spec.rolloutBefore",
    "spec.remediation",
    "spec.remediationStrategy",
    "spec.machineNaming",
];

/// What one difference, in one object of a part, does to its machines.
pub(super) fn of(name: &PartName, [old, new]: [&Part; 2], slot: Slot, difference: &Difference<'_>) -> Rollout {
    let main = new.objects.get(&Slot::Main).unwrap_or(&Value::Null);
    let rollout = match (name, slot) {
        (PartName::Cluster, _) => Rollout::Kept,
        _ if !difference.is_in("spec") || respells_the_version(difference) => Rollout::Kept,
        (PartName::ControlPlane, Slot::Main) => of_control_plane(main, difference),
        (_, Slot::Main) => of_workers(difference),
        (PartName::Pool(_), Slot::Infrastructure) => Rollout::MaybeReplaced,
        // The topology controller makes a new template for each change, but edits a pool's config in place.
        (PartName::ControlPlane | PartName::Deployment(_), _) if new.is_rendered => Rollout::Replaced,
        _ => Rollout::KeptOutdated,
    };
    let [old_version, new_version] = [old, new].map(|part| part.objects.get(&slot).map(|object| &object["apiVersion"]));
    let may_only_be_converted = old_version != new_version && !is_changed_scalar(difference);
    let strategy = [&main["spec"]["rollout"]["strategy"], &main["spec"]["strategy"]];
    let is_left_to_others =
        matches!(name, PartName::Pool(_)) || strategy.iter().any(|strategy| strategy["type"] == "OnDelete");
    if may_only_be_converted || is_left_to_others || may_be_a_default(difference) || may_be_the_same(difference) {
        rollout.min(Rollout::MaybeReplaced)
    } else {
        rollout
    }
}

fn of_workers(difference: &Difference<'_>) -> Rollout {
    let fields = ["version", "failureDomain", "bootstrap.dataSecretName"];
    let is_compared = fields.iter().any(|field| difference.is_in(&format!("spec.template.spec.{field}")));
    if is_compared || changes_a_reference(difference) || asks_for_a_rollout(difference) {
        Rollout::Replaced
    } else {
        Rollout::Kept
    }
}

fn of_control_plane(control_plane: &Value, difference: &Difference<'_>) -> Rollout {
    let is_in_config = |field: &str| difference.is_in(&format!("spec.kubeadmConfigSpec.{field}"));
    let homes = ["machineTemplate", "infrastructureRef", "infrastructureTemplate"];
    if homes.iter().all(|key| control_plane["spec"][key].is_null()) && control_plane["kind"] != "KubeadmControlPlane" {
        // A managed or hosted control plane has no machines.
        Rollout::Kept
    } else if difference.is_in("spec.version") || changes_a_reference(difference) || asks_for_a_rollout(difference) {
        Rollout::Replaced
    } else if CHANGED_IN_PLACE.iter().any(|field| difference.is_in(field)) {
        Rollout::Kept
    } else if control_plane["kind"] != "KubeadmControlPlane" {
        Rollout::MaybeReplaced
    } else if !difference.is_in("spec.kubeadmConfigSpec") || NOT_COMPARED.into_iter().any(is_in_config) {
        Rollout::Kept
    } else if is_in_config("initConfiguration") {
        // Only the first machine was made with it, and that may be long gone.
        Rollout::MaybeReplaced
    } else {
        Rollout::Replaced
    }
}

/// A reference's API version and namespace are no part of what it points at.
fn changes_a_reference(difference: &Difference<'_>) -> bool {
    let mut keys = difference.path.iter().rev().map(|step| step.key().unwrap_or_default());
    matches!(keys.next(), Some("name" | "kind"))
        && matches!(keys.next(), Some("configRef" | "infrastructureRef" | "infrastructureTemplate"))
}

/// Cluster API's webhooks add a missing `v`.
fn respells_the_version(difference: &Difference<'_>) -> bool {
    let [old, new] = [difference.old, difference.new].map(|value| Some(value.as_str()?.trim_start_matches('v')));
    (difference.is_in("spec.version") || difference.is_in("spec.template.spec.version")) && old == new
}

fn asks_for_a_rollout(difference: &Difference<'_>) -> bool {
    difference.edit() != Edit::Removed
        && (difference.is_in("spec.rollout.after") || difference.is_in("spec.rolloutAfter"))
}

fn is_changed_scalar(difference: &Difference<'_>) -> bool {
    difference.old.is_string() && difference.new.is_string()
}

/// A variable may hold what was written out before, and one secret has many ciphertexts.
fn may_be_the_same(difference: &Difference<'_>) -> bool {
    let [old, new] =
        [difference.old, difference.new].map(|value| value.as_str().filter(|text| input::is_unknown_word(text)));
    // With the same variables in both, it is the text around them that has changed.
    let variables = |text: &str| {
        Vec::from_iter(text.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.to_owned())))
    };
    match (old, new) {
        (Some(old), Some(new)) => !old.contains("${") || variables(old) != variables(new),
        _ => old.or(new).is_some() && difference.edit() == Edit::Changed,
    }
}

/// Whether a field comes or goes with a value that Cluster API may not tell from its absence.
fn may_be_a_default(difference: &Difference<'_>) -> bool {
    [difference.old, difference.new].iter().all(|value| match value {
        Value::Null => true,
        Value::String(text) => matches!(text.as_str(), "" | "cloud-config" | "IfNotPresent"),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        Value::Bool(is_on) => !is_on,
        Value::Number(_) => false,
    })
}
