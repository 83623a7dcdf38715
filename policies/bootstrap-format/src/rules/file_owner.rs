//! A file's `owner` under cloud-config.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Format;
use capi_model::{Text, has_placeholder, quote};

use super::sources::WRITE_FILES;
use crate::jinja::Rendering;
use crate::pasted;
use crate::readback::{Delivery, Needs, is_plain_scalar};

/// The accounts that images commonly have before cloud-init runs, and that `users` lists only to give them keys.
const IMAGE_ACCOUNTS: [&str; 5] = ["root", "ubuntu", "ec2-user", "debian", "centos"];
const EFFECT: &str = "so cloud-init writes no later file and the node does not start";

pub(super) const UNKNOWN_OWNER: Rule<Delivery> = Rule {
    name: "unknown-owner",
    actions: Actions::DENY_IN_PREVIEW,
    about: "Under cloud-config, cloud-init cannot look up a file's `owner`. It takes only `user:group` by name, and \
            stops at the first error, before the node's own configuration is written. It makes `users` after the \
            files, so an owner from there fails too; that only warns, since the image may have the account.",
    source: WRITE_FILES,
    check: unknown_owner,
};

fn unknown_owner(delivery: &Delivery<'_>, findings: &mut Findings) {
    if delivery.format != Format::CloudConfig || delivery.files.is_empty() {
        return;
    }
    let owners = delivery.config.file_owners();
    let is_unusual = |owner: &Text<'_>| !matches!(owner.text(), "" | "root" | "root:root");
    // On Windows, cloudbase-init ignores owners.
    let is_windows_path = |path: &str| path.contains('\\') || path.get(1..2) == Some(":");
    if !owners.iter().any(is_unusual) || delivery.files.iter().any(|file| is_windows_path(file.path.text())) {
        return;
    }
    let later_accounts = later_accounts(delivery);
    for (file, owner) in delivery.files.iter().zip(owners.iter()).filter(|(_, owner)| is_unusual(owner)) {
        let Some((message, is_certain)) = fault(owner.text(), &later_accounts) else { continue };
        let cloud_init = delivery.has(Needs::CloudInit);
        if cloud_init != Rendering::Never {
            let is_in_doubt = !is_certain || cloud_init != Rendering::Surely;
            findings.add(&owner.path, message).subject(file.path.text()).only_warn_if(is_in_doubt);
        }
    }
}

/// The names in `users` that nothing is known to make before the files are written.
fn later_accounts<'a>(delivery: &Delivery<'a>) -> BTreeSet<&'a str> {
    let accounts = delivery.config.unquoted().map(|unquoted| unquoted.accounts);
    let mut names: BTreeSet<_> =
        accounts.iter().flat_map(|accounts| accounts.iter()).map(|user| user.name.text()).collect();
    let commands = delivery.config.early_commands();
    let boot_commands = commands.iter().filter(|command| command.path.outline().any(|key| key == "bootCommands"));
    let words = boot_commands.flat_map(|command| command.text().split([' ', '\n', ';', '"', '\'']));
    words.chain(IMAGE_ACCOUNTS).for_each(|word| _ = names.remove(word));
    names
}

/// The message, and whether the fault is certain.
fn fault(written: &str, later_accounts: &BTreeSet<&str>) -> Option<(String, bool)> {
    let owner = if is_plain_scalar(written) { written.into() } else { pasted::text(written) };
    let owner = owner.trim();
    // YAML makes a zero of `0`, which cloud-init takes for no owner. A colon and a space are `broken-user-data`.
    if has_placeholder(owner) || written.trim().bytes().all(|byte| byte == b'0') || owner.contains(": ") {
        return None;
    }
    let (user, group) = owner.split_once(':').unwrap_or((owner, ""));
    let names = [user.trim(), group.trim()];
    if names.iter().any(|name| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())) {
        return Some((format!("an owner cannot be a number, {EFFECT}; use a name, or run chown in a command"), true));
    }
    let is_misjoined =
        user.strip_prefix("root").is_some_and(|rest| rest.starts_with(['.', ',']) || rest.trim_end().starts_with(' '));
    if is_misjoined || owner.contains('/') || group.contains(':') {
        return Some((format!("{} is not an owner, {EFFECT}; write user:group", quote(owner)), true));
    }
    let name = names.into_iter().find(|name| later_accounts.contains(name) && !name.is_empty())?;
    let remedy = "unless the image has that account, run chown in a command instead";
    Some((
        format!("the account {} is made only after the files, so cloud-init stops at this file; {remedy}", quote(name)),
        false,
    ))
}
