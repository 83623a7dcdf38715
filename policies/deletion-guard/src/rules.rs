//! The rules.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Role, quote};

use crate::deletion::{Deletion, PROTECTED_LABEL};

pub(crate) const RULES: [Rule<Deletion>; 3] = [PROTECTED_CLUSTER, LIVE_CLUSTER_PART, STRANDED_MACHINES];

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
    findings.add(&label.path, format!("protected from deletion; {unlock}"));
}

const LIVE_CLUSTER_PART: Rule<Deletion> = Rule {
    name: "live-cluster-part",
    actions: Actions::WARN,
    about: "The control plane or infrastructure cluster of any other Cluster is deleted while that Cluster lives.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/1611",
    check: live_cluster_part,
};

fn live_cluster_part(deletion: &Deletion<'_>, findings: &mut Findings) {
    if let Some(tie) = deletion.tie.as_ref().filter(|_| !deletion.is_teardown() && deletion.protection().is_none()) {
        let cluster = quote(deletion.cluster.object.name());
        findings.add(
            tie,
            format!(
                "Cluster {cluster} still uses this, and its machines may be stranded; delete the Cluster alone, which \
                 removes its parts in order"
            ),
        );
    }
}

const STRANDED_MACHINES: Rule<Deletion> = Rule {
    name: "stranded-machines",
    actions: Actions::WARN,
    about: "A Cluster is being deleted, and its infrastructure cluster goes while its KubeadmControlPlane still \
            exists. `helm uninstall` and `kubectl delete -f` do that, by deleting everything at once.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/5107",
    check: stranded_machines,
};

fn stranded_machines(deletion: &Deletion<'_>, findings: &mut Findings) {
    let Deletion { context, cluster, tie: Some(tie) } = deletion else { return };
    let reference = cluster.control_plane_ref.as_ref().filter(|reference| reference.is_kubeadm());
    if context.object.kind.role == Role::InfraCluster
        && deletion.is_teardown()
        && let Some(control_plane) = reference.and_then(|reference| context.follow(reference))
    {
        let name = quote(control_plane.name());
        findings.add(
            tie,
            format!(
                "KubeadmControlPlane {name} still exists, and its machines cannot be removed without this; delete the \
                 Cluster alone, and wait"
            ),
        );
    }
}
