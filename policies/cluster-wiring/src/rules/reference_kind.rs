//! Templates where objects belong, and the reverse.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Kind, Reference, Role, quote, references};

pub(crate) const RULES: [Rule<References>; 1] = [REFERENCE_KIND];

/// An object's references to its providers' objects.
pub(crate) struct References<'a> {
    kind: Kind,
    references: Vec<Reference<'a>>,
}

impl Subject for References<'static> {
    type View<'a> = References<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = References<'a>> {
        Some(References { kind: context.object.kind, references: references(context.object) })
    }
}

const REFERENCE_KIND: Rule<References> = Rule {
    name: "reference-kind",
    actions: Actions::DENY,
    about: "A reference names a template kind where a plain one belongs, or the reverse. Deployments, sets and \
            control planes clone templates; Clusters, Machines and MachinePools use what they reference as it is. A \
            Cluster that names a kind of machine, or machines that name a kind of cluster, only warn.",
    source: "https://github.com/k8s-proxmox/cluster-api-provider-proxmox/issues/8",
    check: reference_kind,
};

fn reference_kind(References { kind, references }: &References<'_>, findings: &mut Findings) {
    let clones = matches!(kind.role, Role::MachineDeployment | Role::MachineSet | Role::ControlPlane);
    for reference in references.iter().filter(|reference| !reference.kind.is_empty()) {
        let (wrong, right) = if *kind == Kind::CLUSTER { ("Machine", "cluster") } else { ("Cluster", "machine") };
        if reference.kind.trim_end_matches("Template").ends_with(wrong) {
            let message = format!(
                "a {kind} cannot use a {}, so it never becomes ready; reference the provider's kind for a {right}",
                quote(reference.kind)
            );
            let is_template_wrong = reference.kind.ends_with("Template") != clones;
            findings.add(&reference.path, message).subject(reference.kind).only_warn_if(!is_template_wrong);
            continue;
        }
        let message = match reference.kind.strip_suffix("Template") {
            None if clones => {
                format!(
                    "a {kind} must reference a template, or no machine is made; use kind {}",
                    quote(&[reference.kind, "Template"].concat())
                )
            }
            Some(plain) if !clones => format!(
                "a {kind} must reference an object and not a template, or it never becomes ready; use kind {}",
                quote(plain)
            ),
            _ => continue,
        };
        findings.add(&reference.path, message).subject(reference.kind);
    }
}
