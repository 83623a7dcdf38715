//! What the transpiler refuses in units, in users, and in the sections for Flatcar's own services.

use capi_model::duration_in_seconds;
use capi_yaml::Node;
use serde_json::value::RawValue;

use crate::clc::daemons::{Daemon, ETCD, FLANNEL};
use crate::clc::{Faults, dropins, integer, is_true, scalars, unit, url, values};

#[rustfmt::skip]
const SYSTEMD_SUFFIXES: &[&str] = &[
    "service", "socket", "device", "mount", "automount", "swap", "target", "path", "timer", "snapshot", "slice", "scope",
];
const NETWORKD_SUFFIXES: &[&str] = &["link", "netdev", "network"];

pub(super) fn check(faults: &mut Faults<'_, '_>) {
    let config = faults.config;
    check_units("systemd", SYSTEMD_SUFFIXES, ".service", faults);
    check_units("networkd", NETWORKD_SUFFIXES, ".network", faults);
    config.items(&["passwd", "users"]).for_each(|user| check_user(user, faults));
    for group in config.items(&["passwd", "groups"]).filter(|group| integer(group, "gid").is_some_and(|gid| gid < 0)) {
        faults.add_at_key(group, "gid", group.text("name"), "a gid cannot be negative");
    }
    if let Some(update) = config.get(&["update"])
        && let Err(message) = url::check_syntax(update.text("server"))
    {
        faults.add_at_key(update, "server", "update", message);
    }
    if let Some(locksmith) = config.get(&["locksmith"]) {
        check_locksmith(locksmith, faults);
    }
    if let Some(etcd) = config.get(&["etcd"]) {
        check_daemon(&ETCD, etcd, "from 2.3.0 and below 4, such as 3.5.0", faults);
    }
    if let Some(flannel) = config.get(&["flannel"]) {
        check_daemon(&FLANNEL, flannel, "from 0.5.0, such as 0.7.0", faults);
        check_flannel_network(flannel, faults);
    }
}

fn check_units(section: &str, suffixes: &[&str], example: &str, faults: &mut Faults<'_, '_>) {
    let has_suffix = |node: &Node, suffixes: &[&str]| {
        node.text("name").rsplit_once('.').is_some_and(|(_, suffix)| suffixes.contains(&suffix))
    };
    for unit in faults.config.items(&[section, "units"]) {
        let name = unit.text("name");
        if !has_suffix(unit, suffixes) {
            faults.add_at_key(unit, "name", name, &format!("a unit's name needs its type's suffix, such as {example}"));
        }
        check_contents(unit, faults);
        for dropin in dropins(unit) {
            if !has_suffix(dropin, &["conf"]) {
                faults.add_at_key(dropin, "name", dropin.text("name"), "a drop-in's name must end in .conf");
            }
            check_contents(dropin, faults);
        }
    }
}

fn check_contents(node: &Node, faults: &mut Faults<'_, '_>) {
    if let Some(contents) = node.get("contents")
        && let Err(error) = unit::read(node.text("contents"))
    {
        let message = format!("line {} of these contents {}", error.line, error.message);
        // A variable that is still to be filled in may stand for whole lines.
        faults
            .report(contents, node.text("name"), &message)
            .only_warn_if(error.line_text.trim_start().starts_with("${"));
    }
}

fn check_user(user: &Node, faults: &mut Faults<'_, '_>) {
    let has_setting = ["gecos", "home_dir", "primary_group", "shell"].iter().any(|key| !user.text(key).is_empty())
        || ["no_create_home", "no_log_init", "no_user_group", "system"].iter().any(|key| is_true(user, key))
        || user.get("uid").is_some()
        || scalars(user, "groups").next().is_some();
    if has_setting && user.get("create").is_some() {
        let message = "create cannot stand beside the settings that replace it; move its settings up one level";
        faults.add_at_key(user, "create", user.text("name"), message);
    }
}

fn check_locksmith(locksmith: &Node, faults: &mut Faults<'_, '_>) {
    let [strategy, start, length] = ["reboot_strategy", "window_start", "window_length"].map(|key| locksmith.text(key));
    let mut refuse = |key, message| faults.add_at_key(locksmith, key, key, message);
    if !["", "reboot", "etcd-lock", "off"].contains(&strategy.to_lowercase().as_str()) {
        refuse("reboot_strategy", "reboot_strategy must be reboot, etcd-lock or off");
    }
    if start.is_empty() != length.is_empty() {
        refuse("window_start", "a window needs both window_start and window_length");
    }
    if !start.is_empty() && !values::is_weekly_time(start) {
        refuse("window_start", "window_start must be a time such as 04:00, or a day and a time such as Sun 04:00");
    }
    if !length.is_empty() && duration_in_seconds(length).is_none() {
        refuse("window_length", "window_length must be a duration in h, m or s, such as 1h30m");
    }
}

fn check_daemon(daemon: &Daemon, section: &Node, versions: &str, faults: &mut Faults<'_, '_>) {
    if daemon.release(section).is_none() {
        faults.add_at_key(section, "version", daemon.name, &format!("the version needs three numbers, {versions}"));
    }
    for (key, _) in daemon.flags(section).filter(|(key, _)| section.text(key).contains(['{', '}'])) {
        let message = "braces ask for a platform's data, and Cluster API names no platform; write the value out";
        faults.add_at_key(section, key, key, message);
    }
}

fn check_flannel_network(flannel: &Node, faults: &mut Faults<'_, '_>) {
    let mut refuse = |message| faults.add_at_key(flannel, "network_config", "network_config", message);
    let network = flannel.text("network_config");
    if network.is_empty() {
        return;
    }
    let json = serde_json::from_str::<&RawValue>(network).map_or("", RawValue::get);
    if !json.starts_with('{') && json != "null" {
        refuse("network_config must be a JSON object");
    } else if is_true(flannel, "kube_subnet_mgr") && FLANNEL.flags(flannel).any(|(key, _)| key == "kube_subnet_mgr") {
        refuse("network_config cannot stand beside kube_subnet_mgr; keep one of them");
    }
}
