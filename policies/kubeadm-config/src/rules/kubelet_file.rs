//! A KubeletConfiguration that a config carries: in a kubeadm patch, or in a file that a flag gives the kubelet.

use capi_engine::{Actions, Findings, Rule};

use crate::kubelet_configuration::Reader;
use crate::own::documents::{Document, FileFault, Parser};
use crate::own::patches::{KUBELET, Name};
use crate::own::{KUBELET_FILE, OwnConfig, below};

pub(super) const KUBELET_CONFIGURATION: Rule<OwnConfig> = Rule {
    name: "kubelet-configuration",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A KubeletConfiguration in `files` has a value of the wrong type, or a feature gate that the kubelet \
            refuses. It is read from kubeadm patches, and from the files that the flags `config` and `config-dir` \
            name. An unknown field, which the kubelet ignores, only warns. So does a value that a flag or another \
            patch may replace.",
    source: "https://kubernetes.io/docs/reference/config-api/kubelet-config.v1beta1/",
    check: kubelet_configuration,
};

fn kubelet_configuration(config: &OwnConfig<'_>, findings: &mut Findings) {
    in_patches(config, findings);
    in_named_files(config, findings);
}

fn in_patches(config: &OwnConfig<'_>, findings: &mut Findings) {
    let mut parser = Parser::default();
    let patches = config.patches().filter(|patch| matches!(patch.name, Name::Patch { target: KUBELET, .. }));
    // `invalid-kubeadm-patch` reports those that cannot be parsed.
    let patches: Vec<_> = patches.map(|patch| (parser.documents(patch.file).unwrap_or_default(), patch)).collect();
    let mut named_files = config.setup.kubeadm.nodes.iter().filter_map(|node| node.kubelet.arg("config"));
    let mut may_be_replaced = named_files.any(|arg| arg.value != KUBELET_FILE);
    let is_alone = matches!(&*patches, [(documents, _)] if documents.len() == 1);
    let mut reader = Reader::new(&config.setup, is_alone);
    for (documents, patch) in patches.iter().rev() {
        let faults = documents.iter().rev().flat_map(|document| reader.faults(document));
        let faults = faults.map(|fault| fault.only_warn_if(may_be_replaced || patch.may_go_unread));
        config.report_in_file(findings, patch.file, faults.collect());
        // A patch that cannot be read here may set anything.
        may_be_replaced |= documents.is_empty();
    }
}

fn in_named_files(config: &OwnConfig<'_>, findings: &mut Findings) {
    let nodes = &config.setup.kubeadm.nodes;
    let flags = |name| nodes.iter().rev().filter_map(move |node| node.kubelet.arg(name));
    let (files, folders): (Vec<_>, Vec<_>) = (flags("config").collect(), flags("config-dir").collect());
    let flag_of = |path: &str| {
        let is_drop_in = |folder| path.ends_with(".conf") && below(folder, path).is_some();
        let as_file = files.iter().find(|arg| arg.value == path && path != KUBELET_FILE);
        as_file.or_else(|| folders.iter().find(|arg| is_drop_in(arg.value)))
    };
    // Drop-ins are merged, so one may mend another.
    let is_alone = folders.is_empty();
    let (mut parser, mut reader) = (Parser::default(), Reader::new(&config.setup, is_alone));
    for file in config.last_files(|path| flag_of(path).is_some()) {
        let faults = match parser.first_document(file) {
            Err(error) => vec![FileFault::of_error(&error, "the kubelet exits")],
            Ok(None) => continue,
            Ok(Some(document)) => missing_kind(&document).map_or_else(|| reader.faults(&document), |fault| vec![fault]),
        };
        let may_go_unread = flag_of(file.path.text()).is_some_and(|arg| config.may_go_unread(&arg.path));
        let faults = faults.into_iter().map(|fault| fault.only_warn_if(may_go_unread || !is_alone));
        config.report_in_file(findings, file, faults.collect());
    }
}

fn missing_kind(document: &Document) -> Option<FileFault> {
    let message = "the kubelet exits without a kind and an apiVersion here; write KubeletConfiguration and \
                   kubelet.config.k8s.io/v1beta1";
    let is_missing = document.root.get("kind").and(document.root.get("apiVersion")).is_none();
    is_missing.then(|| FileFault::new(document, &document.root, "kind", message.into()).unless_a_command_names_it())
}
