//! The kinds that work only with their provider's managed control plane.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Cluster, Kind, Reference, Role, references};

use crate::neighbours::Machines;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [WRONG_CONTROL_PLANE];

/// Each managed control plane, and the kinds whose controllers wait for it.
const DEPENDANTS: [(&str, &[&str]); 6] = [
    ("AWSManagedControlPlane", &["AWSManagedCluster", "AWSManagedMachinePool", "EKSConfig", "NodeadmConfig"]),
    ("ROSAControlPlane", &["ROSACluster", "ROSAMachinePool"]),
    ("AzureManagedControlPlane", &["AzureManagedCluster", "AzureManagedMachinePool"]),
    ("AzureASOManagedControlPlane", &["AzureASOManagedCluster", "AzureASOManagedMachinePool"]),
    ("GCPManagedControlPlane", &["GCPManagedCluster", "GCPManagedMachinePool"]),
    ("OCIManagedControlPlane", &["OCIManagedCluster"]),
];

pub(super) fn judges(kind: Kind) -> bool {
    matches!(kind.role, Role::Cluster | Role::MachineDeployment | Role::MachinePool)
}

const WRONG_CONTROL_PLANE: Rule<Resource> = Rule {
    name: "needs-managed-control-plane",
    actions: Actions::DENY,
    about: "A kind that belongs to EKS, ROSA, AKS, GKE or OKE is used in a Cluster with another control plane. Its \
            controller waits for the managed control plane, which never comes. A Cluster that names no control plane \
            yet passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/controllers/awsmanagedcluster_controller.go",
    check: wrong_control_plane,
};

fn wrong_control_plane(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let cluster = || Cluster::of(context.object).or_else(|| Machines::all(context).first()?.cluster());
    for reference in references(context.object) {
        if let Some(needed) = needed_control_plane(&reference)
            && let Some(actual) = cluster().and_then(|cluster| cluster.control_plane_ref)
            && actual.kind != needed
            && actual.known_kind().is_some()
        {
            let message = format!(
                "{} works only with {needed}, and this Cluster has {}, so it never becomes ready; use kinds that \
                 belong together",
                reference.kind, actual.kind
            );
            findings.add(&reference.path, message).also_at(&actual.path);
        }
    }
}

fn needed_control_plane(reference: &Reference<'_>) -> Option<&'static str> {
    let kind = reference.kind.strip_suffix("Template").unwrap_or(reference.kind);
    DEPENDANTS.iter().find(|(_, kinds)| kinds.contains(&kind)).map(|(control_plane, _)| *control_plane)
}
