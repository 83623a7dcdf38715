//! Fields of machines that a class and a Cluster may both set, as v1beta2 spells them. The Cluster's value wins.

use serde_json::Value;

use crate::class::Section;
use crate::cluster::Entry;
use crate::{Place, json};

/// One field, and where each API version has it in a class's section and in a Cluster's entry.
pub(crate) struct MachineField {
    v1beta2: &'static str,
    v1beta1: &'static str,
    /// Turns the v1beta1 value into the v1beta2 one.
    convert: fn(&Value) -> Option<Value>,
}

const fn moved(v1beta2: &'static str, v1beta1: &'static str) -> MachineField {
    MachineField { v1beta2, v1beta1, convert: |value| Some(value.clone()) }
}

const fn same(name: &'static str) -> MachineField {
    moved(name, name)
}

const fn timeout(v1beta2: &'static str, v1beta1: &'static str) -> MachineField {
    MachineField { v1beta2, v1beta1, convert: |value| parse_duration(value.as_str()?).map(Value::from) }
}

const REPLICAS: MachineField = same("replicas");
const ROLLOUT_AFTER: MachineField = same("rollout.after");
const GATES: MachineField = same("readinessGates");
const TAINTS: MachineField = same("taints");
const MIN_READY: MachineField = same("minReadySeconds");
const DRAIN: MachineField = timeout("deletion.nodeDrainTimeoutSeconds", "nodeDrainTimeout");
const DETACH: MachineField = timeout("deletion.nodeVolumeDetachTimeoutSeconds", "nodeVolumeDetachTimeout");
const DELETION: MachineField = timeout("deletion.nodeDeletionTimeoutSeconds", "nodeDeletionTimeout");
const STRATEGY: MachineField = MachineField {
    v1beta2: "rollout.strategy",
    v1beta1: "strategy",
    convert: |strategy| {
        let copy = |dotted| json::get(strategy, dotted).cloned().into();
        let rolling =
            [("maxUnavailable", copy("rollingUpdate.maxUnavailable")), ("maxSurge", copy("rollingUpdate.maxSurge"))];
        Some(json::without_empty([("type", copy("type")), ("rollingUpdate", json::without_empty(rolling))]))
    },
};

/// Each field, and where a rendered object has it.
pub(crate) type Targets = &'static [(MachineField, &'static str)];

pub(crate) const CONTROL_PLANE_V1BETA2: Targets = &[
    (REPLICAS, "spec.replicas"),
    (ROLLOUT_AFTER, "spec.rollout.after"),
    (GATES, "spec.machineTemplate.spec.readinessGates"),
    (TAINTS, "spec.machineTemplate.spec.taints"),
    (DRAIN, "spec.machineTemplate.spec.deletion.nodeDrainTimeoutSeconds"),
    (DETACH, "spec.machineTemplate.spec.deletion.nodeVolumeDetachTimeoutSeconds"),
    (DELETION, "spec.machineTemplate.spec.deletion.nodeDeletionTimeoutSeconds"),
];

/// A target whose name ends in `Timeout` takes a Go duration.
pub(crate) const CONTROL_PLANE_V1BETA1: Targets = &[
    (REPLICAS, "spec.replicas"),
    (ROLLOUT_AFTER, "spec.rollout.after"),
    (GATES, "spec.machineTemplate.readinessGates"),
    (TAINTS, "spec.machineTemplate.spec.taints"),
    (DRAIN, "spec.machineTemplate.nodeDrainTimeout"),
    (DETACH, "spec.machineTemplate.nodeVolumeDetachTimeout"),
    (DELETION, "spec.machineTemplate.nodeDeletionTimeout"),
];

