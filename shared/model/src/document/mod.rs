//! JSON as the views read it: first split cheaply, then parsed where it matters, then walked with paths.

mod blocks;
mod collect;
mod cursor;
mod json;
mod node;
mod origin;
mod path;
mod raw;

pub use cursor::Cursor;
pub(crate) use json::Json;
pub(crate) use node::Notes;
pub use node::{Field, List, Node, Text, WrongType};
pub use origin::{Origin, Referent, Rendered};
pub use path::{Path, Segment};
pub(crate) use raw::Members;
pub use raw::RawObject;
