//! The rules. Each gets one object, and through it the whole set.

mod fields;
mod headers;
mod metadata;
mod moved;
mod references;
mod selections;
mod values;
mod webhooks;

use capi_engine::RuleSet;

pub(crate) const ALL: &[&dyn RuleSet] =
    &[&headers::RULES, &fields::RULES, &metadata::RULES, &webhooks::RULES, &references::RULES, &selections::RULES];

/// Whether a rule only says that the API server refuses a field. Where a policy reports that field too, it says more.
pub fn repeats_other_rules(rule: &str) -> bool {
    fields::RULES.iter().any(|own| own.name == rule)
}
