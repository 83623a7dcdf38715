//! The groups of machines that the manifests ask for, and the labels that their Machines will have.

use std::collections::HashSet;

use capi_model::{CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL};

use crate::Set;
use crate::field::Field;
use crate::kinds::{CONTROL_PLANE, CORE};
use crate::label_index::LabelIndex;
use crate::links::{Bond, Link, Target};
use crate::selector::{GENERATED, Labels};
use crate::set::{Manifest, namespace_for};
use crate::size::Size;

pub(crate) const DEPLOYMENT_LABEL: &str = "cluster.x-k8s.io/deployment-name";
pub(crate) const TOPOLOGY_LABEL: &str = "topology.cluster.x-k8s.io/owned";
const CONTROL_PLANE_NAME_LABEL: &str = "cluster.x-k8s.io/control-plane-name";
pub(crate) const SET_LABEL: &str = "cluster.x-k8s.io/set-name";
const POOL_LABEL: &str = "cluster.x-k8s.io/pool-name";

#[derive(Default)]
pub(crate) struct Groups {
    /// The scope of each group is that of [`Manifest::machine_scope`].
    pub(crate) labels: LabelIndex,
    /// By a group's number in that index, its size if that is known.
    pub(crate) sizes: Vec<Option<Size>>,
    /// The namespaces and names of the Clusters of which some group may belong to any of several namesakes.
    unclear: HashSet<String>,
}

impl Groups {
    fn new(set: &Set) -> Self {
        let mut groups = Self::default();
        for manifest in set.judged() {
            if manifest.is_core(&["Cluster"]) {
                groups.add_cluster(manifest);
            } else if let Some(link) = manifest.cluster_link().filter(|_| manifest.kind != "MachineHealthCheck") {
                match scope_of(&link) {
                    Some(scope) => groups.add(
                        &scope,
                        worker_labels(manifest).with(CLUSTER_NAME_LABEL, link.name.text()),
                        size_of(manifest),
                    ),
                    None => _ = groups.unclear.insert(link.identity().key()),
                }
            }
        }
        groups
    }

    fn add(&mut self, scope: &str, labels: Labels, size: Option<Size>) {
        self.labels.add(scope, labels);
        self.sizes.push(size);
    }

    fn add_cluster(&mut self, cluster: Manifest<'_>) {
        let scope = cluster.position.to_string();
        let mut add = |labels: Labels, size| self.add(&scope, labels.with(CLUSTER_NAME_LABEL, &cluster.name), size);
        let topology = cluster.at("spec.topology");
        if !topology.exists() {
            let Some(link) = cluster.parts().into_iter().find(|link| link.group == CONTROL_PLANE) else { return };
            let own = link.found().map(|found| Labels::read(&found.at("spec.machineTemplate.metadata.labels")));
            // Other control planes add labels of their own.
            let is_open = own.is_none() || link.kind != "KubeadmControlPlane";
            let own = own.unwrap_or_default();
            let labels = Labels { is_open: own.is_open || is_open, ..own };
            return add(
                labels.with(CONTROL_PLANE_LABEL, "").with(CONTROL_PLANE_NAME_LABEL, link.name.text()),
                link.found().and_then(size_of),
            );
        }
        let size_in = |entry: &Field<'_>| {
            let replicas = entry.at("replicas");
            Size::read(&entry.at("metadata"), &replicas).filter(|_| replicas.exists() && !cluster.may_be_patched)
        };
        let class = cluster.class().map(|class| class.at("spec"));
        let labels_of = |in_class: Option<Field<'_>>, own: &Field<'_>| {
            let from_class =
                in_class.map(|field| Labels::read(&field.first(&["template.metadata.labels", "metadata.labels"])));
            let from_class = from_class.unwrap_or(Labels { is_open: true, ..Labels::default() });
            from_class.with_all(&own.at("metadata.labels")).with(TOPOLOGY_LABEL, "")
        };
        let labels = labels_of(class.as_ref().map(|class| class.at("controlPlane")), &topology.at("controlPlane"));
        add(
            labels.with(CONTROL_PLANE_LABEL, "").with(CONTROL_PLANE_NAME_LABEL, GENERATED),
            size_in(&topology.at("controlPlane")),
        );
        for (list, name_label, generated) in [
            (
                "workers.machineDeployments",
                "topology.cluster.x-k8s.io/deployment-name",
                &[DEPLOYMENT_LABEL, SET_LABEL][..],
            ),
            ("workers.machinePools", "topology.cluster.x-k8s.io/pool-name", &[POOL_LABEL]),
        ] {
            let classes = class.as_ref().map(|class| class.at(list).items()).unwrap_or_default();
            for workers in topology.at(list).items() {
                let in_class = classes.iter().find(|class| class.at("class").text() == workers.at("class").text());
                let labels = labels_of(in_class.cloned(), &workers).with(name_label, workers.at("name").text());
                add(generated.iter().fold(labels, |labels, key| labels.with(key, GENERATED)), size_in(&workers));
            }
        }
    }
}

/// `None` also for what a controller made, since its machines are counted with what it was made from.
fn size_of(group: Manifest<'_>) -> Option<Size> {
    let is_made = group.is_core(&["Machine", "MachineSet"]) && group.has_owner();
    Size::read(&group.at("metadata"), &group.at("spec.replicas")).filter(|_| !is_made && !group.may_be_patched)
}

fn worker_labels(workers: Manifest<'_>) -> Labels {
    // A name that does not fit a label is hashed.
    let name = if workers.name.len() > 63 || workers.may_be_patched { GENERATED } else { &workers.name };
    let labels = Labels::read(&workers.at("spec.template.metadata.labels"));
    match &*workers.kind {
        "MachineDeployment" => {
            labels.with(DEPLOYMENT_LABEL, name).with(SET_LABEL, GENERATED).with("machine-template-hash", GENERATED)
        }
        "MachineSet" => labels.with(SET_LABEL, name),
        "MachinePool" => labels.with(POOL_LABEL, name),
        _ => Labels::read(&workers.at("metadata.labels")),
    }
}

fn scope_of(cluster: &Link<'_>) -> Option<String> {
    match cluster.target() {
        Target::Found(cluster) => Some(cluster.position.to_string()),
        Target::Missing => Some(cluster.identity().key()),
        Target::Unclear => None,
    }
}

impl<'a> Manifest<'a> {
    pub(crate) fn groups(self) -> &'a Groups {
        self.set.groups.get_or_init(|| Groups::new(self.set))
    }

    /// The scope of the groups in the cluster that this object names, if it is clear which groups those are.
    pub(crate) fn machine_scope(self) -> Option<String> {
        let link = self.cluster_link()?;
        scope_of(&link).filter(|_| !self.groups().unclear.contains(&link.identity().key()))
    }

    /// A Cluster's class, if that is in the set.
    pub(crate) fn class(self) -> Option<Self> {
        let topology = self.at("spec.topology");
        let mut link = Link::new(self, Bond::Shared, [CORE, "ClusterClass"], topology.first(&["classRef", "class"]));
        if let Some(namespace) = topology.at("classNamespace").known() {
            link.namespace = namespace_for("ClusterClass", namespace);
        }
        link.found()
    }
}
