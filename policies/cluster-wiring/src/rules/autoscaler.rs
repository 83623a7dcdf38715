//! The cluster autoscaler's bounds.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION, Role, Text, quote};

use super::Machines;

pub(crate) const RULES: [Rule<Machines>; 2] = [MALFORMED_AUTOSCALER_BOUND, AUTOSCALER_BOUNDS];

pub(super) fn size(annotation: &Text<'_>) -> Option<i64> {
    annotation.value?.parse().ok().filter(|size| *size >= 0)
}

const MALFORMED_AUTOSCALER_BOUND: Rule<Machines> = Rule {
    name: "malformed-autoscaler-bound",
    actions: Actions::DENY,
    about: "An autoscaler size annotation is not a whole number of zero or more. An empty one only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/webhooks/admission/machinedeployment.go",
    check: malformed_bound,
};

fn malformed_bound(Machines { group, .. }: &Machines<'_>, findings: &mut Findings) {
    if !matches!(group.role(), Role::MachineDeployment | Role::MachineSet | Role::MachinePool) {
        return;
    }
    for key in [MIN_SIZE_ANNOTATION, MAX_SIZE_ANNOTATION] {
        let annotation = group.metadata().annotation(key);
        if let (Some(text), None) = (annotation.value, size(&annotation)) {
            findings
                .add(
                    &annotation.path,
                    format!(
                        "{} is not a number of machines, so the autoscaler ignores this group; write a whole number",
                        quote(text)
                    ),
                )
                .subject(key)
                // A chart renders a value that nobody set as an empty string.
                .only_warn_if(text.is_empty());
        }
    }
}

const AUTOSCALER_BOUNDS: Rule<Machines> = Rule {
    name: "autoscaler-bounds",
    actions: Actions::WARN,
    about: "An autoscaler bound is alone, the minimum is above the maximum, or `replicas` lies outside them. The \
            last never denies, since the autoscaler writes `replicas` too.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/8217",
    check: bounds,
};

fn bounds(machines: &Machines<'_>, findings: &mut Findings) {
    if !machines.are_users_workers() {
        return;
    }
    let [min, max] = [MIN_SIZE_ANNOTATION, MAX_SIZE_ANNOTATION].map(|key| machines.group.metadata().annotation(key));
    if min.value.is_some() != max.value.is_some() {
        let (missing, given) = if min.value.is_some() { (&max, &min) } else { (&min, &max) };
        findings
            .add(&missing.path, "the autoscaler ignores a group unless it has both bounds; add this annotation")
            .also_at(&given.path)
            .subject("alone");
    }
    let (Some(lowest), Some(highest)) = (size(&min), size(&max)) else { return };
    let replicas = machines.group.replicas();
    if lowest > highest {
        findings
            .add(
                &min.path,
                format!(
                    "the minimum of {lowest} is above the maximum of {highest}, so the group is not scaled; swap them"
                ),
            )
            .subject("inverted");
    } else if let Some(count) = replicas.value.filter(|count| !(lowest..=highest).contains(count)) {
        let message = format!(
            "replicas is {count}, outside the autoscaler's bounds of {lowest} to {highest}, and may stay there; remove \
             replicas, or set it within them"
        );
        findings.add(&replicas.path, message).only_warn_if(true);
    }
}
