//! What gives a Node its provider ID, and what takes the cloud provider's taint off it.

use capi_engine::{Actions, Findings, Rule};
use capi_model::talos;

use crate::cloud_controller::{CloudController, Metal3Mode};
use crate::kubelets::{Kubelet, config};
use crate::nodes::Nodes;
use crate::platforms::Writer;

pub(crate) const RULES: [Rule<Nodes>; 4] =
    [MISSING_PROVIDER_ID, METAL3_NODE_NOT_FOUND, BUILT_IN_CLOUD_CONTROLLER, UNINITIALIZED_TAINT];

const ID_WORDS: &[&str] = &["provider-id", "providerID"];
const CLOUD_WORDS: &[&str] = &["cloud-provider", "externalCloudProvider"];

const MISSING_PROVIDER_ID: Rule<Nodes> = Rule {
    name: "missing-provider-id",
    actions: Actions::WARN,
    about: "Nothing gives the Node a provider ID, so its Machine never finds it, and a control plane stops at one \
            machine. The kubelet has no `provider-id` and does not ask for a cloud controller, and the infrastructure \
            provider writes no IDs to Nodes. The image may set the flag, so this only warns. It is silent if a file, \
            command or patch mentions either flag, and of a config that says nothing of how its Nodes register. \
            k0smotron writes the ID itself.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/reconcilers/machine/machine_controller_noderef.go",
    check: missing_provider_id,
};

fn missing_provider_id(nodes: &Nodes<'_>, findings: &mut Findings) {
    let Some(platform) = nodes.platform.filter(|_| nodes.distribution() != "k0smotron") else { return };
    let has_controller = match platform.writer {
        Writer::CloudController => true,
        Writer::Nobody => false,
        Writer::Provider | Writer::ProviderByLabel => return,
    };
    let lacks_flags = |kubelet: &&Kubelet<'_>| {
        kubelet.flag("provider-id").is_none() && !(has_controller && kubelet.flag("cloud-provider").is_some())
    };
    let lacking: Vec<_> = nodes.kubelets.iter().filter(lacks_flags).collect();
    if lacking.is_empty() || nodes.may_mention(ID_WORDS) || (has_controller && nodes.may_mention(CLOUD_WORDS)) {
        return;
    }
    match CloudController::of(nodes) {
        Some(CloudController::None) => {}
        Some(CloudController::External(_)) if !has_controller => {}
        _ => return,
    }
    if !describes_registration(nodes) {
        return;
    }
    let remedy = match nodes.distribution() {
        _ if !has_controller => "give the kubelet a provider-id",
        "talos" => "patch cluster.externalCloudProvider.enabled to true",
        "rke2" => "set the control plane's serverConfig.cloudProviderName to external",
        "k3s" => "set serverConfig.cloudProviderName to external",
        "ck8s" => "set the control plane's controlPlane.cloudProvider to external",
        _ => "set cloud-provider to external in kubeletExtraArgs, or give a provider-id",
    };
    for kubelet in lacking {
        let message = format!("nothing gives these Nodes a provider ID, so their Machines never find them; {remedy}");
        findings.add(&kubelet.path, message);
    }
}

/// Where the manifests are silent on the whole matter, the image probably sees to it.
fn describes_registration(nodes: &Nodes<'_>) -> bool {
    let has_flag =
        |kubelet: &Kubelet<'_>| kubelet.flags.iter().any(|flag| matches!(flag.name, "cloud-provider" | "provider-id"));
    let has_name = |kubelet: &Kubelet<'_>| kubelet.node_name.as_ref().is_some_and(|name| name.filled().is_some());
    match nodes.distribution() {
        "kubeadm" => {
            nodes.kubelets.iter().any(|kubelet| has_flag(kubelet) || has_name(kubelet))
                || nodes.control_plane().is_some_and(|servers| Kubelet::all_in(servers).iter().any(has_flag))
        }
        "talos" => {
            nodes.may_mention(&["configPatches", "strategicPatches"])
                && talos::Config::all_in(nodes.context.object).iter().all(|own| own.generate_type.text() != "none")
        }
        _ => true,
    }
}

const METAL3_NODE_NOT_FOUND: Rule<Nodes> = Rule {
    name: "metal3-node-not-found",
    actions: Actions::WARN,
    about: "Metal3 cannot give the Node its provider ID, so the machine never finishes provisioning. Either the kubelet \
            has neither a `provider-id` nor the label `metal3.io/uuid`, by which the provider finds the Node, or the \
            Metal3Cluster leaves the ID to a cloud controller for which the kubelet does not ask. Up to v1.12 of the \
            provider, that is the default. The image may set the flags, so this only warns.",
    source: "https://github.com/metal3-io/cluster-api-provider-metal3/blob/2f6d76b8/controllers/metal3machine_controller.go",
    check: metal3_node_not_found,
};

