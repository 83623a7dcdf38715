//! What one execution spends, reads and changes. Functions reach lists and maps only through it.

use std::rc::Rc;

use crate::error::Fault;
use crate::limits::{Budget, Limit};
use crate::reads::Reads;
use crate::value::{Entries, ItemType, List, Map, Value, position, put};

/// So many bytes of text are read or written in one step.
const BYTES_PER_STEP: usize = 8;
/// What an item of a collection counts towards the limit on memory. It is fixed, so that all platforms agree.
pub(crate) const ITEM_BYTES: usize = 32;

pub(crate) struct Context<'a> {
    pub(crate) reads: Reads,
    source: &'a str,
    root: &'a Rc<Map>,
    budget: &'a mut Budget,
    allocated: usize,
    /// The maps that were changed, each with its earlier entries.
    originals: Vec<(Rc<Map>, Rc<Entries>)>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(source: &'a str, root: &'a Rc<Map>, budget: &'a mut Budget) -> Self {
        Self { reads: Reads::default(), source, root, budget, allocated: 0, originals: Vec::new() }
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.budget.spend(steps)
    }

    pub(crate) fn spend_on_bytes(&mut self, bytes: usize) -> Result<(), Fault> {
        self.spend(bytes / BYTES_PER_STEP)
    }

    /// Counts memory. Nothing is ever given back, so the limit holds for the sum of all values that were made.
    pub(crate) fn allocate(&mut self, bytes: usize) -> Result<(), Fault> {
        self.allocated = self.allocated.saturating_add(bytes);
        Limit::Memory.check(self.allocated)?;
        self.spend(bytes / ITEM_BYTES)
    }

    pub(crate) fn is_root(&self, map: &Rc<Map>) -> bool {
        Rc::ptr_eq(map, self.root)
    }

    /// Whether `if` takes the value as true. Sprig's `empty` is the opposite.
    pub(crate) fn is_true(&mut self, value: &Value) -> bool {
        match value {
            Value::Absent | Value::Null => false,
            Value::Bool(truth) => *truth,
            Value::Integer(_, number) => *number != 0,
            Value::Float(number) => *number != 0.0,
            Value::Text(text) => !text.is_empty(),
            Value::List(list) => list.len() > 0,
            Value::Map(map) => !self.entries(map).is_empty(),
            Value::Version(_) => true,
        }
    }

    /// A list's items, for a use that depends on their order.
    pub(crate) fn items(&self, list: &List) -> Result<Rc<[Value]>, Fault> {
        if list.is_shuffled.get() {
            return Err(Fault::Unknown(
                "depends on the order of keys or values, which is random unless they go through sortAlpha",
            ));
        }
        Ok(list.items.borrow().clone())
    }

    pub(crate) fn entries(&mut self, map: &Rc<Map>) -> Rc<Entries> {
        if self.is_root(map) {
            self.reads.add_everything();
        }
        map.entries.borrow().clone()
    }

    /// Looks up a key that a function was given.
    pub(crate) fn look_up(&mut self, map: &Rc<Map>, key: &str) -> Result<Option<Value>, Fault> {
        let found = map.get(key);
        if self.is_root(map) {
            if found.is_some() && !map.is_changed.get() {
                self.reads.add_name(key);
            } else if self.is_quoted_in_source(key)? {
                self.reads.add_name(key);
                if found.is_none() {
                    self.reads.add_absent(key);
                }
            } else {
                // The key may be a value from the data, which must not be repeated.
                self.reads.add_everything();
            }
        }
        Ok(found)
    }

    fn is_quoted_in_source(&mut self, key: &str) -> Result<bool, Fault> {
        self.spend_on_bytes(self.source.len() / 4)?;
        Ok(self.source.contains(&format!("\"{key}\"")))
    }

    /// Sets an entry in place, or removes it if `value` is `None`.
    pub(crate) fn change(&mut self, map: &Rc<Map>, key: &str, value: Option<Value>) -> Result<(), Fault> {
        let mut shared = map.entries.borrow_mut();
        if !map.is_changed.replace(true) {
            self.originals.push((map.clone(), shared.clone()));
        }
        let copied = if Rc::strong_count(&shared) > 1 { shared.len() } else { 0 };
        self.allocate((copied + 1) * ITEM_BYTES + key.len())?;
        self.spend(shared.len() / 32)?;
        let entries = Rc::make_mut(&mut shared);
        if let Some(value) = value {
            put(entries, key.into(), value);
        } else if let Ok(index) = position(entries, key) {
            entries.remove(index);
        }
        Ok(())
    }

    pub(crate) fn text(&mut self, text: &str) -> Result<Value, Fault> {
        Limit::Text.check(text.len())?;
        self.allocate(text.len() + ITEM_BYTES)?;
        Ok(text.into())
    }

    pub(crate) fn list(&mut self, item_type: ItemType, items: Vec<Value>) -> Result<Value, Fault> {
        let count = items.len();
        self.collection(Value::List(Rc::new(List::new(item_type, items))), count)
    }

    /// `entries` must be sorted, and have no key twice.
    pub(crate) fn map(&mut self, item_type: ItemType, entries: Entries) -> Result<Value, Fault> {
        let count = entries.len();
        self.collection(Value::Map(Rc::new(Map::new(item_type, entries))), count)
    }

    fn collection(&mut self, value: Value, count: usize) -> Result<Value, Fault> {
        self.allocate((count + 3).saturating_mul(ITEM_BYTES))?;
        Limit::ValueDepth.check(value.depth())?;
        Ok(value)
    }
}

impl Drop for Context<'_> {
    /// Undoes every change, which also breaks any cycle that `set` made. All changed maps stay alive until the last is
    /// restored, so that a long chain of them is not dropped recursively.
    fn drop(&mut self) {
        for (map, entries) in &self.originals {
            map.entries.replace(entries.clone());
            map.is_changed.set(false);
        }
    }
}
