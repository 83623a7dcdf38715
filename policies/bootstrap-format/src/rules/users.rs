//! Users.

use std::collections::BTreeSet;

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::quote;
use capi_yaml::Node;

use super::sources::RENDERER;
use crate::config::IgnitionConfig;

pub(super) const DUPLICATE_USER: Rule<IgnitionConfig> = Rule {
    name: "duplicate-user",
    actions: Actions::DENY,
    about: "Under Ignition, a user is defined twice, or has one SSH key twice. `additionalConfig` counts.",
    source: "https://github.com/coreos/ignition/blob/v2.26.0/config/v3_1/types/passwd.go",
    check: duplicate_user,
};

fn duplicate_user(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let twice = |name| format!("user {} is defined twice, which stops the boot; merge the two", quote(name));
    let key_twice = |name| format!("user {} has this SSH key already, which stops the boot; remove it", quote(name));
    let mut names = BTreeSet::new();
    for user in config.data.users.iter() {
        let (name, mut keys) = (user.name.text(), BTreeSet::new());
        if !names.insert(name) {
            findings.add(&user.name.path, twice(name)).subject(name);
        }
        for key in
            user.ssh_authorized_keys.iter().filter(|key| key.filled().is_some_and(|text| !keys.insert(text.trim())))
        {
            findings.add(&key.path, key_twice(name)).subject(name).fix_in_files([Edit::remove(&key.path)]);
        }
    }
    for user in config.additional().items(&["passwd", "users"]) {
        let (name, mut keys) = (user.text("name"), BTreeSet::new());
        if !names.insert(name) {
            config.additional().report(findings, user.span.start, &twice(name)).subject(name);
        }
        for key in user.get("ssh_authorized_keys").map_or(&[][..], Node::items) {
            if !key.is_null() && key.scalar().is_some_and(|key| !keys.insert(key.text().trim())) {
                config.additional().report(findings, key.span.start, &key_twice(name)).subject(name);
            }
        }
    }
}

pub(super) const ALTERED_USER: Rule<IgnitionConfig> = Rule {
    name: "altered-user",
    actions: Actions::WARN,
    about: "Under Ignition, `groups` has a comma without a space, or `lockPassword: false` replaces \
            `sshd_config`.",
    source: RENDERER,
    check: altered_user,
};

fn altered_user(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    for user in config.data.users.iter() {
        if user.groups.text().split(", ").any(|group| group.contains(',')) {
            let groups: Vec<_> = user.groups.text().split(',').map(str::trim).collect();
            let is_name = |name: &&str| {
                !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
            };
            findings
                .add(
                    &user.groups.path,
                    "under Ignition, groups with only a comma between them are read as one name; \
                    put a space after each comma",
                )
                .subject(user.name.text())
                .fix_in_files(groups.iter().all(is_name).then(|| Edit::set(&user.groups.path, groups.join(", "))));
        }
        if user.lock_password.value == Some(false) {
            findings
                .add(
                    &user.lock_password.path,
                    "under Ignition, lockPassword: false replaces all of /etc/ssh/sshd_config; remove it unless the user logs in by \
                     password",
                )
                .subject(user.name.text());
        }
    }
}
