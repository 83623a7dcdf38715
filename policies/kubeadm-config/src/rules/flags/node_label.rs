//! Labels that the kubelet may not give its own Node.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component;
use capi_model::{quote, split_outside_placeholders};

use crate::programs::{Given, Programs, may_leave_items_out};
use crate::setup::is_templated;

const RESERVED_NAMESPACES: [&str; 2] = ["kubernetes.io", "k8s.io"];
const KUBELET_NAMESPACES: [&str; 2] = ["kubelet.kubernetes.io", "node.kubernetes.io"];
const KUBELET_LABELS: [&str; 10] = [
    "kubernetes.io/hostname",
    "kubernetes.io/os",
    "kubernetes.io/arch",
    "beta.kubernetes.io/os",
    "beta.kubernetes.io/arch",
    "beta.kubernetes.io/instance-type",
    "topology.kubernetes.io/zone",
    "topology.kubernetes.io/region",
    "failure-domain.beta.kubernetes.io/zone",
    "failure-domain.beta.kubernetes.io/region",
];

pub(super) const NODE_LABEL: Rule<Programs> = Rule {
    name: "node-label",
    actions: Actions::DENY,
    about: "`node-labels` has a label that makes the kubelet exit, on any version. That is bad syntax, or a key \
            under `kubernetes.io` or `k8s.io` that a kubelet may not set. Cluster API copies role labels from the \
            machine template's metadata to the Node. Bad syntax is denied in the config itself, and only warns at \
            the machines that use it. A shell variable warns if the config has nothing that could fill it in.",
    source: "https://github.com/kubernetes/kubelet/blob/63b3249724/pkg/apis/well_known_labels.go",
    check: node_label,
};

fn node_label(programs: &Programs<'_>, findings: &mut Findings) {
    let is_list =
        |given: &Given<'_, '_>| given.program.component == Component::Kubelet && given.flag.name == "node-labels";
    for given in programs.flags().filter(is_list) {
        let is_conditional = may_leave_items_out(given.flag);
        for item in items(given.flag.text().trim_matches(['"', '\''])) {
            let (key, value) = item.split_once('=').map_or((item, ""), |(key, value)| (key.trim(), value.trim()));
            let message = if is_templated(key) {
                continue;
            } else if is_reserved(key) {
                format!(
                    "the kubelet may not set the label {}, and exits; put it in the machine template's labels",
                    quote(key)
                )
            } else if !is_key(key) {
                format!("{} is not a valid label key, so the kubelet exits; correct it", quote(key))
            } else if !value.is_empty() && !is_name(value) && !is_templated(value) {
                format!("the value of {} makes the kubelet exit; use up to 63 letters, digits and - _ .", quote(key))
            } else {
                if is_shell_syntax(value) && programs.runs_nothing_early() {
                    let message = format!(
                        "no shell expands the value of {}, so the kubelet exits; use a Jinja variable",
                        quote(key)
                    );
                    // The image may have a service that edits the flags.
                    findings.add(&given.flag.path, message).subject(key).only_warn_if(true);
                }
                continue;
            };
            let faulty = if is_key(key) && !is_reserved(key) { value } else { key };
            // Bad syntax may be a stub for a command to replace, and a look-up does not bring the commands.
            let may_be_stub = !is_reserved(key) && given.flag.path.referent().is_some();
            programs
                .deny(findings, given, faulty, message)
                .subject(key)
                .token(key)
                .only_warn_if(may_be_stub || is_conditional);
        }
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    split_outside_placeholders(list, ',').map(str::trim).filter(|item| !item.is_empty())
}

fn is_shell_syntax(value: &str) -> bool {
    value.contains(['$', '`']) && !value.contains("{{") && !value.contains("{%")
}

fn is_reserved(key: &str) -> bool {
    let Some((namespace, _)) = key.split_once('/') else { return false };
    let is_within =
        |domain: &str| namespace.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    RESERVED_NAMESPACES.into_iter().any(is_within)
        && !KUBELET_NAMESPACES.into_iter().any(is_within)
        && !KUBELET_LABELS.contains(&key)
}

fn is_key(key: &str) -> bool {
    let is_dns_label =
        |label: &str| is_word(label, |byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
    match key.split_once('/') {
        Some((namespace, name)) => namespace.len() <= 253 && namespace.split('.').all(is_dns_label) && is_name(name),
        None => is_name(key),
    }
}

fn is_name(name: &str) -> bool {
    name.len() <= 63 && is_word(name, |byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

fn is_word(word: &str, is_allowed: fn(u8) -> bool) -> bool {
    let is_alphanumeric = |character: char| character.is_ascii_alphanumeric();
    word.starts_with(is_alphanumeric) && word.ends_with(is_alphanumeric) && word.bytes().all(is_allowed)
}
