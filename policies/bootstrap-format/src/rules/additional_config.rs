//! What the transpiler refuses or drops in `additionalConfig`.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;
use capi_yaml::{Node, Typed};

use super::sources::TRANSPILER;
use crate::clc::schema::{Dialect, SchemaError};
use crate::clc::{AdditionalConfig, dropins, is_empty};
use crate::config::IgnitionConfig;

const SYSTEMD_SUFFIXES: &[&str] = &[
    "service",
    "socket",
    "device",
    "mount",
    "automount",
    "swap",
    "target",
    "path",
    "timer",
    "snapshot",
    "slice",
    "scope",
];
const NETWORKD_SUFFIXES: &[&str] = &["link", "netdev", "network"];
const URL_SCHEMES: &[&str] = &["http", "https", "tftp", "s3", "oem", "data"];

pub(super) const INVALID_ADDITIONAL_CONFIG: Rule<IgnitionConfig> = Rule {
    name: "invalid-additional-config",
    actions: Actions::DENY,
    about: "`additionalConfig` is something that the transpiler refuses. That is broken YAML, a Butane `version`, \
            a wrong type, a relative path, a bad unit name, or content that is local, has two sources or an \
            unsupported URL.",
    source: TRANSPILER,
    check: invalid,
};

fn invalid(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let additional = config.additional();
    if let Some(error) = &additional.error {
        let is_limit = error.problem.is_limit();
        let message = format!("{}: {}", if is_limit { "not checked" } else { "not valid YAML" }, error.problem);
        additional.report(findings, error.offset, &message).only_warn_if(is_limit);
    }
    for schema_error in &additional.schema_errors {
        if let SchemaError::WrongType { key, expected, offset } = *schema_error {
            let what = if key.is_empty() { "the document" } else { key };
            additional.report(findings, offset, &format!("{what} needs {expected} here")).subject(key);
        }
    }
    let mut refuse = |node: &Node, subject: &str, message: &str| {
        additional.report(findings, node.span.start, message).subject(subject);
    };
    if let Some(version) = additional
        .get(&["version"])
        .filter(|version| !matches!(version.typed(), Some(Typed::Integer(0) | Typed::Float(0.0))))
    {
        refuse(version, "version", "this must be a Container Linux Config, not Butane; remove version and variant");
    }
    check_storage(additional, &mut refuse);
    check_units(additional, &mut refuse);
    let sources =
        additional.items(&["ignition", "config", "append"]).chain(additional.get(&["ignition", "config", "replace"]));
    sources.for_each(|source| check_url(source, "source", "source", &mut refuse));
}

type Refuse<'r> = dyn FnMut(&Node, &str, &str) + 'r;

fn check_storage(additional: &AdditionalConfig<'_>, refuse: &mut Refuse<'_>) {
    for (_, node) in additional.storage_nodes() {
        let path = node.text("path");
        if !path.starts_with('/') {
            refuse(node, path, "Ignition needs an absolute path");
        }
        if let Some(mode) =
            node.get("mode").filter(|mode| matches!(mode.typed(), Some(Typed::Integer(..0 | 0o10000..))))
        {
            refuse(mode, path, "the mode is out of range; write it in octal, such as 0644");
        }
        if is_true(node, "append") && is_true(node, "overwrite") {
            refuse(node, path, "a file cannot have both append and overwrite");
        }
        let Some(contents) = node.get("contents") else { continue };
        if !contents.text("local").is_empty() {
            refuse(contents, path, "the controller has no local files; use inline or remote");
        }
        let Some(remote) = contents.get("remote") else { continue };
        if !remote.text("url").is_empty() && !contents.text("inline").is_empty() {
            refuse(contents, path, "a file has one source; keep inline or remote");
        }
        check_url(remote, "url", path, refuse);
    }
}

fn check_url(node: &Node, key: &str, subject: &str, refuse: &mut Refuse<'_>) {
    let url = node.text(key);
    let scheme = url.split(':').next().unwrap_or_default();
    if !url.is_empty() && !URL_SCHEMES.iter().any(|known| known.eq_ignore_ascii_case(scheme)) {
        refuse(node, subject, "Ignition fetches only http, https, tftp, s3, oem and data URLs");
    }
}

fn check_units(additional: &AdditionalConfig<'_>, refuse: &mut Refuse<'_>) {
    let has_suffix = |node: &Node, suffixes: &[&str]| {
        node.text("name").rsplit_once('.').is_some_and(|(_, suffix)| suffixes.contains(&suffix))
    };
    for (section, suffixes, example) in
        [("systemd", SYSTEMD_SUFFIXES, ".service"), ("networkd", NETWORKD_SUFFIXES, ".network")]
    {
        for unit in additional.items(&[section, "units"]) {
            if !has_suffix(unit, suffixes) {
                refuse(unit, unit.text("name"), &format!("a unit's name needs its type's suffix, such as {example}"));
            }
            for dropin in dropins(unit).filter(|dropin| !dropin.entries().is_empty() && !has_suffix(dropin, &["conf"]))
            {
                refuse(dropin, dropin.text("name"), "a drop-in's name must end in .conf");
            }
        }
    }
}

