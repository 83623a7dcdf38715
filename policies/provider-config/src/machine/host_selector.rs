//! The selector with which a machine picks a physical host.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::{Kind, quote};

use crate::resource::Resource;

pub(super) fn judges(kind: Kind) -> bool {
    kind.name.starts_with("Metal3Machine") || kind.name.starts_with("HetznerBareMetalMachine")
}

pub(super) const RULES: [Rule<Resource>; 1] = [INVALID_HOST_SELECTOR];

const INVALID_HOST_SELECTOR: Rule<Resource> = Rule {
    name: "invalid-host-selector",
    actions: Actions::DENY,
    about: "A Metal3 or Hetzner `hostSelector` has an expression that the provider cannot use, so no host is chosen. \
            The providers turn the operator into lower case and hand it to the label parser. `In`, `NotIn` and \
            `Exists` survive that, but `DoesNotExist` has to be written `!`.",
    source: "https://github.com/metal3-io/cluster-api-provider-metal3/blob/2f6d76b8/baremetal/metal3machine_manager.go",
    check: invalid_host_selector,
};

fn invalid_host_selector(machine: &Resource<'_>, findings: &mut Findings) {
    for term in machine.fields.child("hostSelector").list("matchExpressions", |term| term).iter() {
        let (operator, values) = (term.text("operator"), term.texts("values"));
        let Some(written) = operator.known() else { continue };
        let advice = match (written.to_ascii_lowercase().as_str(), values.len()) {
            ("in" | "notin", 1..) | ("=" | "==" | "!=" | "gt" | "lt", 1) | ("exists" | "!", 0) => continue,
            ("in" | "notin", _) => "give it at least one value",
            ("=" | "==" | "!=" | "gt" | "lt", _) => "give it exactly one value",
            ("exists" | "!", _) => "give it no values",
            ("doesnotexist", _) => "write \"!\"",
            _ => "write in, notin, exists, \"!\", \"=\" or \"!=\"",
        };
        let message = format!(
            "the provider cannot use the operator {} like this, so no host is chosen; {advice}",
            quote(written)
        );
        let finding = findings.add(&operator.path, message).also_at(&values.path).subject(term.text("key").text());
        if written.eq_ignore_ascii_case("DoesNotExist") && values.is_empty() {
            finding.fix_in_files([Edit::set(&operator.path, "!")]);
        }
    }
}
