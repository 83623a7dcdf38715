//! Names, labels and annotations.

use capi_engine::{Actions, Findings, IGNORE_ANNOTATION, Rule, ScalarType};
use capi_model::{
    CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION, REPLICAS_MANAGED_BY_ANNOTATION,
    quote,
};
use capi_packed::Tree;
use capi_schema::{Type, is_slip, nearest};

use super::fields::{key_name, requoted};
use crate::field::Field;
use crate::set::{By, Manifest};
use crate::unknown::is_unknown;

pub(super) const RULES: [Rule<Manifest>; 2] = [MISSPELT_KEY, DUPLICATE_OBJECT];

#[rustfmt::skip]
const METADATA_FIELDS: &[&str] = &[
    "annotations", "creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "finalizers", "generateName",
    "generation", "labels", "managedFields", "name", "namespace", "ownerReferences", "resourceVersion",
    "selfLink", "uid",
];

/// The labels that people write and controllers read.
const LABELS: &[&str] = &[
    "capi-policies/protected",
    CLUSTER_NAME_LABEL,
    CONTROL_PLANE_LABEL,
    "cluster.x-k8s.io/deployment-name",
    "cluster.x-k8s.io/watch-filter",
];

/// The same for annotations.
const ANNOTATIONS: &[&str] = &[
    IGNORE_ANNOTATION,
    "capacity.cluster-autoscaler.kubernetes.io/cpu",
    "capacity.cluster-autoscaler.kubernetes.io/ephemeral-disk",
    "capacity.cluster-autoscaler.kubernetes.io/gpu-count",
    "capacity.cluster-autoscaler.kubernetes.io/gpu-type",
    "capacity.cluster-autoscaler.kubernetes.io/labels",
    "capacity.cluster-autoscaler.kubernetes.io/maxPods",
    "capacity.cluster-autoscaler.kubernetes.io/memory",
    "capacity.cluster-autoscaler.kubernetes.io/taints",
    MAX_SIZE_ANNOTATION,
    MIN_SIZE_ANNOTATION,
    "cluster.x-k8s.io/managed-by",
    "cluster.x-k8s.io/paused",
    REPLICAS_MANAGED_BY_ANNOTATION,
    "cluster.x-k8s.io/skip-remediation",
    "controlplane.cluster.x-k8s.io/skip-coredns",
    "controlplane.cluster.x-k8s.io/skip-kube-proxy",
    "machine.cluster.x-k8s.io/exclude-node-draining",
    "machine.cluster.x-k8s.io/exclude-wait-for-node-volume-detach",
    "machineset.cluster.x-k8s.io/skip-preflight-checks",
    "topology.cluster.x-k8s.io/defer-upgrade",
    "topology.cluster.x-k8s.io/hold-upgrade-sequence",
    "topology.cluster.x-k8s.io/upgrade-concurrency",
];

pub(super) fn find_unknown_fields(object: Manifest<'_>, findings: &mut Findings) {
    for field in object.at("metadata").entries() {
        let key = field.key();
        // Kubernetes itself had a `clusterName` until 1.25, which some tools still write.
        if METADATA_FIELDS.contains(&key) || is_unknown(key) || key == "clusterName" {
            continue;
        }
        let advice = match nearest(key, METADATA_FIELDS.iter().copied()) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None if key == "spec" => "move it out of metadata".into(),
            None => "if it is a label or an annotation, move it under labels or annotations".into(),
        };
        let message = format!("metadata has no field {}, so it will be refused or ignored; {advice}", key_name(key));
        findings.add(&field.path(), message);
    }
}

