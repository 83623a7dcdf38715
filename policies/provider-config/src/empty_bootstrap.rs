//! Machines that are given no bootstrap data, as only a managed node pool may be.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Role};

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] =
    &[Group::on_machines(|kind| matches!(kind.role, Role::MachineDeployment | Role::MachinePool), &RULES)];

const RULES: [Rule<Machines>; 1] = [EMPTY_BOOTSTRAP];

/// The kinds whose provider reads the Secret before it creates a machine.
const NEED_DATA: [&str; 4] = ["AWSMachinePool", "AWSMachineTemplate", "AzureMachinePool", "AzureMachineTemplate"];

const EMPTY_BOOTSTRAP: Rule<Machines> = Rule {
    name: "empty-bootstrap",
    actions: Actions::WARN,
    about: "Workers on AWS or Azure that are no managed node pool have `dataSecretName: \"\"` and no bootstrap config, \
            so no machine is created. The pools of EKS and AKS are written so, and pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/scope/machinepool.go",
    check: empty_bootstrap,
};

fn empty_bootstrap(machines: &Machines<'_>, findings: &mut Findings) {
    let name = machines.fields().at("template.spec.bootstrap.dataSecretName", Node::text);
    let kind = machines.infrastructure_kind();
    if name.value == Some("") && machines.group.config_ref.is_none() && NEED_DATA.contains(&kind) {
        let message = format!(
            "an {kind} needs bootstrap data, so no machine will be created; name a bootstrap config in configRef, and \
             remove dataSecretName"
        );
        findings.add(&name.path, message);
    }
}
