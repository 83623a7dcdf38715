//! Items of a list that repeat an earlier one.

use std::collections::BTreeMap;

use capi_model::Segment;
use serde_json::Value;

use crate::Reason;
use crate::collector::Collector;

/// Reports each item that agrees with an earlier one in all of the keys.
pub(crate) fn check(items: &[Value], keys: &[&str], found: &mut Collector<'_>) {
    if items.len() < 2 || keys.is_empty() {
        return;
    }
    let mut seen = BTreeMap::new();
    for (index, item) in items.iter().enumerate() {
        // An item whose key is absent or is no string is reported for that instead.
        let identity: Option<Vec<_>> = keys.iter().map(|key| item[key].as_str()).collect();
        let Some(identity) = identity else { continue };
        let first = *seen.entry(identity).or_insert(index);
        if first != index {
            let keys = keys.join(" and ");
            let message = format!("this item has the same {keys} as the item at index {first}; keep only one of them");
            found.below(Segment::Index(index), |found| found.certain(Reason::Duplicate, message));
        }
    }
}