/// `report` also gets the type that repairs a value, if only its quotes are missing.
pub(super) fn find_refused_values(object: Manifest<'_>, report: &mut dyn FnMut(&Field<'_>, &str, Option<ScalarType>)) {
    let metadata = object.at("metadata");
    // A misspelt key is reported as such.
    let has_only_known_keys = metadata.entries().iter().all(|entry| METADATA_FIELDS.contains(&entry.key()));
    let is_nameless = has_only_known_keys && !metadata.first(&["name", "generateName"]).exists();
    if is_nameless && object.whole_clusters_in_file().next().is_some() {
        report(&metadata, "it has no name; add metadata.name", None);
    }
    for (field, separators, wanted) in [
        (metadata.at("name"), "-.", "a name may have only lowercase letters, digits, \"-\" and \".\""),
        (metadata.at("namespace"), "-", "a namespace may have only lowercase letters, digits and \"-\""),
    ] {
        // Text in capitals, such as CLUSTER_NAME, is there to be replaced.
        let has_lowercase = |name: &&str| name.contains(|letter: char| letter.is_ascii_lowercase());
        let is_stand_in = |name: &str| {
            name.split(['-', '.'])
                .any(|part| part.len() > 3 && !has_lowercase(&part) && part.contains(char::is_uppercase))
        };
        let is_wrong = |name: &str| !is_word(name, separators) || name.contains(char::is_uppercase);
        if field.known().is_some_and(|name| is_wrong(name) && !is_stand_in(name)) {
            report(&field, &format!("{wanted}, and must start and end with a letter or a digit"), None);
        }
    }
    for map in [metadata.at("labels"), metadata.at("annotations")] {
        if map.node.is_some_and(Tree::is_list) {
            report(&map, &format!("\"{}\" must be a mapping, but it is a list", map.key()), None);
        }
        for entry in map.entries().iter().filter(|entry| entry.exists() && !is_unknown(entry.text())) {
            let is_label_value = |text: &str| text.is_empty() || (text.len() <= 63 && is_word(text, "-_."));
            if !entry.is_string() {
                let problem = format!("{} must be a string; put the value in quotes", key_name(entry.key()));
                report(entry, &problem, requoted(entry, Type::String));
            } else if map.key() == "labels" && !is_label_value(entry.text()) {
                report(
                    entry,
                    "a label's value may have only 63 letters, digits, \"-\", \"_\" and \".\", and must start and \
                     end with a letter or a digit",
                    None,
                );
            }
        }
    }
}

fn is_word(text: &str, separators: &str) -> bool {
    let is_plain = |character: char| character.is_ascii_alphanumeric();
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|it| is_plain(it) || separators.contains(it))
}

const MISSPELT_KEY: Rule<Manifest> = Rule {
    name: "misspelt-key",
    actions: Actions::WARN,
    about: "A label or an annotation is one letter away from one that a controller reads, or an annotation is written \
            as a label. The API server accepts any key, so nothing else tells that it has no effect.",
    source: in_cluster_api!("docs/book/src/reference/api/labels-and-annotations.md"),
    check: misspelt_key,
};

fn misspelt_key(object: &Manifest<'_>, findings: &mut Findings) {
    let topology = object.at("spec.topology.workers").entries();
    let workers = topology.iter().flat_map(Field::items).map(|workers| workers.at("metadata"));
    let own = ["metadata", "spec.template.metadata", "spec.machineTemplate.metadata"].map(|path| object.at(path));
    for metadata in own.into_iter().chain(workers) {
        for (map, known) in [("labels", LABELS), ("annotations", ANNOTATIONS)] {
            for entry in metadata.at(map).entries().iter().filter(|entry| !known.contains(&entry.key())) {
                let key = entry.key();
                // Tools also use the keys that end like this as labels of their own.
                let is_misplaced = map == "labels" && ANNOTATIONS.contains(&key) && !key.ends_with("managed-by");
                let message = match known.iter().find(|known| is_slip(key, known)) {
                    _ if is_misplaced => format!("{} has no effect as a label; move it to annotations", quote(key)),
                    Some(meant) => {
                        format!("nothing reads {}, so it has no effect; did you mean \"{meant}\"?", key_name(key))
                    }
                    None => continue,
                };
                findings.add(&entry.path(), message);
            }
        }
    }
}

const DUPLICATE_OBJECT: Rule<Manifest> = Rule {
    name: "duplicate-object",
    actions: Actions::WARN,
    about: "One file defines an object twice, in different ways, as when a copy was not renamed. kubectl keeps only \
            the last, and kustomize and Flux refuse the file. Definitions in different files are taken for different \
            environments, and so are those in a file that defines their Cluster several times.",
    source: "https://github.com/kubernetes/website/blob/00cce413/content/en/docs/concepts/overview/working-with-objects/names.md",
    check: duplicate_object,
};

fn duplicate_object(object: &Manifest<'_>, findings: &mut Findings) {
    let Some(first) = object.earlier_namesake() else { return };
    let content = |object: Manifest<'_>| serde_json::to_value(object.node.root()).ok();
    let has_environments = object.nearby(By::Kind("Cluster")).any(|it| it.earlier_namesake().is_some());
    if !has_environments && !object.is_namespace_open && content(first) != content(*object) {
        let message =
            format!("{object} is defined earlier in this file too, and only one can exist; rename or remove one");
        findings
            .add(&object.at("metadata.name").path(), message)
            .also_in(first.position, &first.at("metadata.name").path());
    }
}

impl Manifest<'_> {
    /// The last definition of the same object before this one in its file.
    fn earlier_namesake(self) -> Option<Self> {
        self.nearby(self.identity()).filter(|other| other.file == self.file && other.position < self.position).last()
    }
}
