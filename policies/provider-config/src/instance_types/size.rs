//! The clouds' instance types that are too small for a kubeadm control plane.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Role, quote};

use crate::neighbours::{Fields, Machines, mentions};
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [SMALL_INSTANCE_TYPE];

pub(super) const FIELDS: &Fields =
    &[("AWSMachineTemplate", &["instanceType"]), ("GCPMachineTemplate", &["instanceType"])];

/// The types with one vCPU, or under the 1700 MB that kubeadm asks for.
#[rustfmt::skip]
const TOO_SMALL: [&str; 20] = [
    "t2.nano", "t2.micro", "t2.small", "t3.nano", "t3.micro", "t3a.nano", "t3a.micro", "t4g.nano", "t4g.micro", "a1.medium",
    "c6g.medium", "c7g.medium", "m6g.medium", "m7g.medium",
    "e2-micro", "f1-micro", "g1-small", "n1-standard-1", "t2a-standard-1", "t2d-standard-1",
];

pub(super) fn judges(kind: Kind) -> bool {
    kind.is_kubeadm() && kind.role == Role::ControlPlane
}

const SMALL_INSTANCE_TYPE: Rule<Resource> = Rule {
    name: "small-instance-type",
    actions: Actions::WARN,
    about: "A kubeadm control plane on AWS or Google Cloud has an instance type with one vCPU or under 1700 MB. \
            kubeadm's preflight checks refuse it. A control plane that ignores those checks passes. An image may \
            ignore them too, so this only warns.",
    source: "https://github.com/kubernetes/kubernetes/blob/039c72e87d0/cmd/kubeadm/app/preflight/checks_linux.go",
    check: small_instance_type,
};

fn small_instance_type(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let ignored = fields.descend("kubeadmConfigSpec.initConfiguration.nodeRegistration").texts("ignorePreflightErrors");
    let is_ignored = |check: &str| ["all", "NumCPU", "Mem"].iter().any(|name| name.eq_ignore_ascii_case(check));
    for machines in Machines::all(context) {
        if let Some(template) = machines.infrastructure(&["AWSMachineTemplate", "GCPMachineTemplate"])
            && let kind = template.fields().text("instanceType")
            && TOO_SMALL.contains(&kind.text())
            && !ignored.iter().any(|check| is_ignored(check.text()))
            && !mentions(context.object, &["ignore-preflight-errors"])
        {
            let message = format!(
                "kubeadm refuses to start a control plane on {}; use a type with at least 2 vCPUs and 2 GiB",
                quote(kind.text())
            );
            findings.add(&kind.path, message);
        }
    }
}
