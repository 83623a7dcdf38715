//! A tree as the JSON that kubectl would send.

use serde::{Serialize, Serializer};

use crate::{Node, Typed, Value};

/// Up to here a float holds every integer.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::List(items) => serializer.collect_seq(items.iter().map(|item| &**item)),
            Value::Map(entries) => serializer.collect_map(entries.iter().map(|entry| (entry.name(), &*entry.value))),
            Value::Scalar(scalar) => match scalar.typed() {
                Typed::Null => serializer.serialize_unit(),
                Typed::Bool(value) => serializer.serialize_bool(value),
                Typed::Text(text) => serializer.serialize_str(text),
                Typed::Integer(value) => match (i64::try_from(value), u64::try_from(value)) {
                    (Ok(value), _) => serializer.serialize_i64(value),
                    (_, Ok(value)) => serializer.serialize_u64(value),
                    _ => serializer.serialize_f64(value as f64),
                },
                // Go writes 3.0 as 3.
                Typed::Float(value) if value.fract() == 0.0 && value.abs() < MAX_EXACT => {
                    serializer.serialize_i64(value as i64)
                }
                Typed::Float(value) => serializer.serialize_f64(value),
            },
        }
    }
}
