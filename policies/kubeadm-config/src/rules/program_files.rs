//! What is in the files that the API server and the scheduler are told to read.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Release;
use capi_model::kubeadm::Component::{self, ApiServer, Scheduler};
use capi_yaml::Node;

use super::missing_file::{SITE_FILE_FLAGS, host_path, is_same_path};
use crate::facts::formats;
use crate::own::OwnConfig;
use crate::own::documents::{Document, FileFault, Parser};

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
    // An AdmissionConfiguration holds each plugin's own.
    let plugins = root.get("plugins").map_or(&[][..], Node::items);
    let parts = [root].into_iter().chain(plugins.iter().filter_map(|plugin| plugin.get("configuration")));
    let mut faults: Vec<_> =
        parts.filter_map(|part| unread_version(document, part, component, config.setup.release?)).collect();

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

fn unread_version(document: &Document, part: &Node, component: Component, release: Release) -> Option<FileFault> {
    let (kind, field) = (part.text("kind"), part.get("apiVersion")?);
    let (group, version) = part.text("apiVersion").split_once('/')?;
    let newer = formats::replacement(kind, version, release.minor)?;
    let message = format!("{component} {release} does not read {kind} {version}, and will exit; convert it to {newer}");
    // The versions of the scheduler's file differ in their fields too.
    let repair = (component != Scheduler).then(|| format!("{group}/{newer}"));
    Some(FileFault::new(document, field, kind, message).respelt(field, repair).unless_a_command_names_it())
}
