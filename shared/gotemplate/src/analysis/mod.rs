//! What can be said of a template without executing it.

mod outputs;
mod places;

pub(crate) use outputs::never_prints_true;
pub(crate) use places::may_read;
