//! The fields, types and constraints of Cluster API's own kinds, and why the API server would refuse an object.
//!
//! The table is static data that `make schema` derives from the CRDs of one release, [`RELEASE`]. A cluster may run
//! another release, so each [`Refusal`] says whether it is certain. Patterns, text formats such as dates, and CEL rules
//! other than those on uniqueness are not in the table: an object with no refusal here may still be refused.

mod collector;
mod duplicates;
mod nearest;
mod node;
mod open_api;
mod refusal;
mod schema;
#[rustfmt::skip]
mod table;
mod validate;
mod webhooks;

pub use nearest::{is_slip, nearest};
pub use node::Field;
pub use refusal::{Reason, Refusal, Step};
pub use schema::{Schema, Type, kinds, schema_of};
pub use table::RELEASE;
pub use validate::{refusals, refusals_of_spec, refusals_under};
