//! CloudStack.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Role, quote};

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[Group::on_machines(|kind| kind.role == Role::MachineDeployment, &RULES)
    .looking_up(|kind| Machines::masks(kind, &[(CLUSTER, &["failureDomains.name"])]))];

const CLUSTER: &str = "CloudStackCluster";

const RULES: [Rule<Machines>; 1] = [UNKNOWN_FAILURE_DOMAIN];

const UNKNOWN_FAILURE_DOMAIN: Rule<Machines> = Rule {
    name: "cloudstack-unknown-failure-domain",
    actions: Actions::WARN,
    about: "The `failureDomain` of CloudStack workers is not the name of one of their cluster's `failureDomains`, so \
            no VM is created. The name of its zone does not count. The cluster may be changed next, so this only \
            warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-cloudstack/blob/4ad583a/controllers/utils/failuredomains.go",
    check: unknown_failure_domain,
};

fn unknown_failure_domain(machines: &Machines<'_>, findings: &mut Findings) {
    let field = machines.failure_domain().filter(|_| machines.infrastructure_kind() == "CloudStackMachineTemplate");
    let Some((name, field)) = field.and_then(|field| Some((field.known()?, field))) else { return };
    let Some(cluster) = machines.cluster_part(&[CLUSTER]) else { return };
    let domains = cluster.fields().list("failureDomains", |domain| domain.text("name"));
    if let Some(first) = domains.first()
        && domains.iter().all(|domain| domain.known().is_some_and(|other| !other.eq_ignore_ascii_case(name)))
    {
        let message = format!(
            "the CloudStackCluster has no failure domain {}, so no VM is created; write one such as {}",
            quote(name),
            quote(first.text())
        );
        findings.add(&field.path, message).also_at(&domains.path);
    }
}
