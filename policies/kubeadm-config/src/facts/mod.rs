//! What each Kubernetes release has and has dropped. `make flag-tables` writes generated.rs, and `make check-flags`
//! compares the flags, gates and plugins with real programs.
//!
//! Releases are minor numbers: 33 is 1.33.

pub(crate) mod etcd;
mod flags;
pub(crate) mod formats;
mod generated;
mod kubelet_fields;
mod kubelet_schema;
mod phases;
mod table;
mod values;

pub use flags::{KEPT_FLAGS, REMOVED_FLAGS, RemovedFlags};
pub(crate) use generated::{CIPHER_SUITES, GATES, PLUGINS};
pub(crate) use kubelet_fields::{FIELDS_WITH_OTHER_FLAG, FIELDS_WITHOUT_FLAG};
pub(crate) use kubelet_schema::{
    KUBELET_CHOICES, KUBELET_CONFIGURATION, LATER_KUBELET_FIELDS, NEWEST_WITH_KUBELET_FIELDS, Shape,
};
pub use phases::{NEWEST_WITH_PHASES, known_phases};
pub use table::newest_release;
pub(crate) use table::{Lock, Standing, ValueType, flags_of, is_from_programs};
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
