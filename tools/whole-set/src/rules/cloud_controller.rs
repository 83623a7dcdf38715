//! A cloud controller that a ClusterResourceSet installs, and that no Node admits.

use std::sync::Arc;

use capi_engine::{Actions, Findings, Rule};
use capi_packed::Packed;
use capi_yaml::{Documents, Limits};

use crate::field::Field;
use crate::kinds::ADD_ONS;
use crate::outline::CLOUD_CONTROLLER;
use crate::set::{By, Manifest};

pub(super) const RULES: [Rule<Manifest>; 1] = [UNSCHEDULABLE_CLOUD_CONTROLLER];

const ROLE: &str = "node-role.kubernetes.io/control-plane";
const OLD_ROLE: &str = "node-role.kubernetes.io/master";
const UNINITIALIZED: &str = "node.cloudprovider.kubernetes.io/uninitialized";
/// Cluster API puts this on kubeadm's workers, until it has found their Nodes by provider ID.
const NOT_YET_FOUND: &str = "node.cluster.x-k8s.io/uninitialized";

/// The control planes that run in pods, and so have no Nodes.
const HOSTED: &[&str] = &["K0smotronControlPlane", "KamajiControlPlane"];
const KUBEADM: &str = "KubeadmControlPlane";

/// The first minor version in which kubeadm taints with the new role, and no longer labels with the old one.
const NEW_ROLE_SINCE: u32 = 24;

/// The value that each kind of control plane gives its role label.
const ROLE_VALUES: &[(&str, &str)] = &[(KUBEADM, ""), ("KThreesControlPlane", "true"), ("RKE2ControlPlane", "true")];

const UNSCHEDULABLE_CLOUD_CONTROLLER: Rule<Manifest> = Rule {
    name: "unschedulable-cloud-controller",
    actions: Actions::WARN,
    about: "A ClusterResourceSet installs a cloud controller that can run on no Node, so no Node is initialized. It \
            selects the `master` label that kubeadm dropped in 1.24, selects the role with another distribution's value, \
            or does not tolerate a taint that the Nodes have. Under Kamaji or k0smotron there are only workers, and \
            Cluster API taints those of kubeadm. A control plane that labels Nodes by command passes. \
            Only ConfigMaps are read, and Clusters with a topology are not judged.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/commit/69eb85c2a",
    check: unschedulable_cloud_controller,
};

fn unschedulable_cloud_controller(object: &Manifest<'_>, findings: &mut Findings) {
    if !object.is(ADD_ONS, "ClusterResourceSet") || object.may_be_patched {
        return;
    }
    for link in object.shared_links() {
        let Some(map) = link.found().filter(|it| it.kind == "ConfigMap" && !it.may_be_patched) else { continue };
        let values = map.at("data").entries();
        let limits = || Limits { depth: 100, alias_bytes: 1 << 20 };
        let documents = values.iter().flat_map(|value| Documents::new(value.text(), limits()).map_while(Result::ok));
        for workload in documents.filter(|it| matches!(it.text("kind"), "DaemonSet" | "Deployment")) {
            let workload = Packed::new(&workload, &Arc::default());
            let root = Field::root(workload.root());
            if !root.at("metadata.name").text().contains(CLOUD_CONTROLLER) {
                continue;
            }
            let pod = root.at("spec.template.spec");
            if let Some((plane, (fault, advice))) =
                control_planes(*object).find_map(|plane| Some((plane, fault(&pod, plane)?)))
            {
                let message = format!(
                    "the cloud controller in {map} {fault}, so it will not start and no Node of {plane} will be \
                     initialized; {advice}"
                );
                findings.add(&link.name.path(), message).subject(&map.name);
            }
        }
    }
}

/// The control planes of the Clusters that an add-on selects.
fn control_planes(add_on: Manifest<'_>) -> impl Iterator<Item = Manifest<'_>> {
    let selected = add_on.cluster_selector().map(|selector| add_on.select_clusters(&selector).selected);
    let clusters = selected.into_iter().flatten().map(move |position| add_on.set.manifest(position));
    clusters
        .filter(move |cluster| cluster.environment == add_on.environment)
        .filter_map(|cluster| cluster.parts().iter().find(|link| link.field.key() == "controlPlaneRef")?.found())
        .filter(|plane| !plane.may_be_patched)
}

/// Why a pod fits no Node of a control plane, and what to do.
fn fault(pod: &Field<'_>, plane: Manifest<'_>) -> Option<(String, String)> {
    if HOSTED.contains(&&*plane.kind) {
        return fault_on_workers(pod, plane);
    }
    let (_, value) = ROLE_VALUES.iter().find(|(kind, _)| *kind == plane.kind)?;
    let spec = plane.at("spec");
    let edits_nodes = |text: &str| text.contains("kubectl") && (text.contains(" label ") || text.contains(" taint "));
    if !spec.find_texts(&edits_nodes).is_empty() {
        return None;
    }
    let [role, old_role] = [ROLE, OLD_ROLE].map(|key| pod.at("nodeSelector").entry(key));
    if role.exists() && matches!(role.text(), "" | "true") && role.text() != *value {
        return Some((format!("selects {ROLE} with the value {:?}", role.text()), format!("write {value:?}")));
    }
    let minor: u32 = spec.at("version").text().split('.').nth(1)?.parse().ok()?;
    if plane.kind != KUBEADM || minor < NEW_ROLE_SINCE {
        return None;
    }
    if old_role.exists() {
        return Some((format!("selects the label {OLD_ROLE}"), format!("select and tolerate {ROLE}")));
    }
    let node = spec.at("kubeadmConfigSpec.initConfiguration.nodeRegistration");
    let is_external = !node.at("kubeletExtraArgs").find_texts(&|text| text == "external").is_empty();
    let taints = [(UNINITIALIZED, is_external), (ROLE, role.exists() && !node.at("taints").exists())];
    let (key, _) = taints.into_iter().find(|(key, is_in_the_way)| *is_in_the_way && !tolerates(pod, key))?;
    Some((format!("does not tolerate the taint {key}"), "add that toleration".into()))
}

/// The same where the control plane has no Nodes.
fn fault_on_workers(pod: &Field<'_>, plane: Manifest<'_>) -> Option<(String, String)> {
    if let Some(role) = [ROLE, OLD_ROLE].into_iter().find(|key| pod.at("nodeSelector").entry(key).exists()) {
        return Some((format!("selects the label {role}, which workers lack"), "remove that selector".into()));
    }
    let waits_for_id = |config: Manifest<'_>| {
        let flags = config.at("spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs");
        let names_id = |text: &str| text.contains("provider-id") || text.contains("providerID");
        !flags.find_texts(&|text| text == "external").is_empty()
            && !flags.entry("provider-id").exists()
            && config.at("spec").find_texts(&names_id).is_empty()
    };
    let cluster = plane.cluster()?.position;
    let configs = plane.nearby(By::KindAndNamespace("KubeadmConfigTemplate", &plane.namespace));
    let mut configs = configs.filter(|config| config.cluster().is_some_and(|it| it.position == cluster)).peekable();
    let all_wait = configs.peek().is_some() && configs.all(|config| !config.may_be_patched && waits_for_id(config));
    let key = [UNINITIALIZED, NOT_YET_FOUND].into_iter().find(|key| all_wait && !tolerates(pod, key))?;
    Some((format!("does not tolerate the taint {key}"), "add that toleration".into()))
}

fn tolerates(pod: &Field<'_>, key: &str) -> bool {
    pod.at("tolerations").items().iter().any(|it| it.at("key").known().is_none_or(|own| own == key))
}
