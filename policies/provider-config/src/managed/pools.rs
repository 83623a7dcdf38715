//! What the node pools of EKS, AKS and GKE have in common.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, quote};

use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [RESERVED_LABEL];

/// Each pool, and its field with the labels of its Nodes.
const LABEL_FIELDS: [(&str, &str); 3] = [
    ("AWSManagedMachinePool", "labels"),
    ("AzureManagedMachinePool", "nodeLabels"),
    ("GCPManagedMachinePool", "kubernetesLabels"),
];

/// The domains in which no kubelet may label its Node.
const RESERVED_DOMAINS: [&str; 2] = ["node-role.kubernetes.io/", "node-restriction.kubernetes.io/"];

pub(super) fn judges(kind: Kind) -> bool {
    label_field(kind).is_some()
}

fn label_field(kind: Kind) -> Option<&'static str> {
    LABEL_FIELDS.iter().find(|(name, _)| *name == kind.name).map(|(_, field)| *field)
}

const RESERVED_LABEL: Rule<Resource> = Rule {
    name: "managed-pool-label",
    actions: Actions::WARN,
    about: "A node pool of EKS, AKS or GKE has a label that a kubelet may not set, such as a role. The cloud hands a \
            pool's labels to its kubelets, so it refuses the pool or no node joins. A cloud may come to set such \
            labels in another way, so this only warns.",
    source: "https://github.com/aws/containers-roadmap/issues/2465",
    check: reserved_label,
};

fn reserved_label(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let Some(labels) = label_field(context.object.kind).map(|field| fields.text_entries(field)) else { return };
    for (key, value) in labels.iter().filter(|(key, _)| RESERVED_DOMAINS.iter().any(|domain| key.starts_with(domain))) {
        let message =
            format!("a kubelet may not set {}, so no node joins; use a label in a domain of your own", quote(key));
        findings.add(&value.path, message).subject(*key);
    }
}