pub(crate) const DEPLOYMENT: Targets = &[
    (REPLICAS, "spec.replicas"),
    (ROLLOUT_AFTER, "spec.rollout.after"),
    (STRATEGY, "spec.rollout.strategy"),
    (moved("deletion.order", "strategy.rollingUpdate.deletePolicy"), "spec.deletion.order"),
    (moved("healthCheck.remediation.maxInFlight", "strategy.remediation.maxInFlight"), "spec.remediation.maxInFlight"),
    (same("failureDomain"), "spec.template.spec.failureDomain"),
    (MIN_READY, "spec.template.spec.minReadySeconds"),
    (GATES, "spec.template.spec.readinessGates"),
    (TAINTS, "spec.template.spec.taints"),
    (DRAIN, "spec.template.spec.deletion.nodeDrainTimeoutSeconds"),
    (DETACH, "spec.template.spec.deletion.nodeVolumeDetachTimeoutSeconds"),
    (DELETION, "spec.template.spec.deletion.nodeDeletionTimeoutSeconds"),
];

pub(crate) const POOL: Targets = &[
    (REPLICAS, "spec.replicas"),
    (same("failureDomains"), "spec.failureDomains"),
    (MIN_READY, "spec.template.spec.minReadySeconds"),
    (TAINTS, "spec.template.spec.taints"),
    (DRAIN, "spec.template.spec.deletion.nodeDrainTimeoutSeconds"),
    (DETACH, "spec.template.spec.deletion.nodeVolumeDetachTimeoutSeconds"),
    (DELETION, "spec.template.spec.deletion.nodeDeletionTimeoutSeconds"),
];

impl MachineField {
    /// The value for a target, and where it was written.
    pub(crate) fn value(&self, target: &str, entry: &Entry<'_>, section: &Section) -> Option<(Value, Place)> {
        let (value, place) = match self.read(entry.json) {
            Some((value, spelling)) => (value, Place::in_cluster(entry.path.keys(spelling))),
            None => {
                let (value, spelling) = self.read(&section.json)?;
                (value, Place::in_class(section.path.keys(spelling)))
            }
        };
        Some((if target.ends_with("Timeout") { format_duration(value.as_u64()?).into() } else { value }, place))
    }

    fn read(&self, json: &Value) -> Option<(Value, &'static str)> {
        let (spelling, value) = json::first(json, &[self.v1beta2, self.v1beta1])?;
        let value = if spelling == self.v1beta2 { value.clone() } else { (self.convert)(value)? };
        (!json::is_empty(&value)).then_some((value, spelling))
    }
}

/// A Go duration such as `1m30.5s`, in whole seconds. A negative one is zero.
fn parse_duration(text: &str) -> Option<u64> {
    let mut rest = text.trim_start_matches(['+', '-']);
    let mut nanoseconds = 0.0;
    while !rest.is_empty() && rest != "0" {
        let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
        let (number, tail) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let (unit, tail) = tail.split_at(tail.find(is_numeric).unwrap_or(tail.len()));
        let scale = match unit {
            "h" => 3600e9,
            "m" => 60e9,
            "s" => 1e9,
            "ms" => 1e6,
            "us" | "µs" | "μs" => 1e3,
            "ns" => 1.0,
            _ => return None,
        };
        nanoseconds += (number.parse::<f64>().ok()? * scale).round();
        rest = tail;
    }
    Some(if text.starts_with('-') { 0 } else { (nanoseconds / 1e9).min(f64::from(i32::MAX)) as u64 })
}

fn format_duration(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds}s"),
        (0, minutes, seconds) => format!("{minutes}m{seconds}s"),
        (hours, minutes, seconds) => format!("{hours}h{minutes}m{seconds}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_comes_back_in_whole_seconds() {
        let round_trip = |text| parse_duration(text).map(format_duration);
        for (text, expected) in [("90s", "1m30s"), ("1.5h", "1h30m0s"), ("1999ms", "1s"), ("0", "0s"), ("-5m", "0s")] {
            assert_eq!(round_trip(text).as_deref(), Some(expected), "{text}");
        }
        assert_eq!((round_trip("5"), round_trip("1d"), round_trip("m")), (None, None, None));
    }
}
