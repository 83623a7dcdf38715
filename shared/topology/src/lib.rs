//! Renders a Cluster's topology from its ClusterClass, as Cluster API v1.13 does, and remembers where each value came
//! from.
//!
//! [`Class::read`] a class, [`Class::load`] its templates, and [`Class::render`] any number of Clusters, each read with
//! [`Topology::read`]. The [`Rendering`] has the objects that Cluster API would write, the [`Failure`]s that would
//! stop it, and [`Remark`]s on patches that work but not as their author meant. No message repeats a variable's value
//! or a file's content. This crate does no I/O.

mod builtins;
mod class;
mod cluster;
mod conditions;
mod copy_back;
mod evaluate;
mod failure;
mod json;
mod machine_fields;
mod names;
mod objects;
mod origin;
mod output;
mod patch;
mod patching;
mod path;
mod remarks;
mod render;
mod role;
mod unused;
mod validation;
mod variables;
mod work;

pub use class::{Class, Loaded, TemplateRef};
pub use cluster::Topology;
pub use failure::{Failure, FailureKind};
pub use names::RANDOM;
pub use origin::{Document, Origin, Place};
pub use path::{FieldPath, Step};
pub use remarks::{Remark, RemarkKind};
pub use render::{Rendered, Rendering};
pub use role::{Role, WorkerKind, WorkerPart};
