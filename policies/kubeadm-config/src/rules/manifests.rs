//! The static pods that a config writes for the kubelet.

use capi_engine::{Actions, Findings, Rule};
use capi_yaml::{Node, Typed};

use crate::own::documents::{Document, FileFault, Parser};
use crate::own::{OwnConfig, below};

const MANIFESTS: &str = "/etc/kubernetes/manifests";
const IGNORED: &str = "the kubelet ignores this static pod";

pub(super) const INVALID_STATIC_POD: Rule<OwnConfig> = Rule {
    name: "invalid-static-pod",
    actions: Actions::DENY_IN_PREVIEW,
    about: "The kubelet cannot read a file in `/etc/kubernetes/manifests` as a Pod, and only logs that. The YAML is \
            broken, the kind is another, a name or image is missing, or an argument or a variable's value is not a \
            string.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/config/common.go",
    check: invalid_static_pod,
};

fn invalid_static_pod(config: &OwnConfig<'_>, findings: &mut Findings) {
    let is_manifest = |path: &str| {
        below(MANIFESTS, path).is_some_and(|name| {
            !name.starts_with('.')
                && !name.contains('/')
                && [".yaml", ".yml", ".json"].iter().any(|e| name.ends_with(e))
        })
    };
    let mut parser = Parser::default();
    for file in config.last_files(is_manifest) {
        let faults = match parser.first_document(file) {
            Ok(document) => document.as_ref().map(faults).unwrap_or_default(),
            Err(error) => vec![FileFault::of_error(&error, IGNORED)],
        };
        config.report_in_file(findings, file, faults);
    }
}

fn faults(document: &Document) -> Vec<FileFault> {
    let pod = &*document.root;
    // A fragment without a kind says too little about what it is for.
    let Some(kind) = pod.get("kind") else { return Vec::new() };
    if pod.text("kind") != "Pod" {
        let message = "the kubelet runs only a Pod from this folder; apply other kinds to the cluster";
        return FileFault::of_value(document, kind, "kind", message.into()).into_iter().collect();
    }
    let mut faults = Vec::new();
    let fault = |node: &Node, subject: &str, remedy: &str| {
        FileFault::new(document, node, subject, format!("{IGNORED}; {remedy}"))
    };
    let list = |node, key| Node::get(node, key).map_or(&[][..], Node::items);
    let (containers, init_containers) =
        pod.get("spec").map_or((&[][..], &[][..]), |spec| (list(spec, "containers"), list(spec, "initContainers")));
    if pod.get("metadata").and_then(|metadata| metadata.get("name")).is_none() {
        faults.push(fault(pod, "name", "give it a metadata.name"));
    }
    if containers.is_empty() {
        faults.push(fault(pod, "containers", "give it a list in spec.containers"));
    }
    for container in containers.iter().chain(init_containers) {
        if container.get("name").and(container.get("image")).is_none() {
            faults.push(fault(container, "image", "give this container a name and an image"));
        }
        let words = list(container, "command").iter().chain(list(container, "args")).map(|word| &**word);
        let values = list(container, "env").iter().filter_map(|variable| variable.get("value"));
        for value in words.chain(values).filter(|value| !matches!(value.typed(), Some(Typed::Text(_) | Typed::Null))) {
            let quoted = value.scalar().map(|scalar| format!("\"{}\"", scalar.text()));
            faults.push(
                fault(value, "string", "this value must be a string, so put it in quotes").respelt(value, quoted),
            );
        }
    }
    faults
}
