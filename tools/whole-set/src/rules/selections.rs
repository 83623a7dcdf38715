//! Selectors that select nothing.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, quote};

use crate::groups::TOPOLOGY_LABEL;
use crate::kinds::ADD_ONS;
use crate::label_index::{LabelIndex, Selection};
use crate::selector::{Labels, Selector};
use crate::set::{By, Manifest};

pub(super) const RULES: [Rule<Manifest>; 2] = [UNMATCHED_MACHINE_SELECTOR, UNMATCHED_CLUSTER_SELECTOR];

const UNMATCHED_MACHINE_SELECTOR: Rule<Manifest> = Rule {
    name: "unmatched-machine-selector",
    actions: Actions::WARN,
    about: "A MachineHealthCheck or a MachineDrainRule selects none of the Machines that its cluster will have. \
            Machines get the labels of their template and those that Cluster API adds, but not those of the \
            MachineDeployment itself, nor those of their Nodes. It is reported if the cluster is there with its \
            workers, or if a label is nearly the one that is asked for.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/2861",
    check: unmatched_machine_selector,
};

fn unmatched_machine_selector(object: &Manifest<'_>, findings: &mut Findings) {
    let is_complete = |cluster: Manifest<'_>| cluster.is_in_whole_cluster() || cluster.at("spec.topology").exists();
    if object.is_core(&["MachineHealthCheck"]) && !object.has_owner() {
        let Some((selector, scope)) = Selector::read(object.at("spec.selector")).zip(object.machine_scope()) else {
            return;
        };
        let is_whole = object.cluster().is_some_and(is_complete);
        report_machines(*object, &selector, &[scope], is_whole, "no Machine will be checked or replaced", findings);
    } else if object.is_core(&["MachineDrainRule"]) {
        let clusters: Vec<_> = object.nearby(By::KindAndNamespace("Cluster", &object.namespace)).collect();
        let scopes: Vec<_> = clusters.iter().map(|cluster| cluster.position.to_string()).collect();
        // The rule applies to a whole namespace, of which only some clusters may be here.
        let is_whole = matches!(clusters.as_slice(), [only] if only.file == object.file && is_complete(*only));
        for selector in object.at("spec.machines").items().iter().filter_map(|item| Selector::read(item.at("selector")))
        {
            report_machines(*object, &selector, &scopes, is_whole, "it will not change how any is drained", findings);
        }
    }
}

fn report_machines(
    object: Manifest<'_>,
    selector: &Selector<'_>,
    scopes: &[String],
    is_whole: bool,
    outcome: &str,
    findings: &mut Findings,
) {
    let index = &object.groups().labels;
    if !scopes.iter().all(|scope| index.select(scope, selector).is_surely_empty()) {
        return;
    }
    let all = scopes.iter().flat_map(|scope| index.some_in(scope));
    let has_workers = all.clone().any(|labels| !labels.values.contains_key(CONTROL_PLANE_LABEL));
    let Some((term, near)) = selector.culprit(all).filter(|(term, _)| term.key != CLUSTER_NAME_LABEL) else { return };
    let advice = match near {
        Some(label) => format!("did you mean {label}?"),
        None if !is_whole => return,
        None if term.key == CONTROL_PLANE_LABEL && !term.values.is_empty() => {
            "control plane Machines have this label with the value \"\"".into()
        }
        None if has_workers => "select by a label in spec.template.metadata.labels of the workers".into(),
        None => return,
    };
    let message = format!("{object} selects none of the cluster's Machines, so {outcome}; {advice}");
    findings.add(&term.field.path(), message).subject(&term.key);
}

