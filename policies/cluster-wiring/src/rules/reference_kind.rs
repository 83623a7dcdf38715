//! Templates where objects belong, and the reverse.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Cluster, Kind, MachineGroup, Reference, Role, quote};

pub(crate) const RULES: [Rule<References>; 1] = [REFERENCE_KIND];

/// An object's references to its providers' objects.
pub(crate) struct References<'a> {
    kind: Kind,
    references: [Option<Reference<'a>>; 2],
}

impl Subject for References<'static> {
    type View<'a> = References<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = References<'a>> {
        let of_cluster =
            Cluster::of(context.object).map(|cluster| [cluster.control_plane_ref, cluster.infrastructure_ref]);
        let references = of_cluster
            .or_else(|| MachineGroup::of(context.object).map(|group| [group.config_ref, group.infrastructure_ref]));
        references.map(|references| References { kind: context.object.kind, references })
    }
}

const REFERENCE_KIND: Rule<References> = Rule {
    name: "reference-kind",
    actions: Actions::DENY,
    about: "A reference names a template kind where a plain one belongs, or the reverse. Deployments, sets and \
            control planes clone templates; Clusters, Machines and MachinePools use their referents as they are.",
    source: "https://github.com/k8s-proxmox/cluster-api-provider-proxmox/issues/8",
    check: reference_kind,
};

fn reference_kind(References { kind, references }: &References<'_>, findings: &mut Findings) {
    let clones = matches!(kind.role, Role::MachineDeployment | Role::MachineSet | Role::ControlPlane);
    for reference in references.iter().flatten().filter(|reference| !reference.kind.is_empty()) {
        let message = match reference.kind.strip_suffix("Template") {
            None if clones => {
                format!("a {kind} clones a template; use kind {}", quote(&[reference.kind, "Template"].concat()))
            }
            Some(plain) if !clones => format!("a {kind} does not clone a template; use kind {}", quote(plain)),
            _ => continue,
        };
        findings.add(&reference.path, message).subject(reference.kind);
    }
}
