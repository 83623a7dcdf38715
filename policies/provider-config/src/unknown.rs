//! Fields that may hold a variable in place of their value.

use capi_model::{List, Node};

/// Whether a switch is set to anything but false.
pub(crate) fn may_be_on(node: &Node<'_>, key: &'static str) -> bool {
    node.has(key).is_true() && node.flag(key).value != Some(false)
}

/// Whether a list has items, or cannot be read, as when a variable stands for all of it.
pub(crate) fn may_hold_items<T>(list: &List<T>) -> bool {
    !list.is_empty() || list.path.is_mistyped()
}
