//! The versions of Talos and Kubernetes that go together.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Release, Version, quote};

use super::config::{Config, Setting};
use crate::neighbours::Machines;

/// For each minor version of Talos, the first and the last of Kubernetes: pkg/machinery/compatibility.
#[rustfmt::skip]
const SUPPORTED: [(u32, u32, u32); 9] = [
    (6, 24, 29), (7, 25, 30), (8, 26, 31), (9, 27, 32), (10, 28, 33), (11, 29, 34), (12, 30, 35), (13, 31, 36), (14, 32, 37),
];

const KUBERNETES_IMAGES: [&str; 5] = [
    "machine.kubelet.image",
    "cluster.apiServer.image",
    "cluster.controllerManager.image",
    "cluster.scheduler.image",
    "cluster.proxy.image",
];

fn tag(image: &Setting) -> Option<Version> {
    Version::parse(image.value.split('@').next()?.rsplit_once(":v")?.1)
}

/// The patch that names the installer, and the release of Talos that it installs. An image of one's own may count in
/// other versions.
fn installer<'c>(config: &'c Config<'_>) -> Option<(&'c Setting, Release)> {
    let is_official =
        |image: &&Setting| image.value.contains("factory.talos.dev/") || image.value.contains("siderolabs/installer");
    let image = config.setting("machine.install.image").filter(is_official)?;
    Some((image, tag(image)?.release))
}

pub(super) const UNSUPPORTED_KUBERNETES: Rule<Config> = Rule {
    name: "talos-unsupported-kubernetes",
    actions: Actions::WARN,
    about: "The machines' Kubernetes version is outside the range of their Talos, which then refuses its configuration. \
            Talos's version is taken from the tag of `machine.install.image`. Without one, only a Kubernetes that is too old \
            for `talosVersion` is found, since the machines may run a later Talos than that. A disk image may hold another \
            Talos than the installer, so this only warns.",
    source: "https://github.com/siderolabs/talos/tree/ad8823176/pkg/machinery/compatibility",
    check: unsupported_kubernetes,
};

fn unsupported_kubernetes(config: &Config<'_>, findings: &mut Findings) {
    let installer = installer(config);
    let named = || Some((config.fields.text("talosVersion").path, config.talos_release()?));
    let Some((path, talos)) = installer.map(|(image, release)| (image.path.clone(), release)).or_else(named) else {
        return;
    };
    let Some(&(_, first, last)) = SUPPORTED.iter().find(|(minor, ..)| Release::v1(*minor) == talos) else { return };
    for Machines { group, .. } in Machines::all(config.context) {
        let Some(Version { release, .. }) = group.parsed_version() else { continue };
        if release < Release::v1(first) || (release > Release::v1(last) && installer.is_some()) {
            let message = format!(
                "Talos {talos} runs Kubernetes 1.{first} to 1.{last}, and refuses {release}; change one of the two"
            );
            findings.add(&path, message).also_at(&group.version.path).subject(release.to_string());
        }
    }
}

pub(super) const CONFIG_NEWER_THAN_INSTALLER: Rule<Config> = Rule {
    name: "talos-config-newer-than-installer",
    actions: Actions::WARN,
    about: "`talosVersion` is a later minor version than that of `machine.install.image`, so the installed Talos meets keys \
            that it does not know, and stops. An earlier `talosVersion` is fine. Not every release adds keys, so this only \
            warns.",
    source: "https://github.com/siderolabs/cluster-api-bootstrap-provider-talos/issues/241",
    check: config_newer_than_installer,
};

fn config_newer_than_installer(config: &Config<'_>, findings: &mut Findings) {
    if let Some(((image, installed), generated)) = installer(config).zip(config.talos_release())
        && generated > installed
        && config.is_generated()
    {
        let message = format!(
            "the configuration is for Talos {generated}, and the installed {installed} may not know its keys; write \
             v{installed}, or use a later installer"
        );
        findings.add(&config.fields.text("talosVersion").path, message).also_at(&image.path);
    }
}

pub(super) const PINNED_IMAGE: Rule<Config> = Rule {
    name: "talos-pinned-image",
    actions: Actions::WARN,
    about: "A Talos patch names an image of the kubelet or the control plane whose tag is not the machines' version, so a \
            rollout upgrades nothing. Such a patch is often there for a mirror. The objects may be changed in either order, \
            so this only warns.",
    source: "https://github.com/siderolabs/cluster-api-bootstrap-provider-talos/blob/e21a01e/controllers/talosconfig_controller.go",
    check: pinned_image,
};

fn pinned_image(config: &Config<'_>, findings: &mut Findings) {
    let images = KUBERNETES_IMAGES.iter().filter_map(|key| config.setting(key));
    for (image, pinned) in images.filter_map(|image| Some((image, tag(image)?))) {
        for Machines { group, .. } in Machines::all(config.context) {
            if group.parsed_version().is_some_and(|wanted| wanted != pinned) {
                let message = format!(
                    "{} stays at {}.{}, and not the machines' {}; change its tag too",
                    image.key,
                    pinned.release,
                    pinned.patch,
                    quote(group.version.text())
                );
                findings.add(&image.path, message).also_at(&group.version.path).subject(&image.key);
            }
        }
    }
}
