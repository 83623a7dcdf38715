//! What every policy does, written once.
//!
//! A policy crate declares a [`Policy`] with its [`Rule`]s. A rule reads a view and adds [`Findings`]. The engine
//! decides what becomes of them: it applies settings and exemptions, keeps from blocking repair, and words the
//! [`Verdict`]. [`admission`] does that for Kubewarden's requests, and [`offline`] for manifest files.

pub mod admission;
mod builtin;
mod composition;
mod context;
mod documents;
mod edit;
mod finding;
mod judgement;
mod lookup;
mod masks;
pub mod offline;
mod policy;
mod reading;
mod rule;
mod settings;
mod users;
mod verdict;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wapc;

pub use builtin::IGNORE_ANNOTATION;
pub use composition::{Composition, RenderedField, RenderedObject, Renders, Source, SourceStep, Trace};
pub use context::Context;
pub use documents::{Address, Memo, Read};
pub use edit::{Edit, EditKind, ScalarType, Token};
pub use finding::{Fault, Finding, Findings};
pub use lookup::{ListQuery, Lookup, LookupError, ObjectSource, Query};
pub use masks::MASK_TABLE_VARIABLE;
pub use policy::{Operation, Policy};
pub use rule::{Action, Actions, Rule, RuleInfo, RuleSet, Subject};
pub use settings::{LIST_CLUSTERS, POLICIES, Setting, Settings, Shape};
pub use verdict::{Gap, Report, Severity, Verdict};

/// Makes a [`Policy`] static the module's waPC handlers. It expands to nothing outside Wasm.
#[macro_export]
macro_rules! export_policy {
    ($policy:path) => {
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code, reason = "the host finds this function by its name")]
        #[unsafe(no_mangle)]
        extern "C" fn wapc_init() {
            $crate::wapc::register(
                |payload| $crate::wapc::validate_with_masks(&$policy, payload, option_env!("CAPI_POLICY_MASKS")),
                |payload| $crate::wapc::validate_settings(&$policy, payload),
            );
        }
    };
}
