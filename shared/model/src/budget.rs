//! What reading an object takes of the request's [budget](capi_budget).

use std::cell::Cell;

pub use capi_budget::{is_limited, is_spent, left, limit, pay};

/// Parsing a value into the model's tree. The price also keeps the tree's memory in bounds.
const TREE_VALUE: u64 = 1_500;
/// The same for a `serde_json::Value`, which takes several times the memory, and what is made of it.
pub(crate) const JSON_VALUE: u64 = 5_000;
/// What a mapping costs there in addition.
pub(crate) const JSON_MAPPING: u64 = 20_000;
/// Running all rules on an item of a list or an entry of a map, and reading it again.
const ITEM: [u64; 2] = [20_000, 1_500];
/// The same for a byte of a string, which rules may take apart word by word.
const TEXT_BYTE: [u64; 2] = [1_500, SEARCHED_BYTE];
/// The price of an item covers a string of this length.
const FREE_BYTES: usize = 24;
const SEARCHED_BYTE: u64 = 30;
/// Starting a search costs as much as searching this many bytes.
const SEARCH_SETUP_BYTES: usize = 16;
/// No name of a Kubernetes object is longer, and the price of an item covers a pass over such a text.
const LONGEST_NAME: usize = 253;
/// A name may be copied into each of thousands of findings.
const EXCESS_NAME_BYTE: u64 = 500_000;
/// Finding a key in a mapping with more entries costs more than the price of an item covers.
const FEW_ENTRIES: usize = 64;
const PASSED_ENTRY: u64 = 60;
const SORTED_WORD: u64 = 3_000;
const JSON_BYTE: u64 = 30;
/// The values of a shorter JSON text are not worth counting.
const SHORT_JSON_BYTES: usize = 16 << 10;
const USUAL_BYTES_PER_VALUE: usize = 16;

/// Pays for parsing a JSON text into the model's tree.
pub(crate) fn pay_for_tree(json: &str) -> bool {
    let values = || if json.len() < SHORT_JSON_BYTES { json.len() / USUAL_BYTES_PER_VALUE } else { count_values(json) };
    !is_limited() || (pay(json.len(), JSON_BYTE) && pay(values(), TREE_VALUE))
}

/// Pays for parsing a JSON text into a `serde_json::Value`.
pub fn pay_for_value(json: &str) -> bool {
    let mappings = || memchr::memchr_iter(b'{', json.as_bytes()).count();
    !is_limited()
        || (pay(json.len(), JSON_BYTE) && pay(count_values(json), JSON_VALUE) && pay(mappings(), JSON_MAPPING))
}

/// Every value but the outermost follows one of these bytes.
fn count_values(json: &str) -> usize {
    memchr::memchr3_iter(b',', b'[', b'{', json.as_bytes()).count()
}

/// Pays for one pass over a text.
pub fn pay_for_search(text: &str) -> bool {
    pay(text.len() + SEARCH_SETUP_BYTES, SEARCHED_BYTE)
}

/// Pays for one pass over a text that is usually short. A rule may make such a pass for each item of a list.
#[inline]
pub fn pay_if_long(text: &str) -> bool {
    text.len() <= LONGEST_NAME || pay_for_search(text)
}

/// A name that is copied for each finding or object, or `""` if it is too long to pay for.
pub fn paid_name(name: &str) -> &str {
    if name.len() <= LONGEST_NAME || pay(name.len() - LONGEST_NAME, EXCESS_NAME_BYTE) { name } else { "" }
}

/// Pays for finding a key among so many entries.
#[inline]
pub(crate) fn pay_for_finding_key(entries: usize) -> bool {
    entries <= FEW_ENTRIES || pay(entries, PASSED_ENTRY)
}

/// Pays for each word of a long text that goes into a sorted set, and ends when the budget does.
pub fn paid_words<'t>(words: impl Iterator<Item = &'t str>) -> impl Iterator<Item = &'t str> {
    words.take_while(|_| pay(1, SORTED_WORD))
}

/// Whether a value has been read. The first reading pays for the costliest rule, since a rule that has begun cannot be
/// stopped. Views read a value many times, and those readings cost little.
#[derive(Debug, Clone, Default)]
pub(crate) struct Receipt(Cell<bool>);

impl Receipt {
    pub(crate) fn pay_for_items(&self, count: usize) -> bool {
        self.pay(count, ITEM)
    }

    #[inline]
    pub(crate) fn pay_for_text(&self, text: &str) -> bool {
        text.len() <= FREE_BYTES || self.pay(text.len() - FREE_BYTES, TEXT_BYTE)
    }

    fn pay(&self, count: usize, [first, again]: [u64; 2]) -> bool {
        pay(count, if self.0.replace(true) { again } else { first })
    }
}

/// Reading a value does not change it.
impl PartialEq for Receipt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_json_text_costs_by_its_values() {
        let (dense, plain) = (format!("[{}0]", "0,".repeat(50_000)), format!("\"{}\"", "0;".repeat(50_000)));
        assert!(!limit(10_000_000, || pay_for_tree(&dense)));
        assert!(limit(10_000_000, || pay_for_tree(&plain)));
    }
}