pub(super) const UNKNOWN_ADDITIONAL_KEY: Rule<IgnitionConfig> = Rule {
    name: "unknown-additional-key",
    actions: Actions::DENY,
    about: "`additionalConfig` has a key that the transpiler drops without a word. It denies Butane's keys if \
            something is lost with them, and any key under `strict`; otherwise it warns.",
    source: TRANSPILER,
    check: unknown_key,
};

fn unknown_key(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let is_strict = config.data.strict.is_true();
    for schema_error in &config.additional().schema_errors {
        let SchemaError::UnknownKey { entry, dialect } = schema_error else { continue };
        // Misindented content can turn up as a key, so only what looks like a field's name is repeated.
        let is_field_name =
            entry.name().len() <= 32 && entry.name().bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        let key = if is_field_name { quote(entry.name()).to_string() } else { "this".into() };
        let message = match dialect {
            Dialect::CloudConfig => continue,
            Dialect::Butane => format!("{key} is a Butane key, which is dropped; write a Container Linux Config"),
            Dialect::Unknown if is_strict => {
                format!("{key} is no key here, which strict makes fatal; check its spelling and indent")
            }
            // An unknown key is the only place to keep a value for aliases.
            Dialect::Unknown if entry.value.is_anchored => continue,
            Dialect::Unknown => format!("{key} is no key here, so it is dropped; check its spelling and indent"),
        };
        // These two only say which language the rest is in, and the rest is judged by its own keys.
        let loses_nothing = matches!(entry.name(), "variant" | "version") || is_empty(&entry.value);
        let is_harmless = !is_strict && (*dialect == Dialect::Unknown || loses_nothing);
        config
            .additional()
            .report(findings, entry.key.span.start, &message)
            .subject(entry.name())
            .only_warn_if(is_harmless);
    }
}

pub(super) const STRICT_ADDITIONAL_CONFIG: Rule<IgnitionConfig> = Rule {
    name: "strict-additional-config",
    actions: Actions::DENY,
    about: "With `strict: true`, `additionalConfig` has something that the transpiler warns of. That is a file or \
            directory with no mode, an enabled unit with no `[Install]` section, or the deprecated `create`.",
    source: TRANSPILER,
    check: strict,
};

fn strict(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let additional = config.additional();
    if !config.data.strict.is_true() {
        return;
    }
    let mut refuse = |offset, subject: &str, what: &str, remedy: &str| {
        additional.report(findings, offset, &format!("strict makes {what} fatal; {remedy}")).subject(subject);
    };
    if additional.is_blank() {
        refuse(0, "", "an empty document", "remove additionalConfig");
    }
    for (_, node) in additional.storage_nodes().filter(|(list, node)| *list != "links" && node.get("mode").is_none()) {
        refuse(node.span.start, node.text("path"), "a missing mode", "set one, such as 0644");
    }
    for unit in
        additional.items(&["systemd", "units"]).filter(|unit| is_true(unit, "enabled") || is_true(unit, "enable"))
    {
        if !unit.text("contents").is_empty() && !unit.text("contents").contains("[Install]") {
            refuse(unit.span.start, unit.text("name"), "an enabled unit with no [Install] section", "add one");
        }
    }
    let mounts = additional.items(&["storage", "filesystems"]).filter_map(|filesystem| filesystem.get("mount"));
    for create in mounts.chain(additional.items(&["passwd", "users"])).filter_map(|node| node.get("create")) {
        refuse(create.span.start, "create", "the deprecated create", "move its settings up one level");
    }
}

pub(super) const REPLACED_CONFIG: Rule<IgnitionConfig> = Rule {
    name: "replaced-config",
    actions: Actions::WARN,
    about: "`additionalConfig` sets `ignition.config.replace`, which discards all that Cluster API generated.",
    source: "https://github.com/flatcar/ignition/blob/v0.36.2/config/v2_3/append.go",
    check: replaced,
};

fn replaced(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    if let Some(replace) = config.additional().get(&["ignition", "config", "replace"]) {
        config.additional().report(
            findings,
            replace.span.start,
            "replace discards the config that runs kubeadm; use append",
        );
    }
}

fn is_true(node: &Node, key: &str) -> bool {
    node.get(key).and_then(Node::typed) == Some(Typed::Bool(true))
}
