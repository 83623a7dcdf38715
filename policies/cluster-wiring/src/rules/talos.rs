//! Talos versions and patches.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::talos::Config;
use capi_model::{Release, Version};

pub(crate) const RULES: [Rule<Generated>; 2] = [TALOS_JSON_PATCHES, TALOS_VERSION_UNSET];

/// A Talos config that the provider generates, and the user does not supply whole.
pub(crate) struct Generated;

impl Subject for Generated {
    type View<'a> = Config<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Config<'a>> {
        Config::all_in(context.object).into_iter().filter(|config| config.generate_type.text() != "none")
    }
}

const TALOS_JSON_PATCHES: Rule<Generated> = Rule {
    name: "talos-json-patches",
    actions: Actions::DENY,
    about: "A Talos config has `configPatches` with Talos 1.12 or later, where JSON patches do not work.",
    source: "https://github.com/siderolabs/cluster-api-bootstrap-provider-talos/blob/main/README.md",
    check: json_patches,
};

fn json_patches(config: &Config<'_>, findings: &mut Findings) {
    let is_recent =
        Version::parse(config.talos_version.text()).is_some_and(|version| version.release >= Release::v1(12));
    if is_recent && !config.config_patches.is_empty() {
        findings.add(
            &config.config_patches.path,
            "JSON patches do not work from Talos 1.12; rewrite them as strategicPatches",
        );
    }
}

const TALOS_VERSION_UNSET: Rule<Generated> = Rule {
    name: "talos-version-unset",
    actions: Actions::WARN,
    about: "A Talos config has no `talosVersion`, so upgrading the provider changes what it generates.",
    source: "https://github.com/siderolabs/cluster-api-bootstrap-provider-talos/issues/241",
    check: version_unset,
};

fn version_unset(config: &Config<'_>, findings: &mut Findings) {
    if config.talos_version.filled().is_none() {
        findings.add(
            &config.talos_version.path,
            "without talosVersion the config is made for the newest Talos that the provider knows; \
             set the version that the machines run",
        );
    }
}