fn metal3_node_not_found(nodes: &Nodes<'_>, findings: &mut Findings) {
    const LABEL: &str = "metal3.io/uuid";
    if !nodes.is_on("metal3") || nodes.distribution() == "k0smotron" || nodes.may_mention(ID_WORDS) {
        return;
    }
    let labels = config(nodes.context.object).child("agentConfig").texts("nodeLabels");
    let is_labelled = labels.iter().any(|label| label.text().contains(LABEL)) || nodes.may_mention(&[LABEL]);
    for kubelet in nodes.kubelets.iter().filter(|kubelet| kubelet.flag("provider-id").is_none()) {
        let Some(mode) = Metal3Mode::of(nodes) else { return };
        let asks_for_controller = kubelet.flag("cloud-provider").is_some()
            || nodes.may_mention(CLOUD_WORDS)
            || !matches!(CloudController::of(nodes), Some(CloudController::None));
        let has_label = is_labelled || kubelet.flags.iter().any(|flag| flag.value.contains(LABEL));
        let message = match mode.expects_one {
            Some(true) | None if asks_for_controller => continue,
            Some(true) => {
                "the Metal3Cluster leaves provider IDs to a cloud controller, but this kubelet asks for none, so \
                 machines never finish provisioning; set cloudProviderEnabled: false"
            }
            _ if !has_label && describes_registration(nodes) => {
                "Metal3 finds a Node by its label metal3.io/uuid, so these machines never finish provisioning; give the \
                 kubelet the node label metal3.io/uuid={{ ds.meta_data.uuid }}"
            }
            None if has_label && nodes.is_control_plane() && mode.has_old_default => {
                "up to v1.12, Metal3 leaves provider IDs to a cloud controller by default, and machines then never finish \
                 provisioning; set cloudProviderEnabled: false in the Metal3Cluster"
            }
            _ => continue,
        };
        findings.add(&kubelet.path, message).also_at(&mode.path);
    }
}

const BUILT_IN_CLOUD_CONTROLLER: Rule<Nodes> = Rule {
    name: "built-in-cloud-controller",
    actions: Actions::WARN,
    about: "The cloud controller of RKE2 or k3s gives the Node an ID such as `rke2://NAME`, which is not its Machine's \
            and can never be changed. That controller does no harm where the kubelet has a `provider-id`, nor on \
            Harvester, whose provider adopts the Node's ID. A provider that writes IDs itself may be quicker, so this \
            only warns.",
    source: "https://github.com/k3s-io/k3s/blob/0a89f88d81d02f5e7d912f5a4b0c0cadd00d8004/pkg/cloudprovider/instances.go",
    check: built_in_cloud_controller,
};

fn built_in_cloud_controller(nodes: &Nodes<'_>, findings: &mut Findings) {
    let remedy = match nodes.distribution() {
        "rke2" | "k3s" if !nodes.is_control_plane() => "give this kubelet a provider-id too",
        "rke2" => "add cloudController to this list",
        "k3s" => "turn it off, or give the kubelet a provider-id",
        _ => return,
    };
    let lacking = nodes.kubelets.iter().find(|kubelet| kubelet.flag("provider-id").is_none());
    let Some(kubelet) = lacking.filter(|_| nodes.platform.is_some()) else { return };
    if nodes.may_mention(&["provider-id", "providerID", "disable-cloud-controller", "cloud-provider-name"]) {
        return;
    }
    if let Some(CloudController::BuiltIn(switch)) = CloudController::of(nodes) {
        let message = format!(
            "the built-in cloud controller gives Nodes the ID {}://NAME, so Machines never find them; {remedy}",
            nodes.distribution()
        );
        let has_id = |kubelet: &Kubelet<'_>| kubelet.flag("provider-id").is_some();
        if nodes.is_control_plane() {
            findings.add(&switch, message);
        } else if nodes.control_plane().is_some_and(|servers| Kubelet::all_in(servers).iter().any(has_id)) {
            // A control plane without the flag has the fault itself, and it is reported there.
            findings.add(&kubelet.path, message).also_at(&switch);
        }
    }
}

const UNINITIALIZED_TAINT: Rule<Nodes> = Rule {
    name: "uninitialized-taint",
    actions: Actions::WARN,
    about: "The kubelet waits for an external cloud controller on infrastructure that has none, so its Node keeps the \
            taint `node.cloudprovider.kubernetes.io/uninitialized` and runs no pods. That is Tinkerbell, BYOH, and Metal3 \
            with `cloudProviderEnabled: false`. k3s's provider asks for such a controller by default. You may run one of \
            your own, so this only warns. It is silent if a file or command mentions a cloud controller or the taint.",
    source: "https://github.com/k3s-io/cluster-api-k3s/issues/89",
    check: uninitialized_taint,
};

fn uninitialized_taint(nodes: &Nodes<'_>, findings: &mut Findings) {
    if !["metal3", "tinkerbell", "byoh"].into_iter().any(|platform| nodes.is_on(platform)) {
        return;
    }
    let flags = nodes.kubelets.iter().filter_map(|kubelet| kubelet.flag("cloud-provider"));
    let mut causes: Vec<_> = flags.filter(|flag| flag.value == "external").map(|flag| flag.path.clone()).collect();
    let remedy = match CloudController::of(nodes) {
        Some(CloudController::External(path)) => {
            causes = vec![path];
            if nodes.distribution() == "k3s" { "set cloudProviderName to \"\"" } else { "remove this setting" }
        }
        Some(CloudController::None) => "remove this flag",
        _ => return,
    };
    // What a worker inherits is reported at its control plane.
    causes.retain(|cause| cause.referent().is_none());
    if causes.is_empty()
        || nodes.may_mention(&["cloud-controller", "uninitialized"])
        || (nodes.is_on("metal3") && Metal3Mode::of(nodes).is_none_or(|mode| mode.expects_one != Some(false)))
    {
        return;
    }
    for cause in causes {
        let message = format!(
            "the kubelet waits for a cloud controller, which this infrastructure lacks, so Nodes stay tainted as \
             uninitialized; {remedy}"
        );
        findings.add(&cause, message);
    }
}
