//! Kubernetes versions that do not go together.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Cluster, MachineGroup, Release, Role, Version, control_plane_version, quote};

use super::Machines;

pub(crate) const RULES: [Rule<Machines>; 2] = [VERSION_SKEW, CONTROL_PLANE_DOWNGRADE];

const VERSION_SKEW: Rule<Machines> = Rule {
    name: "version-skew",
    actions: Actions::WARN,
    about: "Workers are on a newer minor version than their control plane, or more than three behind. One commit \
            that raises both may be applied in either order, so this only warns.",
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
        Some(_) => return,
    };
    let message = format!(
        "{workers} {relation} the {servers} of {} {}, so nodes may not join; {remedy}",
        control_plane.kind,
        quote(control_plane.name())
    );
    findings.add(&group.version.path, message).also_at(&path).subject(workers.to_string());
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
