//! JSON as the views read it: first split cheaply, then parsed where it matters, then walked with paths.

mod cursor;
mod json;
mod node;
mod path;
mod raw;

pub use cursor::Cursor;
pub(crate) use json::Json;
pub use node::{Field, List, Text, WrongType};
pub(crate) use node::{Node, WrongTypes};
pub use path::{Path, Referent, Segment};
pub(crate) use raw::Members;
pub use raw::RawObject;
