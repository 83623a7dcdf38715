//! The failure domains in which machines are placed.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use crate::neighbours::Machines;

pub(super) const RULES: [Rule<Machines>; 1] = [UNKNOWN_FAILURE_DOMAIN];

const UNKNOWN_FAILURE_DOMAIN: Rule<Machines> = Rule {
    name: "oci-unknown-failure-domain",
    actions: Actions::DENY,
    about: "Machines on Oracle Cloud have a failure domain other than 1, 2 or 3, such as an availability domain's \
            name. The provider numbers them, and creates no instance otherwise.",
    source: "https://github.com/oracle/cluster-api-provider-oci/blob/f917d3c5/cloud/scope/machine.go",
    check: unknown_failure_domain,
};

fn unknown_failure_domain(machines: &Machines<'_>, findings: &mut Findings) {
    for domain in machines.failure_domains().iter().filter(|_| machines.infrastructure_kind() == "OCIMachineTemplate") {
        if let Some(name) = domain.known().filter(|name| !matches!(*name, "1" | "2" | "3")) {
            let message = format!(
                "the provider knows no failure domain {}, so no instance is created; write \"1\", \"2\" or \"3\"",
                quote(name)
            );
            findings.add(&domain.path, message);
        }
    }
}
