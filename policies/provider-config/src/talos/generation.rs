//! The fields from which the provider generates a machine configuration.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Role, has_placeholder, quote};

use super::config::Config;

pub(super) const WRONG_GENERATE_TYPE: Rule<Config> = Rule {
    name: "talos-wrong-generate-type",
    actions: Actions::DENY,
    about: "A Talos config's `generateType` does not fit its use. It is unknown, `none` without `data`, or a worker's in a \
            control plane. It only warns of `data` that is ignored, of `init` for every machine of a control plane, each of \
            which then starts an etcd of its own, and of a control plane's type in a template for workers.",
    source: "https://github.com/siderolabs/cluster-api-bootstrap-provider-talos/blob/e21a01e/controllers/talosconfig_controller.go",
    check: wrong_generate_type,
};

fn wrong_generate_type(config: &Config<'_>, findings: &mut Findings) {
    let (kind, data, object) = (&config.generate_type, config.fields.text("data"), config.context.object);
    let is_control_plane = object.kind.role == Role::ControlPlane;
    let has_several = object.fields().integer("replicas").value.is_some_and(|replicas| replicas > 1);
    let (message, is_certain) = match kind.text() {
        "none" if data.filled().is_none() => (
            "none needs a whole configuration in data, so no bootstrap data is made; add it, or name the machines' role",
            true,
        ),
        "none" => return,
        "worker" | "join" if is_control_plane => {
            // A patch could turn the result into a control plane's, though hardly with all its keys.
            (
                "these machines become workers, so the control plane never starts; write controlplane",
                config.setting("machine.type").is_none(),
            )
        }
        "init" if is_control_plane && !config.is_init_entry && has_several => {
            ("each of these machines starts an etcd cluster of its own; write controlplane", false)
        }
        "init" | "controlplane"
            if object.kind.role == Role::BootstrapTemplate && !config.context.users().is_empty() =>
        {
            ("these workers become control plane nodes, and join etcd; write worker", false)
        }
        "init" | "controlplane" | "worker" | "join" if data.filled().is_some() => (
            "the configuration is generated, and data is ignored; write none, or turn data into strategicPatches",
            false,
        ),
        "init" | "controlplane" | "worker" | "join" => return,
        other if has_placeholder(other) => return,
        _ => {
            ("the provider knows no such type, so no bootstrap data is made; write controlplane, worker or none", true)
        }
    };
    findings.add(&kind.path, message).also_at(&data.path).only_warn_if(!is_certain);
}

pub(super) const INVALID_VERSION: Rule<Config> = Rule {
    name: "talos-invalid-version",
    actions: Actions::DENY,
    about: "`talosVersion` does not begin with a major and a minor version, so no bootstrap data is made. A config with \
            `generateType: none` never reads it, and passes.",
    source: "https://github.com/siderolabs/talos/blob/ad8823176/pkg/machinery/config/contract.go",
    check: invalid_version,
};

fn invalid_version(config: &Config<'_>, findings: &mut Findings) {
    let version = config.fields.text("talosVersion");
    let Some(text) = version.known().filter(|_| config.is_generated()) else { return };
    let numbers = text.strip_prefix('v').unwrap_or(text).split('.').take(2);
    if numbers.filter(|number| number.parse::<u32>().is_ok()).count() < 2 {
        let message =
            format!("{} is no Talos version, so no bootstrap data is made; write one such as v1.11", quote(text));
        findings.add(&version.path, message);
    }
}
