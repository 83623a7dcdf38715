//! What the autoscaler must be told of a group that has no Node to look at.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Arg;
use capi_model::{
    Bootstrap, MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION, Object, Path, has_placeholder, quote,
    split_outside_placeholders,
};

use super::Machines;
use super::autoscaler::size;
use super::autoscaler_annotations::{CPU, LABELS, MEMORY, TAINTS};
use super::labels::{reaches_node, template_labels};

const SOURCE: &str = "https://github.com/kubernetes/autoscaler/blob/55c37cd5eb/cluster-autoscaler/cloudprovider/clusterapi/clusterapi_unstructured.go";

/// The templates in `infrastructure.cluster.x-k8s.io` that have no `status.capacity`.
const WITHOUT_CAPACITY: [&str; 8] = [
    "CloudStackMachineTemplate",
    "GCPMachineTemplate",
    "HetznerBareMetalMachineTemplate",
    "Metal3MachineTemplate",
    "OCIMachineTemplate",
    "ProxmoxMachineTemplate",
    "ScalewayMachineTemplate",
    "VSphereMachineTemplate",
];

pub(crate) const RULES: [Rule<Machines>; 2] = [UNKNOWN_CAPACITY, UNANNOUNCED_LABEL];

/// What a worker's kubeadm config gives its Node.
pub(crate) struct Registration<'a> {
    flags: Vec<Arg<'a>>,
    taints: Vec<(&'a str, Path)>,
}

impl<'a> Registration<'a> {
    pub(crate) fn of(config: &'a Object<'a>) -> Option<Self> {
        let registration = config.fields().descend("joinConfiguration.nodeRegistration");
        let taints = registration.list("taints", |taint| (taint.text("key").text(), taint.path())).to_vec();
        Some(Self { flags: Bootstrap::of(config)?.kubelet_flags().pop().unwrap_or_default(), taints })
    }

    /// The keys in a flag that lists labels or taints.
    fn keys_in(&self, name: &str) -> Vec<(&'a str, Path)> {
        let flags = self.flags.iter().filter(|flag| flag.name == name);
        flags.flat_map(|flag| keys(flag.value).map(|key| (key, flag.path.clone()))).collect()
    }
}

fn keys(list: &str) -> impl Iterator<Item = &str> {
    split_outside_placeholders(list, ',').filter_map(|item| item.split(['=', ':']).next()).map(str::trim)
}

fn scales_to_zero(machines: &Machines<'_>) -> bool {
    let bound = |key| size(&machines.group.metadata().annotation(key));
    machines.are_users_workers() && bound(MIN_SIZE_ANNOTATION) == Some(0) && bound(MAX_SIZE_ANNOTATION) > Some(0)
}

const UNKNOWN_CAPACITY: Rule<Machines> = Rule {
    name: "unknown-capacity",
    actions: Actions::WARN,
    about: "A group may shrink to zero, but nothing tells the autoscaler the size of its machines, so it never grows \
            again. The templates of CloudStack, GCP, Hetzner's bare metal, Metal3, OCI, Proxmox, Scaleway and vSphere \
            outside supervisor mode report none, and need the annotations for CPU and memory. Other providers pass. If \
            a controller adds the annotations later, exempt the group.",
    source: SOURCE,
    check: unknown_capacity,
};

fn unknown_capacity(machines: &Machines<'_>, findings: &mut Findings) {
    let metadata = machines.group.metadata();
    let reports_none = machines.group.infrastructure_ref.iter().any(|template| {
        template.group == "infrastructure.cluster.x-k8s.io" && WITHOUT_CAPACITY.contains(&template.kind)
    });
    let [cpu, memory] = [CPU, MEMORY].map(|key| metadata.annotation(key));
    if reports_none && scales_to_zero(machines) && (cpu.filled().is_none() || memory.filled().is_none()) {
        let message = format!("this group will never grow from zero; annotate it with {CPU} and /memory");
        findings.add(&metadata.annotation(MIN_SIZE_ANNOTATION).path, message).also_at(&cpu.path).also_at(&memory.path);
    }
}

const UNANNOUNCED_LABEL: Rule<Machines> = Rule {
    name: "unannounced-label",
    actions: Actions::WARN,
    about: "A group may shrink to zero, and its Nodes get a label or taint that the autoscaler is not told of. Pods that \
            select the label then stay pending, and the group grows for pods that its taint keeps out. It reads the \
            machines' template, and a kubeadm config's `node-labels` and taints. The role `worker`, the labels that \
            every Node has and the taints that go once a Node is ready pass.",
    source: SOURCE,
    check: unannounced_label,
};

fn unannounced_label(machines: &Machines<'_>, findings: &mut Findings) {
    let Machines { context, group } = machines;
    if !scales_to_zero(machines) {
        return;
    }
    let in_template = template_labels(group);
    let synced = in_template.iter().filter(|(key, _)| reaches_node(key));
    let mut labels: Vec<_> = synced.map(|(key, field)| (*key, field.path.clone())).collect();
    let mut taints = Vec::new();
    let config = group.config_ref.as_ref().filter(|reference| reference.is_kubeadm());
    if let Some(registration) = config.and_then(|reference| Registration::of(context.follow(reference)?)) {
        labels.extend(registration.keys_in("node-labels"));
        taints = [registration.keys_in("register-with-taints"), registration.taints].concat();
    }
    labels.retain(|(key, _)| !key.starts_with("kubernetes.io/") && *key != "node-role.kubernetes.io/worker");
    let own = group.object.fields().descend("template.spec").list("taints", |taint| taint.text("key").text());
    let own: BTreeSet<_> = own.iter().copied().collect();
    let is_passing = |key: &str| ["not-ready", "uninitialized", "startup"].iter().any(|word| key.contains(word));
    taints.retain(|(key, _)| !is_passing(key) && !own.contains(key));

    for (given, annotation, what) in [(labels, LABELS, "label"), (taints, TAINTS, "taint")] {
        let announced = group.metadata().annotation(annotation);
        let known: BTreeSet<_> = keys(announced.text()).collect();
        let is_missing = |key: &str| !key.is_empty() && !has_placeholder(key) && !known.contains(key);
        if let Some((key, path)) = given.iter().find(|(key, _)| is_missing(key))
            && !known.iter().any(|key| has_placeholder(key))
        {
            let message =
                format!("at zero the autoscaler will not know the {what} {}; list it in {annotation}", quote(key));
            findings.add(path, message).also_at(&announced.path).subject(*key);
        }
    }
}
