//! What each Kubernetes release dropped. A new release is new rows here; `make check-flags` tests the flags.
//!
//! Releases are minor numbers: 33 is 1.33.

mod flags;
mod values;

pub use flags::{KEPT_FLAGS, REMOVED_FLAGS, RemovedFlags};
pub(crate) use values::*;

/// The evidence for a row.
#[derive(Debug, Clone, Copy)]
pub enum Source {
    /// The release notes of these pull requests in kubernetes/kubernetes.
    Notes(&'static [u32]),
    /// The same, in the draft notes of a release that was not out yet. Such a row only warns.
    Draft(&'static [u32]),
    /// The released programs' own answers.
    Programs,
    /// This file.
    Code(&'static str),
}
