//! Versions and constraints in the dialect of Masterminds/semver 3.4.0, which differs from Cargo's.

mod constraint;
mod version;

pub(crate) use constraint::satisfies;
pub(crate) use version::Version;
