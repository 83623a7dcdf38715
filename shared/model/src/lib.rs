//! Cluster API objects as typed, borrowed views.
//!
//! An [`Object`] is parsed once. A view, such as [`MachineGroup`] or [`kubeadm::UserData`], reads the fields that rules
//! need from it, hides where v1beta1 and v1beta2 differ, and keeps each field's [`Path`]. A field of the wrong type
//! reads as absent and is recorded on the object. This crate does no I/O and knows nothing of Kubewarden.

mod cluster;
mod control_plane;
mod document;
pub mod infrastructure;
mod kinds;
pub mod kubeadm;
mod machines;
mod metadata;
mod object;
mod placeholder;
mod quote;
mod reference;
pub mod rke2;
pub mod talos;
mod version;

pub use cluster::Cluster;
pub use control_plane::{control_plane_version, control_plane_version_mask};
pub use document::{Cursor, Field, List, Path, RawObject, Referent, Segment, Text, WrongType};
pub use kinds::{Kind, Role};
pub use machines::MachineGroup;
pub use metadata::{CLUSTER_NAME_LABEL, Metadata, Owner};
pub use object::Object;
pub use placeholder::split_outside_placeholders;
pub use quote::{Quoted, quote, quote_id};
pub use reference::Reference;
pub use version::{Release, Version};
