//! The bound on the work of one rendering.

use capi_gotemplate::Budget;
use capi_model::budget;
use serde_json::Value;

/// What one rendering may copy and write, in bytes, unless its caller has less time. A large class needs under 100 KiB.
pub(crate) const DEFAULT_BYTES: usize = 16 << 20;
/// What a node counts for, beside its text.
const NODE_BYTES: usize = 16;
/// Patches can nest values in each other, and copying or dropping a value takes stack for each level.
pub(crate) const MAX_DEPTH: usize = 100;

// What these take of the request's budget, which all its renderings share.
const BYTE_PRICE: u64 = 350;
/// Applying one operation of a patch.
pub(crate) const OPERATION_PRICE: u64 = 15_000;
/// Wording a failure, and comparing it with the others.
pub(crate) const FAILURE_PRICE: u64 = 40_000;
/// Comparing one byte of a write's path while tracing a field.
pub(crate) const PATH_BYTE_PRICE: u64 = 30;

/// What is left to spend on one Cluster.
pub(crate) struct Work {
    pub(crate) steps: Budget,
    spent_bytes: usize,
    most_bytes: usize,
}

/// A limit was reached.
pub(crate) struct Spent;

impl Work {
    pub(crate) fn new(most_bytes: usize) -> Self {
        Self { steps: Budget::default(), spent_bytes: 0, most_bytes }
    }

    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), Spent> {
        self.spent_bytes = self.spent_bytes.saturating_add(bytes);
        budget::pay(bytes, BYTE_PRICE);
        if self.is_spent() { Err(Spent) } else { Ok(()) }
    }

    /// Pays for a copy of a value that will lie `depth` levels deep.
    pub(crate) fn spend_on(&mut self, value: &Value, depth: usize) -> Result<(), Spent> {
        self.spend(NODE_BYTES + value.as_str().map_or(0, str::len))?;
        match value {
            _ if depth > MAX_DEPTH => Err(Spent),
            Value::Array(items) => items.iter().try_for_each(|item| self.spend_on(item, depth + 1)),
            Value::Object(members) => members.iter().try_for_each(|(key, member)| {
                self.spend(key.len())?;
                self.spend_on(member, depth + 1)
            }),
            _ => Ok(()),
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.spent_bytes > self.most_bytes || budget::is_spent()
    }
}