const UNMATCHED_CLUSTER_SELECTOR: Rule<Manifest> = Rule {
    name: "unmatched-cluster-selector",
    actions: Actions::WARN,
    about: "A ClusterResourceSet or a HelmChartProxy selects no Cluster, so its add-on is never installed. Both see \
            only their own namespace. It is reported if it would select a Cluster in another namespace and its own \
            has none, if a Cluster's label is nearly the one that is asked for, or if it is in one file with a \
            Cluster. So an add-on that is kept apart, for clusters to opt into, is not reported.",
    source: "https://github.com/kubernetes-sigs/cluster-api-addon-provider-helm/blob/8c58141/controllers/helmchartproxy/helmchartproxy_controller.go",
    check: unmatched_cluster_selector,
};

fn unmatched_cluster_selector(object: &Manifest<'_>, findings: &mut Findings) {
    let Some(selector) = object.cluster_selector() else { return };
    if object.is_stored() || !object.select_clusters(&selector).is_surely_empty() {
        return;
    }
    let clusters = || object.nearby(By::Kind("Cluster")).filter(|cluster| cluster.is_core(&["Cluster"]));
    let (own, others): (Vec<_>, Vec<_>) = clusters().partition(|cluster| cluster.namespace == object.namespace);
    if let Some(cluster) = others.iter().find(|cluster| selector.matches(&cluster_labels(**cluster)) != Some(false)) {
        let has_own = !object.set.all(By::KindAndNamespace("Cluster", &object.namespace)).is_empty();
        if !has_own && !object.is_namespace_open && !cluster.is_namespace_open {
            let namespace = quote(&cluster.namespace);
            let message = format!(
                "{object} selects only Clusters in its own namespace, so {cluster} will not get this add-on; \
                 move it to {namespace}"
            );
            let finding = findings.add(&object.at("metadata.namespace").path(), message);
            finding.also_in(cluster.position, &cluster.at("metadata.namespace").path());
        }
        return;
    }
    let labels: Vec<_> = own.iter().map(|cluster| cluster_labels(*cluster)).collect();
    let Some((term, near)) = selector.culprit(labels.iter()) else { return };
    let in_file = own.iter().find(|cluster| cluster.file == object.file && !cluster.may_be_patched);
    let advice = match (near, in_file) {
        (Some(label), _) => format!("did you mean {label}?"),
        (None, Some(cluster)) => format!("give {cluster} the label {}, or change the selector", quote(&term.key)),
        (None, None) => return,
    };
    let message = format!("{object} selects no Cluster, so its add-on will not be installed; {advice}");
    findings.add(&term.field.path(), message).subject(&term.key);
}

fn cluster_labels(cluster: Manifest<'_>) -> Labels {
    let labels = Labels::read(&cluster.at("metadata.labels"));
    // Only the topology controller labels a Cluster.
    match cluster.at("spec.topology").exists() {
        true => labels.with(CLUSTER_NAME_LABEL, &cluster.name).with(TOPOLOGY_LABEL, ""),
        false => labels,
    }
}

impl<'a> Manifest<'a> {
    /// The selector of an add-on.
    pub(super) fn cluster_selector(self) -> Option<Selector<'a>> {
        let is_add_on = self.is(ADD_ONS, "ClusterResourceSet") || self.is(ADD_ONS, "HelmChartProxy");
        Selector::read(is_add_on.then(|| self.at("spec.clusterSelector")).filter(|field| field.exists())?)
    }

    /// The positions of the Clusters in its namespace that a selector selects.
    pub(super) fn select_clusters(self, selector: &Selector<'_>) -> Selection {
        let clusters = self.set.all(By::Kind("Cluster"));
        let index = self.set.cluster_labels.get_or_init(|| {
            let mut index = LabelIndex::default();
            for cluster in clusters.iter().map(|position| self.set.manifest(*position)) {
                // Other projects have a kind of this name too.
                index.add(if cluster.is_core(&["Cluster"]) { &cluster.namespace } else { "" }, cluster_labels(cluster));
            }
            index
        });
        let mut selection = index.select(&self.namespace, selector);
        selection.selected.iter_mut().for_each(|number| *number = clusters[*number]);
        selection
    }
}
