//! The labels of machines, and which of them reach a Node.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{CONTROL_PLANE_LABEL, List, MachineGroup, Role, Text};

use super::Machines;

/// Each label that is judged costs a search among those of the template.
const MOST_LABELS: usize = 20;

pub(crate) const RULES: [Rule<Machines>; 2] = [MISPLACED_NODE_LABEL, CONTROL_PLANE_LABEL_ON_WORKERS];

/// Whether Cluster API copies a Machine's label to its Node, without being configured to.
pub(super) fn reaches_node(key: &str) -> bool {
    let prefix = key.split('/').next().unwrap_or_default();
    let is_under =
        |domain: &str| prefix.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    prefix == "node-role.kubernetes.io"
        || is_under("node-restriction.kubernetes.io")
        || is_under("node.cluster.x-k8s.io")
}

/// The labels that a group gives to its Machines.
pub(super) fn template_labels<'a>(group: &MachineGroup<'a>) -> List<(&'a str, Text<'a>)> {
    let template = if group.role() == Role::ControlPlane { "machineTemplate" } else { "template" };
    group.object.fields().child(template).child("metadata").untyped_entries("labels")
}

const MISPLACED_NODE_LABEL: Rule<Machines> = Rule {
    name: "misplaced-node-label",
    actions: Actions::WARN,
    about: "A label for Nodes is on a MachineDeployment or KubeadmControlPlane itself, from where it reaches no Machine \
            and no Node. These are the labels under `node-role.kubernetes.io`, `node-restriction.kubernetes.io` and \
            `node.cluster.x-k8s.io`. It passes if the machines' template has the label too, and so does the role that \
            kubeadm gives to a control plane.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/docs/book/src/reference/api/metadata-propagation.md",
    check: misplaced_node_label,
};

fn misplaced_node_label(Machines { group, .. }: &Machines<'_>, findings: &mut Findings) {
    let place = match group.role() {
        Role::MachineDeployment => "template",
        Role::ControlPlane if group.object.kind.is_kubeadm() => "machineTemplate",
        _ => return,
    };
    let labels = group.metadata().labels();
    for (key, field) in
        labels.iter().filter(|(key, _)| reaches_node(key) && !key.ends_with("/control-plane")).take(MOST_LABELS)
    {
        if !template_labels(group).iter().any(|(given, _)| given == key) {
            let message = format!("this label will reach no Node from here; put it in spec.{place}.metadata.labels");
            findings.add(&field.path, message).subject(*key);
        }
    }
}

const CONTROL_PLANE_LABEL_ON_WORKERS: Rule<Machines> = Rule {
    name: "control-plane-label-on-workers",
    actions: Actions::WARN,
    about: "A deployment gives its Machines the label `cluster.x-k8s.io/control-plane` with a value such as `false`. \
            Cluster API only asks whether the label is there, so these machines join as control plane nodes. An empty \
            value or `true` is taken to be meant.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/util/util.go",
    check: control_plane_label_on_workers,
};

fn control_plane_label_on_workers(machines: &Machines<'_>, findings: &mut Findings) {
    if machines.group.role() == Role::MachinePool || !machines.are_users_workers() {
        return;
    }
    let label = machines.group.object.fields().descend("template.metadata.labels").entry(CONTROL_PLANE_LABEL);
    if label.filled().is_some_and(|value| value != "true") {
        findings.add(&label.path, "whatever its value, this label makes the machines control plane nodes; remove it");
    }
}
