//! Jinja that parses, but uses something that cloud-init does not have.

use capi_engine::{Actions, Edit, Findings, Rule};

use super::sources::JINJA_HANDLER;
use crate::jinja::{Lack, LackKind, LocatedLack, Rendering};
use crate::readback::{Delivery, Needs, Role, Slot};

pub(super) const UNDEFINED_JINJA: Rule<Delivery> = Rule {
    name: "undefined-jinja",
    actions: Actions::DENY_IN_PREVIEW,
    about: "Under cloud-config, Jinja uses a variable, a filter or a test that cloud-init does not have. That includes \
            a hyphen in a key, as in `ds.meta_data.local-hostname`, and templates that were meant for Ansible, Helm or \
            Go. Rendering then stops, and the whole config is dropped. A name that is only printed becomes \
            `CI_MISSING_JINJA_VAR/…`, which only warns unless it is the node's name. So does a fault that only some \
            machines reach. The keys of `ds` depend on the cloud, and are not checked.",
    source: JINJA_HANDLER,
    check: undefined_jinja,
};

fn undefined_jinja(delivery: &Delivery<'_>, findings: &mut Findings) {
    for LocatedLack { slot, line, place, lack } in &delivery.jinja().lacks {
        let (Some(slot), rendering) = (delivery.slots.get(*slot), delivery.has(Needs::Jinja)) else { continue };
        if rendering == Rendering::Never {
            return;
        }
        let prefix = if slot.is_content() { format!("line {line}: ") } else { String::new() };
        let effect =
            if lack.is_fatal { "cloud-init drops the whole config" } else { "it becomes CI_MISSING_JINJA_VAR" };
        let (what, remedy) = what_and_remedy(lack, slot);
        let surely_fails = lack.is_certain && (lack.is_fatal || is_unedited_node_name(delivery, slot));
        let (text, tag) = (slot.field.text(), place.shown_tag(slot));
        let key = text.get(tag.clone()).filter(|_| lack.kind == LackKind::HyphenatedKey).and_then(without_hyphens);
        findings
            .add(&slot.field.path, format!("{prefix}{what}, so {effect}; {remedy}"))
            .subject(slot.subject)
            .token_at(text, tag.clone())
            .fix_in_files(key.map(|right| Edit::replace_bytes(&slot.field.path, tag, right)))
            .only_warn_if(!surely_fails || rendering != Rendering::Surely);
    }
}

/// A tag that only reads one key of cloud-init's instance data, with `_` for the hyphens in that key.
fn without_hyphens(tag: &str) -> Option<String> {
    let key = tag.strip_prefix("{{")?.strip_suffix("}}")?.trim();
    let is_one_key = (key.starts_with("v1.") || key.starts_with("ds.")) && !key.contains([' ', '|']);
    (is_one_key && !key.ends_with('-')).then(|| tag.replace('-', "_"))
}

/// kubeadm refuses a name with a slash, which the marker of a missing variable has.
fn is_unedited_node_name(delivery: &Delivery<'_>, slot: &Slot<'_>) -> bool {
    let config = &delivery.config;
    slot.field.path.outline().take(2).eq(["name", "nodeRegistration"])
        && !slot.text.contains(['|', '%'])
        && !config.runs_unseen_script()
        && !config.early_texts().iter().any(|text| config.names_config_file(text))
}

/// The name itself is not repeated, since a password with braces in it can look like a tag.
fn what_and_remedy(lack: &Lack, slot: &Slot<'_>) -> (&'static str, &'static str) {
    match lack.kind {
        LackKind::Variable => (
            "a Jinja tag uses a variable that cloud-init lacks",
            match slot.role {
                Role::Content => "use a key of v1 or ds, or encode the file as base64",
                Role::Command => "use a key of v1 or ds, or wrap the tag in {% raw %} and {% endraw %}",
                _ => "use a key of v1 or ds, such as v1.local_hostname",
            },
        ),
        LackKind::KeyOfV1 => (
            "a Jinja tag uses a key that cloud-init's v1 lacks",
            "use one such as local_hostname, instance_id, region or availability_zone",
        ),
        LackKind::HyphenatedKey => ("Jinja reads the hyphen in a key as a minus sign", "write _ in its place"),
        LackKind::Filter => {
            ("a tag uses a filter that Jinja lacks", "use one of Jinja's own, or a command on the node")
        }
        LackKind::Test => ("a tag uses a test that Jinja lacks", "use one of Jinja's own, or a command on the node"),
        LackKind::Template => ("Jinja has no other template to load", "write that template's text here"),
    }
}
