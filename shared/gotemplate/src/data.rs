//! The data that a template is executed on.

use std::fmt;
use std::rc::Rc;

use serde_json::Value as Json;

use crate::limits::Limit;
use crate::value::{Entries, ItemType, List, Map, Value, put};

/// The variables and `builtin`, by name. A clone shares all values with its original.
#[derive(Clone)]
pub struct Data(pub(crate) Rc<Map>);

impl Data {
    /// Data with no variables.
    pub fn new() -> Self {
        Self(Rc::new(Map::new(ItemType::Any, Vec::new())))
    }

    /// Adds or replaces a variable. Its numbers become `float64`, as they do in Cluster API.
    pub fn insert(&mut self, name: &str, value: &Json) {
        let value = from_json(value, 0);
        if let Some(map) = Rc::get_mut(&mut self.0) {
            map.depth = map.depth.max(value.depth() + 1);
            put(Rc::make_mut(map.entries.get_mut()), name.into(), value);
        } else {
            let mut entries = Entries::clone(&self.0.entries.borrow());
            put(&mut entries, name.into(), value);
            self.0 = Rc::new(Map::new(ItemType::Any, entries));
        }
    }
}

impl Default for Data {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Data {
    /// Shows no values, since they may be secret.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Data").finish_non_exhaustive()
    }
}

/// Converts as Go's `json.Unmarshal` does. What is too deep is cut off, and the result's depth then exceeds the limit.
pub(crate) fn from_json(json: &Json, depth: usize) -> Value {
    match json {
        _ if depth > Limit::ValueDepth.most() => Value::Null,
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => number.as_f64().map_or(Value::Null, Value::Float),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => {
            let items = items.iter().map(|item| from_json(item, depth + 1)).collect();
            Value::List(Rc::new(List::new(ItemType::Any, items)))
        }
        Json::Object(object) => {
            let mut entries: Entries =
                object.iter().map(|(key, value)| (key.as_str().into(), from_json(value, depth + 1))).collect();
            // Another crate in the build may have made serde_json keep the order of insertion.
            sort_entries(&mut entries);
            Value::Map(Rc::new(Map::new(ItemType::Any, entries)))
        }
    }
}

pub(crate) fn sort_entries(entries: &mut Entries) {
    entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));
}
