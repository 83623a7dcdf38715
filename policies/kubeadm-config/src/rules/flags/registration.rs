//! A kubelet that makes no Node.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component;

use crate::go_values::boolean;
use crate::programs::Programs;

const FLAG: &str = "register-node";

pub(super) const UNREGISTERED_NODE: Rule<Programs> = Rule {
    name: "unregistered-node",
    actions: Actions::WARN,
    about: "The kubelet gets `register-node: false`, so its Machine never gets a Node. It passes if a script edits the \
            flag. If something else creates your Nodes, exempt the config.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/6531",
    check: unregistered_node,
};

fn unregistered_node(programs: &Programs<'_>, findings: &mut Findings) {
    let kubelets = programs.all.iter().filter(|program| program.component == Component::Kubelet);
    for flag in kubelets.filter_map(|kubelet| kubelet.flag(FLAG)) {
        if boolean(flag.text()) == Some(false) && !programs.may_change_on_node(Component::Kubelet, FLAG) {
            let message = "the kubelet will create no Node, so its Machine never starts running; remove this flag";
            findings.add(&flag.path, message);
        }
    }
}
