//! The version of k0s that machines really install.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Role, Text, Version, control_plane_version, quote};

use super::installation;
use crate::neighbours::{Fields, Machines};

pub(super) const RULES: [Rule<Machines>; 2] = [PINNED_VERSION, WORKERS_BEHIND];

const WORKER_CONFIGS: &[&str] = &["K0sWorkerConfig", "K0sWorkerConfigTemplate"];
const WORKER_FIELDS: &[&str] = &["version", "preInstalledK0s"];
pub(super) const FIELDS: &Fields = &[
    ("K0sWorkerConfig", WORKER_FIELDS),
    ("K0sWorkerConfigTemplate", WORKER_FIELDS),
    ("K0sControlPlane", &["version"]),
    ("K0smotronControlPlane", &["version"]),
];

pub(super) fn judges(kind: Kind) -> bool {
    matches!(kind.role, Role::MachineDeployment | Role::MachinePool)
        || matches!(kind.name, "K0sWorkerConfigTemplate" | "K0sControlPlane")
}

const PINNED_VERSION: Rule<Machines> = Rule {
    name: "k0s-pinned-version",
    actions: Actions::WARN,
    about: "k0s machines install another version than they ask for, so a rollout upgrades nothing. A worker's config has a \
            `version` of its own, which wins, or a `downloadURL` names another release. Machines with `preInstalledK0s` \
            pass. The objects may be changed in either order, so this only warns.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/internal/controller/bootstrap/worker_bootstrap_controller.go",
    check: pinned_version,
};

fn pinned_version(machines: &Machines<'_>, findings: &mut Findings) {
    let Machines { context, group } = machines;
    let Some((object, wanted)) = machines.config(WORKER_CONFIGS).zip(group.parsed_version()) else { return };
    let config = installation(object);
    if config.flag("preInstalledK0s").is_true() {
        return;
    }
    // An address may hold a credential, so no look-up brings it.
    let address = std::ptr::eq(object, context.object).then(|| config.text("downloadURL"));
    let (field, installed, remedy) = match address.filter(|address| address.filled().is_some()) {
        Some(address) => {
            let installed = release_in(&address);
            (address, installed, "name the same release in both")
        }
        None => {
            let version = config.text("version");
            let installed = Version::parse(version.text());
            (version, installed, "remove the config's own version")
        }
    };
    if let Some(Version { release, patch }) = installed.filter(|installed| *installed != wanted) {
        let asked = group.version.text();
        let message = format!(
            "the machines will install k0s {release}.{patch}, and not their version {}; {remedy}",
            quote(asked)
        );
        findings.add(&field.path, message).also_at(&group.version.path).subject(asked);
    }
}

/// The version before the last `+k0s.` of an address.
fn release_in(address: &Text<'_>) -> Option<Version> {
    let (before, _) = ["+k0s.", "%2Bk0s."].iter().find_map(|suffix| address.text().rsplit_once(suffix))?;
    Version::parse(before.rsplit(['/', '-', ':']).next()?)
}

const WORKERS_BEHIND: Rule<Machines> = Rule {
    name: "k0s-workers-behind",
    actions: Actions::WARN,
    about: "New k0s workers are on an earlier minor version than their control plane, so they find no worker profile and \
            never join. A controller writes the profile of its own minor version alone. One that was upgraded from the \
            workers' version still has theirs, so this only warns, and only of new deployments and pools.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/docs/troubleshooting.md",
    check: workers_behind,
};

fn workers_behind(machines: &Machines<'_>, findings: &mut Findings) {
    let Machines { context, group } = machines;
    if !context.is_new || context.object.kind.provider() != "core" {
        return;
    }
    let Some(config) = machines.config(WORKER_CONFIGS) else { return };
    let own = Some(config.fields().text("version")).filter(|own| own.filled().is_some());
    let version = own.unwrap_or_else(|| group.version.clone());
    let control_plane = machines.cluster_part(&["K0sControlPlane", "K0smotronControlPlane"]);
    if let Some((workers, (servers, path))) =
        Version::parse(version.text()).zip(control_plane.and_then(control_plane_version))
        && workers.release < servers.release
    {
        let message = format!(
            "a k0s control plane that began at {} has no worker profile for {}, so these workers never join; use the same \
             minor version",
            servers.release, workers.release
        );
        findings.add(&group.version.path, message).also_at(&version.path).also_at(&path);
    }
}
