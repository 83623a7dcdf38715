//! The rules. Each gets one object, and through it the whole set.

mod add_ons;
mod addresses;
mod advice;
mod capacity;
mod certificate;
mod clashes;
mod cloud_controller;
mod credentials;
mod dead_ends;
mod fields;
mod headers;
mod health_checks;
mod hosts;
mod metadata;
mod metal3_data;
mod moved;
mod overlaps;
mod references;
mod remote_machines;
mod scaling;
mod selections;
mod values;
mod webhooks;

use capi_engine::RuleSet;

use crate::survey::Surveyor;

pub(crate) const ALL: &[&dyn RuleSet] = &[
    &headers::RULES,
    &fields::RULES,
    &metadata::RULES,
    &webhooks::RULES,
    &references::RULES,
    &selections::RULES,
    &overlaps::RULES,
    &clashes::RULES,
    &certificate::RULES,
    &capacity::RULES,
    &addresses::RULES,
    &health_checks::RULES,
    &scaling::RULES,
    &add_ons::RULES,
    &cloud_controller::RULES,
    &credentials::RULES,
    &metal3_data::RULES,
    &remote_machines::RULES,
];

pub(crate) const SURVEYORS: [Surveyor; 4] =
    [addresses::ADDRESSES, capacity::CAPACITY, clashes::CLASHES, overlaps::HEALTH_CHECKS];

/// Whether a rule only says that a field is misspelt or refused. Where a policy reports that field too, it says more.
pub fn repeats_other_rules(rule: &str) -> bool {
    matches!(rule, "unknown-field" | "refused-value" | "misspelt-key")
}
