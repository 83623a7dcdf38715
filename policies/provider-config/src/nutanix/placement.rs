//! Where a machine's VM is created.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Kind;

use super::{CONTROLLER, TEMPLATE};
use crate::neighbours::{Fields, Machines};

const DOMAIN_LISTS: &[&str] = &["controlPlaneFailureDomains", "failureDomains"];
const FIELDS: &Fields = &[("NutanixCluster", DOMAIN_LISTS), (TEMPLATE, &["cluster", "memorySize", "subnet"])];

pub(super) fn masks(kind: Kind) -> Vec<String> {
    Machines::masks(kind, FIELDS)
}

pub(super) const RULES: [Rule<Machines>; 1] = [NO_PLACEMENT];

const NO_PLACEMENT: Rule<Machines> = Rule {
    name: "nutanix-no-placement",
    actions: Actions::WARN,
    about: "Nutanix machines have no subnet or no Prism Element cluster, and no failure domain to supply them. The \
            provider then creates no VM. Workers do not inherit the control plane's failure domains. A webhook of your \
            own may place the machines, so this only warns.",
    source: CONTROLLER,
    check: no_placement,
};

fn no_placement(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(template) = machines.infrastructure(&[TEMPLATE]).map(|template| template.fields()) else { return };
    let (subnets, cluster) = (template.list("subnet", drop), template.is_filled("cluster"));
    // The CRD demands a size, so a template without one is only a fragment.
    if !template.has("memorySize").is_true() || (!subnets.is_empty() && cluster.is_true()) {
        return;
    }
    let has_no_domain = match machines.failure_domain() {
        Some(domain) => domain.filled().is_none(),
        None => (machines.cluster_part(&["NutanixCluster"]))
            .is_some_and(|cluster| DOMAIN_LISTS.iter().all(|key| cluster.fields().list(key, drop).is_empty())),
    };
    if has_no_domain {
        let message =
            "no VM is created without a subnet and a cluster; set both, or give the machines a failure domain";
        findings.add(if subnets.is_empty() { &subnets.path } else { &cluster.path }, message);
    }
}
