//! The transpiler's warnings, which `strict` makes fatal. Unknown keys have a rule of their own.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_yaml::Node;

use crate::clc::daemons::{ETCD, FLANNEL};
use crate::clc::schema::SchemaError;
use crate::clc::{Faults, is_true, mappings, unit};
use crate::config::IgnitionConfig;
use crate::rules::sources::TRANSPILER;

pub(crate) const STRICT_ADDITIONAL_CONFIG: Rule<IgnitionConfig> = Rule {
    name: "strict-additional-config",
    actions: Actions::DENY,
    about: "With `strict: true`, `additionalConfig` has something that the transpiler warns of. Among those are a \
            file or directory with no mode, an enabled unit with nothing under `[Install]`, a merge key, a \
            filesystem that this text does not define, and the deprecated `create`.",
    source: TRANSPILER,
    check: strict,
};

fn strict(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    if !config.data.strict.is_true() {
        return;
    }
    let additional = config.additional();
    if additional.is_blank() {
        additional.report(findings, 0, &message("an empty document", "remove additionalConfig"));
    }
    for schema_error in &additional.schema_errors {
        if let SchemaError::MergeKey { offset } = *schema_error {
            additional.report(findings, offset, &message("the merge key <<", "write the keys out")).subject("<<");
        }
    }
    let faults = &mut additional.faults(findings);
    check_storage(faults);
    check_services(faults);
}

fn check_storage(faults: &mut Faults<'_, '_>) {
    let (config, mut names) = (faults.config, BTreeSet::from(["root"]));
    for filesystem in config.items(&["storage", "filesystems"]) {
        let name = filesystem.text("name");
        if !names.insert(name) {
            faults.add(
                filesystem,
                name,
                &message("a filesystem named root, or named like an earlier one,", "rename it"),
            );
        }
        filesystem.get("mount").into_iter().for_each(|mount| check_create(mount, faults));
    }
    for (list, node) in config.storage_nodes() {
        let (path, filesystem) = (node.text("path"), node.text("filesystem"));
        if list != "links" && node.get("mode").is_none() {
            faults.add(node, path, &message("a missing mode", "set one, such as 0644"));
        }
        if !filesystem.is_empty() && !names.contains(filesystem) {
            let message = message("a filesystem that this text does not define", "add it to storage.filesystems");
            faults.add_at_key(node, "filesystem", path, &message);
        }
    }
    for partition in config.items(&["storage", "disks"]).flat_map(|disk| mappings(disk, "partitions")) {
        let label = partition.text("label");
        if label.contains(':') {
            faults.add_at_key(partition, "label", label, &message("a colon in a partition's label", "remove it"));
        }
    }
}

fn check_services(faults: &mut Faults<'_, '_>) {
    let config = faults.config;
    for node in config.items(&["systemd", "units"]).filter(|node| is_true(node, "enabled") || is_true(node, "enable")) {
        if unit::read(node.text("contents")).is_ok_and(|unit| unit.has_settings && !unit.has_install_settings) {
            let message = message("an enabled unit with nothing under [Install]", "add WantedBy there");
            faults.add(node, node.text("name"), &message);
        }
    }
    config.items(&["passwd", "users"]).for_each(|user| check_create(user, faults));
    if let Some(update) = config.get(&["update"])
        && !["stable", "beta", "alpha"].contains(&update.text("group").to_lowercase().as_str())
        && update.text("server").is_empty()
    {
        let message = message("an update group other than stable, beta or alpha", "set one of them, or a server");
        faults.add_at_key(update, "group", "update", &message);
    }
    for daemon in [ETCD, FLANNEL] {
        if let Some(section) = config.get(&[daemon.name])
            && let Some(release) = daemon.release(section)
            && daemon.too_new.iter().any(|releases| releases.contains(&release))
        {
            let message = message("a version that the transpiler does not know", "use an earlier one, or write a unit");
            faults.add_at_key(section, "version", daemon.name, &message);
        }
    }
}

fn check_create(node: &Node, faults: &mut Faults<'_, '_>) {
    if let Some(create) = node.get("create") {
        faults.add(create, "create", &message("the deprecated create", "move its settings up one level"));
    }
}

fn message(what: &str, remedy: &str) -> String {
    format!("with strict, {what} keeps the bootstrap data from being rendered; {remedy}")
}
