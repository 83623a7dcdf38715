//! Strings that fit the schema of one of Cluster API's own kinds, and that its webhooks cannot parse.

use capi_model::{Kind, duration_in_seconds};

use crate::field::Field;
use crate::kinds::{CONTROL_PLANE, CORE};
use crate::set::Manifest;
use crate::size::percentage;

const DURATION_KEYS: &[&str] = &[
    "minHealthyPeriod",
    "nodeDeletionTimeout",
    "nodeDrainTimeout",
    "nodeStartupTimeout",
    "nodeVolumeDetachTimeout",
    "retryPeriod",
    "timeout",
    "timeoutForControlPlane",
];
pub(super) const DURATION: &str = "a duration with the units h, m or s, such as 5m or 300s";
const PERCENTAGE_KEYS: &[&str] =
    &["maxInFlight", "maxSurge", "maxUnavailable", "maxUnhealthy", "unhealthyLessThanOrEqualTo"];

pub(super) fn find_malformed(object: Manifest<'_>, report: &mut dyn FnMut(&Field<'_>, &str)) {
    if !is_own(object) || !matches!(&*object.version, "v1beta1" | "v1beta2") {
        return;
    }
    let mut check = |field: &Field<'_>, is_valid: fn(&str) -> bool, wanted: &str| {
        if field.is_string() && field.known().is_some_and(|text| !is_valid(text)) {
            report(field, &format!("\"{}\" must be {wanted}", field.key()));
        }
    };
    let spec = object.at("spec");
    if object.group == CORE || object.is(CONTROL_PLANE, "KubeadmControlPlane") {
        let version = spec.first(&["topology.version", "template.spec.version", "version"]);
        check(&version, is_semantic_version, "a version with three numbers, such as v1.33.0");
    }
    if object.version == "v1beta1" {
        for field in spec.find_all(&|key| DURATION_KEYS.contains(&key)) {
            check(&field, is_duration, DURATION);
        }
    }
    if object.group == CORE {
        for field in spec.find_all(&|key| PERCENTAGE_KEYS.contains(&key)) {
            check(&field, |text| percentage(text).is_some(), "a number without quotes, or a percentage such as 25%");
        }
    }
}

pub(super) fn wants_duration(object: Manifest<'_>, field: &Field<'_>) -> bool {
    is_own(object) && object.version == "v1beta1" && DURATION_KEYS.contains(&field.key())
}

fn is_own(object: Manifest<'_>) -> bool {
    object.group == CORE || Kind::find(&object.group, &object.kind).is_some_and(Kind::is_built_in)
}

fn is_semantic_version(text: &str) -> bool {
    let numbers = text.strip_prefix('v').unwrap_or(text).split(['-', '+']).next().unwrap_or_default().split('.');
    numbers.clone().count() == 3 && numbers.into_iter().all(|number| number.parse::<u64>().is_ok())
}

/// Whether Go's `time.ParseDuration` takes it.
fn is_duration(text: &str) -> bool {
    duration_in_seconds(text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_and_versions_are_read_as_go_reads_them() {
        assert!(["0", "300s", "1h30m", "1.5h", "-5m", "5m0s"].into_iter().all(is_duration));
        assert!(!["300", "5min", "1d", "5 m", "m", "1h30"].into_iter().any(is_duration));
        assert!(["v1.33.0", "1.33.0", "v1.33.1+rke2r1", "v1.30.2-eks-1"].into_iter().all(is_semantic_version));
        assert!(!["v1.33", "V1.33.0", "v1.33.x", "v1.33.0.1", "latest"].into_iter().any(is_semantic_version));
    }
}
