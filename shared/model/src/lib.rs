//! Cluster API objects as typed, borrowed views.
//!
//! An [`Object`] is parsed once. A view, such as [`MachineGroup`] or [`kubeadm::UserData`], reads the fields that rules
//! need from it, hides where v1beta1 and v1beta2 differ, and keeps each field's [`Path`]. A field of the wrong type
//! reads as absent and is recorded on the object. What differs between providers is in their [`Provider`] descriptors.
//! This crate does no I/O and knows nothing of Kubewarden.

mod authorship;
mod bootstrap;
pub mod budget;
mod cluster;
mod control_plane;
mod document;
mod duration;
pub mod flags;
pub mod infrastructure;
mod kinds;
pub mod kubeadm;
mod machines;
mod masks;
mod metadata;
mod object;
mod placeholder;
mod providers;
mod quantity;
mod quote;
mod reference;
pub mod rke2;
mod search;
pub mod talos;
mod unquoted;
mod version;
mod words;

pub use bootstrap::{Bootstrap, Scripts};
pub use cluster::Cluster;
pub use control_plane::{control_plane_version, control_plane_version_mask, is_initialized_control_plane};
pub use document::{Cursor, Field, List, Node, Origin, Path, RawObject, Referent, Rendered, Segment, Text, WrongType};
pub use duration::duration_in_seconds;
pub use kinds::{Kind, Role};
pub use machines::MachineGroup;
pub use masks::masks_of;
pub use metadata::{
    CLUSTER_NAME_LABEL, CONTROL_PLANE_LABEL, MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION, Metadata, Owner,
    REPLICAS_MANAGED_BY_ANNOTATION,
};
pub use object::Object;
pub use placeholder::{has_placeholder, split_outside_placeholders};
pub use providers::Provider;
pub use quantity::is_quantity;
pub use quote::{Quoted, quote, quote_id};
pub use reference::{Reference, references};
pub use search::{contains, is_same_text, split_at_each, split_at_first};
pub use unquoted::{Account, FilesystemSetup, Unquoted};
pub use version::{Release, Version};
pub use words::is_same_word;
