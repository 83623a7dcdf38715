//! Annotations that are meant for the cluster autoscaler, and that it does not read or cannot parse.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION, Text, has_placeholder, is_quantity, quote};

use super::Machines;

const CAPACITY: &str = "capacity.cluster-autoscaler.kubernetes.io/";
pub(super) const CPU: &str = "capacity.cluster-autoscaler.kubernetes.io/cpu";
pub(super) const MEMORY: &str = "capacity.cluster-autoscaler.kubernetes.io/memory";
pub(super) const LABELS: &str = "capacity.cluster-autoscaler.kubernetes.io/labels";
pub(super) const TAINTS: &str = "capacity.cluster-autoscaler.kubernetes.io/taints";

/// An update of these is judged, although `spec` stays.
pub(crate) const WATCHED: [&str; 6] = [MIN_SIZE_ANNOTATION, MAX_SIZE_ANNOTATION, CPU, MEMORY, LABELS, TAINTS];

/// Names under `capacity…/` that the autoscaler does not have, each with the one that it has.
const MISNOMERS: [(&str, &str); 9] = [
    ("cpus", "cpu"),
    ("disk", "ephemeral-disk"),
    ("ephemeral-storage", "ephemeral-disk"),
    ("gpu", "gpu-count"),
    ("label", "labels"),
    ("max-pods", "maxPods"),
    ("maxpods", "maxPods"),
    ("pods", "maxPods"),
    ("taint", "taints"),
];

pub(crate) const RULES: [Rule<Machines>; 2] = [UNREAD_AUTOSCALER_ANNOTATION, MALFORMED_CAPACITY];

const UNREAD_AUTOSCALER_ANNOTATION: Rule<Machines> = Rule {
    name: "unread-autoscaler-annotation",
    actions: Actions::WARN,
    about: "An annotation for the autoscaler has a name or a place that it does not read. That is a size under another \
            prefix, such as the retired `cluster.k8s.io`, a misnamed capacity, or either among the labels or in the \
            machines' template. It passes if the right annotation is there too. If your autoscaler runs with \
            `CAPI_GROUP`, turn the rule off.",
    source: "https://github.com/kubernetes/autoscaler/blob/55c37cd5eb/cluster-autoscaler/cloudprovider/clusterapi/clusterapi_utils.go",
    check: unread_annotation,
};

/// The annotation that a key is meant to be.
fn meant_key(key: &str) -> Option<String> {
    if let Some(name) = key.strip_prefix(CAPACITY) {
        let name = MISNOMERS.iter().find(|(wrong, _)| *wrong == name).map_or(name, |(_, right)| right);
        return Some([CAPACITY, name].concat());
    }
    let bound = [(MIN_SIZE_ANNOTATION, "group-min-size"), (MAX_SIZE_ANNOTATION, "group-max-size")]
        .into_iter()
        .find(|(_, end)| key.ends_with(end));
    // OpenShift runs an autoscaler of its own.
    bound.filter(|_| key.contains("autoscaler") && !key.contains("openshift")).map(|(right, _)| right.into())
}

fn unread_annotation(machines: &Machines<'_>, findings: &mut Findings) {
    if !machines.are_users_workers() {
        return;
    }
    let metadata = machines.group.metadata();
    let in_template = machines.group.object.fields().descend("template.metadata").untyped_entries("annotations");
    let places = [metadata.annotations(), metadata.labels(), in_template];
    let meant =
        places.iter().flat_map(|entries| entries.iter()).filter_map(|(key, field)| Some((meant_key(key)?, field)));
    // There are a dozen such annotations, and each costs a search among the others.
    for (right, field) in meant.take(40).filter(|(right, _)| metadata.annotation(right).value.is_none()) {
        let message =
            format!("the autoscaler will not see this; write {} in metadata.annotations", capi_model::quote_id(&right));
        findings.add(&field.path, message).subject(right);
    }
}

const MALFORMED_CAPACITY: Rule<Machines> = Rule {
    name: "malformed-capacity",
    actions: Actions::WARN,
    about: "A capacity annotation has a value that the autoscaler refuses or misreads, so the group does not grow from \
            zero as meant. That is a size such as `8GB`, or one without a unit, which counts bytes; a count that is no \
            whole number; a `gpu-count` without `gpu-type` or `dra-driver`; a label without `=`; a taint without an \
            effect; and a space in either list. An empty value passes.",
    source: "https://github.com/kubernetes/autoscaler/blob/55c37cd5eb/cluster-autoscaler/cloudprovider/clusterapi/clusterapi_unstructured.go",
    check: malformed_capacity,
};

fn malformed_capacity(machines: &Machines<'_>, findings: &mut Findings) {
    if !machines.are_users_workers() {
        return;
    }
    let metadata = machines.group.metadata();
    let has = |name: &str| metadata.annotation(&[CAPACITY, name].concat()).filled().is_some();
    let is_written = |field: &Text<'_>| field.filled().is_some_and(|value| !has_placeholder(value));
    for (key, field) in
        metadata.annotations().iter().filter(|(key, field)| key.starts_with(CAPACITY) && is_written(field))
    {
        let value = field.text();
        let all_items =
            |test: fn(&str) -> bool| !value.contains(' ') && value.split(',').filter(|it| !it.is_empty()).all(test);
        let has_effect =
            |taint: &str| [":NoSchedule", ":PreferNoSchedule", ":NoExecute"].iter().any(|it| taint.ends_with(it));
        // Nobody means less than a megabyte.
        let is_size =
            is_quantity(value) && !value.ends_with('m') && !value.parse::<f64>().is_ok_and(|bytes| bytes < 1e6);
        let remedy = match key.trim_start_matches(CAPACITY) {
            "cpu" if !is_quantity(value) => "write a number of cores, such as 4",
            "memory" | "ephemeral-disk" if !is_size => "write a size with a unit, such as 8Gi",
            "gpu-count" | "maxPods" if value.parse::<i64>().is_err() => "write a whole number",
            "gpu-count" if value != "0" && !has("gpu-type") && !has("dra-driver") => {
                "add gpu-type, such as nvidia.com/gpu"
            }
            "labels" if !all_items(|label| label.contains('=')) => "write key=value,key=value with no spaces",
            "taints" if !all_items(has_effect) => "write key=value:NoSchedule for each, with commas and no spaces",
            _ => continue,
        };
        findings.add(&field.path, format!("the autoscaler cannot use {}; {remedy}", quote(value))).subject(*key);
    }
}
