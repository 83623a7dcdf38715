//! JSON with one long list. Its items are made as they are written, since together they can outweigh the input.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::check::Fault;
use crate::escape;

pub(super) struct WithFaults<'a> {
    /// All but the list, in whose place it has `null`.
    pub(super) frame: &'a Value,
    /// The key of that place.
    pub(super) key: &'a str,
    pub(super) faults: &'a [Fault<'a>],
    pub(super) item: fn(&Fault<'_>) -> Value,
}

impl WithFaults<'_> {
    pub(super) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        escape::write_json(&Part { whole: &self, key: "", value: self.frame }, out)
    }
}

struct Part<'p, 'a> {
    whole: &'p WithFaults<'a>,
    key: &'p str,
    value: &'p Value,
}

impl Serialize for Part<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.whole;
        match self.value {
            Value::Null if self.key == whole.key => serializer.collect_seq(whole.faults.iter().map(whole.item)),
            Value::Object(members) => {
                serializer.collect_map(members.iter().map(|(key, value)| (key, Part { whole, key, value })))
            }
            Value::Array(items) => serializer.collect_seq(items.iter().map(|value| Part { whole, key: "", value })),
            value => value.serialize(serializer),
        }
    }
}
