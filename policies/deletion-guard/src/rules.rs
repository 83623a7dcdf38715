//! Deletions that are refused, and those that come in the wrong order.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{MachineGroup, Reference, Role, quote};

use crate::deletion::{Deletion, PROTECTED_LABEL};

pub(crate) const RULES: [Rule<Deletion>; 4] =
    [PROTECTED_CLUSTER, LIVE_CLUSTER_PART, STRANDED_MACHINES, FOREGROUND_DELETION];

const PROTECTED_CLUSTER: Rule<Deletion> = Rule {
    name: "protected-cluster",
    actions: Actions::DENY,
    about: "A Cluster labelled `capi-policies/protected: \"true\"` is deleted, or its control plane or \
            infrastructure cluster is while it lives.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/214",
    check: protected_cluster,
};

fn protected_cluster(deletion: &Deletion<'_>, findings: &mut Findings) {
    let Some(label) = deletion.protection().filter(|_| !deletion.is_teardown()) else { return };
    let (name, namespace) = (deletion.cluster.object.name(), deletion.context.namespace());
    let unlock = format!(
        "to unlock it, run: kubectl label clusters.cluster.x-k8s.io -n {} {} {PROTECTED_LABEL}-",
        quote(namespace),
        quote(name)
    );
    let (object, whose) = (deletion.context.object, if deletion.part_field.is_some() { "its Cluster" } else { "it" });
    let finding =
        findings.add(&label.path, format!("the Cluster is protected from deletion; {unlock}")).in_files(format!(
            "this change deletes {} {}, but {whose} is protected; remove the label in a change of its own first",
            object.kind,
            quote(object.name())
        ));
    if let Some(field) = &deletion.part_field {
        finding.also_at(field);
    }
}

const LIVE_CLUSTER_PART: Rule<Deletion> = Rule {
    name: "live-cluster-part",
    actions: Actions::WARN,
    about: "The control plane or infrastructure cluster of any other Cluster is deleted while that Cluster lives.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/1611",
    check: live_cluster_part,
};

fn live_cluster_part(deletion: &Deletion<'_>, findings: &mut Findings) {
    if let Some(field) =
        deletion.part_field.as_ref().filter(|_| !deletion.is_teardown() && deletion.protection().is_none())
    {
        let cluster = quote(deletion.cluster.object.name());
        findings.add(
            field,
            format!(
                "Cluster {cluster} still uses this object, and its machines may be stranded; delete the Cluster alone, which \
                 removes its parts in order"
            ),
        );
    }
}

const STRANDED_MACHINES: Rule<Deletion> = Rule {
    name: "stranded-machines",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A Cluster is being deleted, and its infrastructure cluster goes while its KubeadmControlPlane still \
            exists. `helm uninstall` and `kubectl delete -f` do that, by deleting everything at once.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/5107",
    check: stranded_machines,
};

fn stranded_machines(deletion: &Deletion<'_>, findings: &mut Findings) {
    let Deletion { context, cluster, part_field: Some(field) } = deletion else { return };
    let reference = cluster.control_plane_ref.as_ref().filter(|reference| reference.is_kubeadm());
    if context.object.kind.role == Role::InfraCluster
        && deletion.is_teardown()
        && let Some(control_plane) = reference.and_then(|reference| context.follow(reference))
    {
        let name = quote(control_plane.name());
        findings.add(
            field,
            format!(
                "KubeadmControlPlane {name} still exists, and its machines cannot be removed without this object; delete the \
                 Cluster alone, and wait"
            ),
        );
    }
}

const FOREGROUND_DELETION: Rule<Deletion> = Rule {
    name: "foreground-deletion",
    actions: Actions::WARN,
    about: "A Cluster is deleted in the foreground, so the garbage collector deletes its infrastructure cluster \
            while its machines still exist. `kubectl delete --cascade=foreground` does that. Under a \
            KubeadmControlPlane, `stranded-machines: deny` makes the garbage collector wait.",
    source: "https://kubernetes.io/docs/concepts/architecture/garbage-collection/#foreground-deletion",
    check: foreground_deletion,
};

fn foreground_deletion(Deletion { context, cluster, part_field }: &Deletion<'_>, findings: &mut Findings) {
    let control_plane = cluster.control_plane_ref.as_ref().and_then(Reference::known_kind);
    if let Some(infrastructure) = &cluster.infrastructure_ref
        && context.is_foreground_deletion
        && part_field.is_none()
        && control_plane.is_some_and(MachineGroup::fits)
    {
        findings.add(
            &infrastructure.path,
            "foreground deletion removes this infrastructure before the machines that need it, which can strand them; next time use \
             --cascade=background",
        );
    }
}
