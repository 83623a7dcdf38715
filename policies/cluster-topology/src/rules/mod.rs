pub(crate) mod class;
pub(crate) mod inputs;
pub(crate) mod limits;
pub(crate) mod patches;
pub(crate) mod refusal;
pub(crate) mod remarks;
mod unused;
pub(crate) mod version;

use capi_engine::Rule;

use crate::outcome::Outcome;

/// A rule on a Cluster's rendering.
type RenderingRule = Rule<Outcome<'static>>;
