//! What is in the files that the API server and the scheduler are told to read.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component::{self, ApiServer, Scheduler};
use capi_model::{Bootstrap, Release};
use capi_yaml::Node;

use super::missing_file::{SITE_FILE_FLAGS, host_path, is_same_path};
use crate::facts::formats;
use crate::own::OwnConfig;
use crate::own::documents::{Document, FileFault, Parser};
use crate::programs::Programs;

pub(super) const INVALID_PROGRAM_FILE: Rule<OwnConfig> = Rule {
    name: "invalid-program-file",
    actions: Actions::WARN,
    about: "A file that a flag of the API server or the scheduler names makes that program exit. Its YAML is broken, \
            or its `apiVersion` is too old or too new for this Kubernetes version. An audit policy also needs a rule, \
            and the scheduler's file needs `clientConnection.kubeconfig`, since the scheduler then ignores its flag. \
            A file that no flag names passes, and so does one that is encoded or comes from a Secret.",
    source: "https://github.com/kubernetes/kubernetes/pull/119994",
    check: invalid_program_file,
};

fn invalid_program_file(config: &OwnConfig<'_>, findings: &mut Findings) {
    let mut parser = Parser::default();
    for (component, flags) in SITE_FILE_FLAGS.iter().filter(|(component, _)| [ApiServer, Scheduler].contains(component))
    {
        // The file of tokens is CSV.
        let args =
            flags.iter().filter(|flag| **flag != "token-auth-file").filter_map(|flag| config.arg(*component, flag));
        for host in args.filter_map(|arg| host_path(config, *component, arg.value)) {
            let Some(file) = config.files.iter().rfind(|file| is_same_path(file.path.text(), &host)) else { continue };
            let faults = match parser.first_document(file) {
                Ok(document) => document.map(|document| faults(config, *component, &document)).unwrap_or_default(),
                Err(error) => vec![FileFault::of_error(&error, &format!("{component} exits"))],
            };
            config.report_in_file(findings, file, faults);
        }
    }
}

fn faults(config: &OwnConfig<'_>, component: Component, document: &Document) -> Vec<FileFault> {
    let root = &*document.root;
    let mut faults: Vec<_> =
        parts(root).filter_map(|part| unread_version(document, part, component, config.setup.release?)).collect();

    // A file with nothing but its kind and version is a stub, which something else completes.
    let lack = match root.text("kind") {
        "Policy" if root.get("rules").is_some_and(|rules| rules.items().is_empty() && !is_text(rules)) => {
            Some("an audit policy with no rules; add one, such as \"level: Metadata\"")
        }
        "KubeSchedulerConfiguration"
            if root.entries().len() > 2
                && root.get("clientConnection").is_none_or(|client| client.text("kubeconfig").is_empty())
                && config.arg(Scheduler, "master").is_none() =>
        {
            Some("a file with no clientConnection.kubeconfig; set that to /etc/kubernetes/scheduler.conf")
        }
        _ => None,
    };
    faults.extend(lack.map(|lack| {
        FileFault::new(document, root, "lack", format!("{component} exits on {lack}")).unless_a_command_names_it()
    }));
    faults
}

/// Whether a node is text, as a placeholder for a list is.
fn is_text(node: &Node) -> bool {
    node.scalar().is_some() && !node.is_null()
}

/// A file's configurations. An AdmissionConfiguration holds each plugin's own.
fn parts(root: &Node) -> impl Iterator<Item = &Node> {
    let plugins = root.get("plugins").map_or(&[][..], Node::items);
    [root].into_iter().chain(plugins.iter().filter_map(|plugin| plugin.get("configuration")))
}

/// If the release does not read a configuration's `apiVersion`, a message and an `apiVersion` that it reads.
fn version_fault(part: &Node, component: Component, release: Release) -> Option<(String, String)> {
    let (kind, (group, version)) = (part.text("kind"), part.text("apiVersion").split_once('/')?);
    let newer = formats::replacement(kind, version, release.minor)?;
    let message = format!("{component} {release} does not read {kind} {version}, and will exit; convert it to {newer}");
    Some((message, format!("{group}/{newer}")))
}

fn unread_version(document: &Document, part: &Node, component: Component, release: Release) -> Option<FileFault> {
    let (field, (message, newer)) = (part.get("apiVersion")?, version_fault(part, component, release)?);
    // The versions of the scheduler's file differ in their fields too.
    let repair = (component != Scheduler).then_some(newer);
    Some(FileFault::new(document, field, part.text("kind"), message).respelt(field, repair).unless_a_command_names_it())
}

pub(super) const OUTDATED_PROGRAM_FILE: Rule<Programs> = Rule {
    name: "outdated-program-file",
    actions: Actions::WARN,
    about: "Under RKE2, k3s and other distributions, a flag of the API server or the scheduler names a file whose \
            `apiVersion` this Kubernetes version does not read. A file that a command mentions passes, and so does \
            one that is encoded or comes from a Secret. For kubeadm, see `invalid-program-file`.",
    source: "https://github.com/rancher/rke2/issues/3813",
    check: outdated_program_file,
};

fn outdated_program_file(programs: &Programs<'_>, findings: &mut Findings) {
    let config = Bootstrap::of(programs.context.object).filter(|_| !programs.is_kubeadm);
    let Some((config, release)) = config.zip(programs.release) else { return };
    let (files, commands, mut parser) = (config.files(), config.early_commands(), Parser::default());
    for program in programs.all.iter().filter(|program| [ApiServer, Scheduler].contains(&program.component)) {
        let names = SITE_FILE_FLAGS.iter().filter(|(component, _)| *component == program.component);
        for flag in names.flat_map(|(_, names)| *names).filter_map(|name| program.flag(name)) {
            let file = files.iter().rfind(|file| is_same_path(file.path.text(), flag.text()));
            let file = file.filter(|_| !commands.iter().any(|command| command.text().contains(flag.text())));
            let Some(file) = file else { continue };
            let Ok(Some(document)) = parser.first_document(file) else { continue };
            if let Some((message, _)) =
                parts(&document.root).find_map(|part| version_fault(part, program.component, release))
            {
                findings.add(&file.content.path, message).subject(file.path.text());
            }
        }
    }
}
