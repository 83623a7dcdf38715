//! Kubernetes versions that do not go together.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Cluster, MachineGroup, Reference, Release, Role, Version, control_plane_version, quote, references};

use super::Machines;

const SKIPPED_CHECKS: &str = "machineset.cluster.x-k8s.io/skip-preflight-checks";

pub(crate) const RULES: [Rule<Machines>; 2] = [VERSION_SKEW, CONTROL_PLANE_DOWNGRADE];

const VERSION_SKEW: Rule<Machines> = Rule {
    name: "version-skew",
    actions: Actions::WARN,
    about: "Workers are on a newer minor version than their control plane, or more than three behind. A kubeadm \
            MachineDeployment that is new, grows or is rolled has to be on the same minor version, or \
            Cluster API makes no Machine for it. One commit that raises both may be applied in either order, so this \
            only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/6040",
    check: version_skew,
};

fn version_skew(machines: &Machines<'_>, findings: &mut Findings) {
    let Machines { context, group } = machines;
    let Some(Version { release: workers, .. }) = group.parsed_version().filter(|_| machines.are_users_workers()) else {
        return;
    };
    let cluster = group.cluster_ref().and_then(|reference| Cluster::of(context.follow(&reference)?));
    let Some(control_plane) = cluster.and_then(|cluster| context.follow(&cluster.control_plane_ref?)) else { return };
    // OpenShift's control planes count in their own versions.
    let Some((Version { release: servers, .. }, path)) =
        control_plane_version(control_plane).filter(|(version, _)| (version.release.major, workers.major) == (1, 1))
    else {
        return;
    };
    let most_behind = if workers < Release::v1(25) { 2 } else { 3 };
    let (relation, remedy) = match servers.minor.checked_sub(workers.minor) {
        None => ("is newer than", "upgrade the control plane first"),
        Some(behind) if behind > most_behind => ("is too far behind", "upgrade the workers"),
        Some(1..) if needs_same_minor(machines) && wants_new_machines(machines) => {
            ("is behind", "use the same minor version")
        }
        Some(_) => return,
    };
    // Cluster API's preflight checks hold back the Machines of a deployment or a set, but not a pool.
    let effect = if group.role() == Role::MachinePool { "nodes may not join" } else { "no Machine will be made" };
    let message = format!(
        "version {workers} {relation} the {servers} of {} {}, so {effect}; {remedy}",
        control_plane.kind,
        quote(control_plane.name())
    );
    findings.add(&group.version.path, message).also_at(&path).subject(workers.to_string());
}

/// Whether Cluster API's preflight check `KubeadmVersionSkew` applies.
fn needs_same_minor(Machines { group, .. }: &Machines<'_>) -> bool {
    let skipped = group.metadata().annotation(SKIPPED_CHECKS);
    group.role() != Role::MachinePool
        && group.config_ref.as_ref().is_some_and(Reference::is_kubeadm)
        && !skipped.text().split(',').any(|check| matches!(check.trim(), "All" | "KubeadmVersionSkew"))
}

/// Workers are a minor version behind in the middle of every upgrade, which matters only if they are to grow or roll.
fn wants_new_machines(Machines { context, group }: &Machines<'_>) -> bool {
    let is_changed = |old: MachineGroup<'_>| {
        let (before, after) = (references(old.object), references(group.object));
        let keeps_templates = before.iter().zip(&after).all(|(before, after)| before.has_same_referent(after));
        old.version.value != group.version.value || old.replicas().value < group.replicas().value || !keeps_templates
    };
    // The topology controller keeps to the right order by itself.
    !group.metadata().is_topology_owned() && context.old.and_then(MachineGroup::of).map_or(context.is_new, is_changed)
}

const CONTROL_PLANE_DOWNGRADE: Rule<Machines> = Rule {
    name: "control-plane-downgrade",
    actions: Actions::WARN,
    about: "An update takes a control plane back to an earlier minor version, as reverting an upgrade in Git \
            does.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/controlplane/kubeadm/webhooks/admission/kubeadmcontrolplane.go",
    check: control_plane_downgrade,
};

fn control_plane_downgrade(Machines { context, group }: &Machines<'_>, findings: &mut Findings) {
    let old = context.old.filter(|_| group.role() == Role::ControlPlane).and_then(MachineGroup::of);
    if let (Some(old), Some(new)) = (old.and_then(|old| old.parsed_version()), group.parsed_version())
        && new.release < old.release
    {
        let message = format!(
            "Kubernetes cannot go back from {} to {}; keep the version, unless no machine has been upgraded yet",
            old.release, new.release
        );
        findings.add(&group.version.path, message);
    }
}
