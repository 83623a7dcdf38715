//! kubeadm patches that stop kubeadm, and files that it passes over.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Role, Text, quote};
use capi_yaml::Value;

use crate::own::documents::{Document, FileFault, Parser};
use crate::own::patches::{KUBELET, Name, Patch, TARGETS};
use crate::own::{KUBELET_FILE, OwnConfig, below, file_name, is_placeholder, is_plain_path};

const SOURCE: &str = "https://github.com/kubernetes/kubernetes/blob/v1.34.3/cmd/kubeadm/app/util/patches/patches.go";
const OPERATIONS: [&str; 6] = ["add", "remove", "replace", "move", "copy", "test"];

pub(super) const INVALID_KUBEADM_PATCH: Rule<OwnConfig> = Rule {
    name: "invalid-kubeadm-patch",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A file in `patches.directory` stops kubeadm. Its name has an unknown `+type`, its YAML is broken, or its \
            content is not of the type that its name gives.",
    source: SOURCE,
    check: invalid_kubeadm_patch,
};

fn invalid_kubeadm_patch(config: &OwnConfig<'_>, findings: &mut Findings) {
    let mut parser = Parser::default();
    for Patch { file, name, may_go_unread, .. } in config.patches() {
        let faults = match name {
            Name::UnknownType if !is_placeholder(file.path.text()) => {
                let scripts = config.scripts();
                findings
                    .add(
                        &file.path.path,
                        "kubeadm does not know the patch type in this file's name, and stops; \
                        after the +, write strategic, merge or json",
                    )
                    .subject(file.path.text())
                    .only_warn_if(may_go_unread || scripts.has_unseen_script || scripts.name_file(file.path.text()));
                continue;
            }
            Name::Patch { target, is_json_patch } => match parser.documents(file) {
                Err(error) => vec![FileFault::of_error(&error, "kubeadm stops")],
                // kubeadm parses every patch, but applies only those for what the machine runs.
                Ok(_) if target != KUBELET && config.is_for_workers() => continue,
                Ok(documents) => {
                    let may_not_run = matches!(target, "etcd" | "corednsdeployment");
                    let faults = documents.iter().filter_map(|document| shape_fault(document, is_json_patch));
                    faults.map(|fault| fault.only_warn_if(may_not_run)).collect()
                }
            },
            _ => continue,
        };
        let faults = faults.into_iter().map(|fault| fault.only_warn_if(may_go_unread));
        config.report_in_file(findings, file, faults.collect());
    }
}

fn shape_fault(document: &Document, is_json_patch: bool) -> Option<FileFault> {
    let (node, message) = match (&document.root.value, is_json_patch) {
        (Value::Map(_), false) => return None,
        (Value::List(steps), true) => (
            steps.iter().find(|step| {
                let operation = step.text("op");
                let is_whole = OPERATIONS.contains(&operation) && step.get("path").is_some();
                !is_whole && !is_placeholder(operation)
            })?,
            "kubeadm stops on this step; give it a path, and an op of add, remove, replace, move, copy or test",
        ),
        (_, true) => (
            &document.root,
            "kubeadm stops, since a +json patch must be a list; for a mapping, put +strategic in the file's name",
        ),
        (_, false) => (
            &document.root,
            "kubeadm stops, since this patch must be a mapping; for a list of steps, put +json in the file's name",
        ),
    };
    FileFault::of_value(document, node, "type", message.into())
}

pub(super) const IGNORED_FILE: Rule<OwnConfig> = Rule {
    name: "ignored-file",
    actions: Actions::WARN,
    about: "A file is meant to configure the node, and kubeadm ignores or overwrites it. A patch counts only in \
            `patches.directory`, with a name that starts with its target and ends in `.yaml` or `.json`. kubeadm \
            writes `/var/lib/kubelet/config.yaml` itself. A file that a command names passes.",
    source: SOURCE,
    check: ignored_file,
};

fn ignored_file(config: &OwnConfig<'_>, findings: &mut Findings) {
    let mut report = |path: &Text<'_>, message: String| {
        if !is_placeholder(path.text()) && !config.scripts().name_file(path.text()) {
            findings.add(&path.path, message).subject(path.text());
        }
    };
    for patch in config.patches() {
        if let Some(remedy) = remedy_for_name(&patch) {
            report(&patch.file.path, format!("kubeadm ignores this patch; {remedy}"));
        }
    }
    let mut phases = config.setup.kubeadm.nodes.iter().flat_map(|node| node.skip_phases.iter());
    let writes_kubelet_file = !phases.any(|phase| phase.text() == "kubelet-start");
    for path in config.files.iter().map(|file| &file.path) {
        if path.text() == KUBELET_FILE && writes_kubelet_file {
            report(path, format!("kubeadm overwrites this file; make it a patch named {KUBELET}.yaml"));
        } else if let Some(folder) = unnamed_directory(config, path.text()) {
            let (folder, init) = (quote(folder), if config.is_for_workers() { "" } else { "initConfiguration and " });
            let remedy = format!("set patches.directory to {folder} in {init}joinConfiguration");
            report(path, format!("kubeadm ignores this patch; {remedy}"));
        }
    }
}

/// What to do about a file that is meant as a patch, if its name makes kubeadm pass it over.
fn remedy_for_name(patch: &Patch<'_, '_>) -> Option<String> {
    let name = file_name(patch.file.path.text()).to_ascii_lowercase();
    let is_yaml = [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending));
    let has_target = TARGETS.iter().any(|(target, _)| name.contains(target));
    // A directory that is not for patches alone, such as /etc/kubernetes, has other files too.
    let is_meant = if patch.directory.contains("patch") { is_yaml || has_target } else { is_yaml && has_target };
    match patch.name {
        _ if !is_meant => None,
        Name::WrongEnding => Some("end its name in .yaml or .json".into()),
        Name::UnknownTarget => Some(format!("start its name with one of {}", TARGETS.map(|(name, _)| name).join(", "))),
        Name::LaterTarget(since) => Some(format!("its target can be patched only from 1.{since}, so remove it")),
        Name::Patch { .. } | Name::UnknownType => None,
    }
}

/// The folder of a file that looks like a patch, if nothing tells kubeadm of that folder.
fn unnamed_directory<'p>(config: &OwnConfig<'_>, path: &'p str) -> Option<&'p str> {
    let (folder, name) = path.rsplit_once('/').filter(|(folder, _)| folder.ends_with("/patches"))?;
    // A control plane's machine has only one of the two blocks, and the other may name the directory.
    let is_whole = config.is_for_workers() || config.bootstrap.object.kind.role != Role::BootstrapConfig;
    let mut directories = config.setup.kubeadm.nodes.iter().filter_map(|node| node.patches_directory.filled());
    let may_hold_it = |directory: &str| below(directory, path).is_some() || !is_plain_path(directory);
    let is_unnamed = is_whole
        && TARGETS.iter().any(|(target, _)| name.starts_with(target))
        && !directories.any(may_hold_it)
        && !config.may_be_completed()
        && !config.scripts().name_file(folder);
    is_unnamed.then_some(folder)
}
