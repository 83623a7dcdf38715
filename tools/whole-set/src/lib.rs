//! The rules that need every manifest at once, and so run only in `capi-check`. No module is built from this crate.
//!
//! A [`Set`] holds the objects of one revision, of every kind. [`judge`] runs the rules on one of them, through the
//! engine's one judgement, so that settings, exemptions and old faults work as they do in a policy.

/// The address of a file of Cluster API, at the commit at which it was read.
macro_rules! in_cluster_api {
    ($path:literal) => {
        concat!("https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/", $path)
    };
}

pub mod cases;
mod consumers;
mod environments;
mod field;
mod graph;
mod groups;
mod index;
mod judgement;
mod kinds;
mod label_index;
mod links;
mod outline;
mod pools;
mod rules;
mod schemas;
mod selector;
mod set;
mod size;
mod survey;
mod unknown;

use capi_engine::Policy;
pub use judgement::{Entry, Past, judge};
pub use kinds::is_judged;
pub use outline::outline;
pub use rules::repeats_other_rules;
pub use set::{Input, Set};

/// The declaration, from which the settings and the page derive as a policy's do.
pub static POLICY: Policy = Policy {
    name: "whole-set",
    summary: "Finds typos, references that lead nowhere and clashes between objects, in a whole set of manifests.",
    rule_sets: rules::ALL,
    judges: |_| true,
    ..Policy::DEFAULTS
};

/// The page of these rules.
pub const README: &str = include_str!("../README.md");
