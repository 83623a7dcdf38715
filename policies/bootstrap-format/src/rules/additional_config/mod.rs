//! What the transpiler refuses or drops in `additionalConfig`.

pub(super) mod altered;
pub(super) mod boot;
mod services;
mod storage;
pub(super) mod strict;

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;
use capi_yaml::Typed;

use super::sources::TRANSPILER;
use crate::clc::is_empty;
use crate::clc::is_field_name;
use crate::clc::schema::{Dialect, SchemaError};
use crate::config::IgnitionConfig;

pub(super) const INVALID_ADDITIONAL_CONFIG: Rule<IgnitionConfig> = Rule {
    name: "invalid-additional-config",
    actions: Actions::DENY,
    about: "`additionalConfig` is something that the transpiler refuses. That is broken YAML, a Butane `version`, \
            a wrong type, a unit that it cannot parse, or a bad value, such as a path, URL, hash, size, format or \
            reboot window.",
    source: TRANSPILER,
    check: invalid,
};

fn invalid(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let additional = config.additional();
    if let Some(error) = &additional.error {
        let is_limit = error.problem.is_limit();
        let message = if is_limit {
            format!("additionalConfig was not checked, because {}", error.problem)
        } else {
            format!("no bootstrap data is rendered, since this is not valid YAML: {}", error.problem)
        };
        additional.report(findings, error.offset, &message).only_warn_if(is_limit);
    }
    for schema_error in &additional.schema_errors {
        if let SchemaError::WrongType { key, expected, offset } = *schema_error {
            let what = if key.is_empty() { "the document" } else { key };
            additional
                .report(findings, offset, &format!("{what} needs {expected} here, or no bootstrap data is rendered"))
                .subject(key);
        }
    }
    let faults = &mut additional.faults(findings);
    if let Some(version) = additional
        .get(&["version"])
        .filter(|version| !matches!(version.typed(), Some(Typed::Integer(0) | Typed::Float(0.0))))
    {
        faults.add(version, "version", "this must be a Container Linux Config, not Butane; remove version and variant");
    }
    storage::check(faults);
    services::check(faults);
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
        let SchemaError::UnknownKey { entry, dialect, meant } = schema_error else { continue };
        let key = if is_field_name(entry.name()) { quote(entry.name()).to_string() } else { "this".into() };
        // It is not offered as an edit, since a key such as `wipe_filesystem` does harm once it takes effect.
        let remedy = meant.map_or("check its spelling and indent".into(), |meant| format!("write {meant}"));
        let message = match dialect {
            Dialect::CloudConfig => continue,
            Dialect::Butane => {
                format!("{key} is a Butane key, so it is dropped; write additionalConfig as a Container Linux Config")
            }
            Dialect::Unknown if is_strict => {
                format!("{key} is not a known key here, so with strict no bootstrap data is rendered; {remedy}")
            }
            // An unknown key is the only place to keep a value for aliases.
            Dialect::Unknown if entry.value.is_anchored => continue,
            Dialect::Unknown => format!("{key} is not a known key here, so it is dropped; {remedy}"),
        };
        // These two only say which language the rest is in, and the rest is judged by its own keys.
        let loses_nothing = matches!(entry.name(), "variant" | "version") || is_empty(&entry.value);
        let is_harmless = !is_strict && (*dialect == Dialect::Unknown || loses_nothing);
        config.additional().report_key(findings, entry, &message).subject(entry.name()).only_warn_if(is_harmless);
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
            "ignition.config.replace discards the config that runs kubeadm, so the node never starts; use append",
        );
    }
}
