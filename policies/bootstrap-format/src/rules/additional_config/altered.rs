//! What the transpiler accepts, but does not pass on as it was meant.

use capi_engine::{Actions, Findings, Rule};
use capi_yaml::Node;

use crate::clc::{Faults, dropins, integer};
use crate::config::IgnitionConfig;
use crate::rules::file_mode;
use crate::rules::path_collision::other_filesystems;
use crate::rules::sources::TRANSPILER;

pub(crate) const ALTERED_ADDITIONAL_CONFIG: Rule<IgnitionConfig> = Rule {
    name: "altered-additional-config",
    actions: Actions::DENY_IN_PREVIEW,
    about: "Part of `additionalConfig` does not reach the node as it was meant. A second YAML document is dropped, \
            and a `mode` without its leading zero is decimal. It only warns of a hash that lacks its function or \
            sum, of a unit's settings before any section, and of a filesystem that nothing defines.",
    source: TRANSPILER,
    check: altered,
};

fn altered(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let additional = config.additional();
    if let Some(offset) = additional.second_document() {
        let message = "only the first YAML document is read, so all from here on is lost; merge the documents";
        additional.report(findings, offset, message).subject("---");
    }
    let (faults, filesystems) = (&mut additional.faults(findings), other_filesystems(config));
    for (list, node) in additional.storage_nodes() {
        let (path, filesystem) = (node.text("path"), node.text("filesystem"));
        if let Some(mode) = integer(node, "mode").filter(|mode| list != "links" && (1..=0o7777).contains(mode))
            && file_mode::fault(node.text("mode")).is_some()
        {
            let message = format!(
                "this mode is read as a decimal number, so it gives 0{mode:o}; write it in octal with a leading zero"
            );
            let right = node.get("mode").zip(file_mode::with_leading_zero(node.text("mode")));
            let edit = right.and_then(|(mode, right)| additional.respelling(mode, right));
            faults.report_at_key(node, "mode", path, &message).fix_in_files(edit);
        }
        if !matches!(filesystem, "" | "root") && !filesystems.contains(filesystem) && !config.data.strict.is_true() {
            let message = "nothing defines this filesystem, so Flatcar uses the root; add it to storage.filesystems";
            faults.report(node, path, message).only_warn_if(true);
        }
        if let Some(remote) = node.get("contents").and_then(|contents| contents.get("remote")) {
            check_hash(remote, path, faults);
        }
    }
    additional.sources().for_each(|source| check_hash(source, "source", faults));
    for unit in additional.items(&["systemd", "units"]).chain(additional.items(&["networkd", "units"])) {
        for node in dropins(unit).chain([unit]).filter(|node| starts_without_section(node.text("contents"))) {
            let message = "systemd ignores settings before the first section; start with one, such as [Service]";
            faults.report(node, node.text("name"), message).only_warn_if(true);
        }
    }
}

fn check_hash(remote: &Node, subject: &str, faults: &mut Faults<'_, '_>) {
    if let Some(hash) = remote.get("verification").and_then(|verification| verification.get("hash"))
        && hash.text("function").is_empty() != hash.text("sum").is_empty()
    {
        faults
            .report(hash, subject, "a hash needs both function and sum, or the download is not verified; set both")
            .only_warn_if(true);
    }
}

fn starts_without_section(contents: &str) -> bool {
    let first = contents.lines().map(str::trim_start).find(|line| !line.is_empty() && !line.starts_with(['#', ';']));
    first.is_some_and(|line| !line.starts_with('[') && line.contains('='))
}
