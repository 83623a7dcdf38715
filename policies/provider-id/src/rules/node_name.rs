//! The name under which a kubelet registers its Node.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Text, has_placeholder};

use crate::flag;
use crate::kubelets::Kubelet;
use crate::nodes::Nodes;
use crate::platforms::Writer;

pub(crate) const RULES: [Rule<Nodes>; 2] = [SHARED_NODE_NAME, UNKNOWN_NODE_NAME];

/// The name that a kubelet is given. Its own flag wins over the provider's field.
fn node_name<'a>(kubelet: &Kubelet<'a>) -> Option<Text<'a>> {
    let flag = kubelet.flag("hostname-override").map(|flag| Text { value: Some(flag.value), path: flag.path.clone() });
    flag.or_else(|| kubelet.node_name.clone()).filter(|name| name.filled().is_some())
}

const SHARED_NODE_NAME: Rule<Nodes> = Rule {
    name: "shared-node-name",
    actions: Actions::WARN,
    about: "Every k3s, RKE2, k0s or Canonical machine of a group gets one fixed Node name, so only the first can join. \
            That stops the rollout of a single machine too. It is silent if a command or a script gives the name to `sed`. For kubeadm, `kubeadm-config` has `shared-node-identity`.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/reconcilers/machine/machine_controller_noderef.go",
    check: shared_node_name,
};

fn shared_node_name(nodes: &Nodes<'_>, findings: &mut Findings) {
    let name = nodes.kubelets.first().filter(|_| nodes.distribution() != "kubeadm").and_then(node_name);
    if let Some(name) = name.filter(|name| nodes.machines.is_some() && !flag::may_be_filled_in(name.text()))
        && !nodes.may_replace(name.text())
    {
        let message = "every machine would register as this one Node, so only the first can join; remove the name, or build \
                       it from the instance's metadata";
        findings.add(&name.path, message);
    }
}

const UNKNOWN_NODE_NAME: Rule<Nodes> = Rule {
    name: "unknown-node-name",
    actions: Actions::WARN,
    about: "The Node's name is not that by which its machine is looked for, so it never gets a provider ID. The name adds \
            text to the host name, or on AWS lacks the domain of the private DNS name. A cloud controller needs no name \
            where the kubelet has a `provider-id`. On AWS, a short name works in a subnet that names hosts after their \
            instance IDs, so this only warns.",
    source: "https://github.com/kubernetes/cloud-provider-aws/blob/63ec440c/docs/prerequisites.md",
    check: unknown_node_name,
};

fn unknown_node_name(nodes: &Nodes<'_>, findings: &mut Findings) {
    let Some(platform) = nodes.platform.filter(|platform| platform.goes_by_node_name) else { return };
    for kubelet in &nodes.kubelets {
        let is_found_by_id = platform.writer == Writer::CloudController && kubelet.flag("provider-id").is_some();
        let Some(name) = node_name(kubelet).filter(|_| !is_found_by_id && nodes.distribution() != "k0smotron") else {
            continue;
        };
        let text = name.text().trim_matches(['"', '\'', ' ']);
        let Some((before, (expression, after))) =
            text.split_once("{{").and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
        else {
            continue;
        };
        // What follows a dot may be the domain that the host name lacks.
        let is_extended = !before.is_empty() || !(after.is_empty() || after.starts_with('.'));
        let is_short = after.is_empty() && (expression.contains("v1.local_hostname") || expression.contains("split("));
        let remedy = match platform.name {
            _ if !expression.contains("hostname") || has_placeholder(before) => continue,
            "aws" if is_extended || is_short => "use the private DNS name, {{ ds.meta_data.local_hostname }}",
            _ if is_extended => "use the host name alone",
            _ => continue,
        };
        if !nodes.may_mention(&["provider-id", "providerID"]) {
            let message = format!("no machine goes by this name, so the Node never gets a provider ID; {remedy}");
            findings.add(&name.path, message);
        }
    }
}
