//! A JSON tree that borrows its strings from the request. `serde_json::Value` copies each one.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::budget::{self, Receipt};
use crate::is_same_text;

/// No view reads this deep. What lies below is skipped, so that no unknown field can fail the parse.
const MAX_DEPTH: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Json<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(Cow<'a, str>, Receipt),
    List(Vec<Json<'a>>, Receipt),
    Map(Vec<(Cow<'a, str>, Json<'a>)>, Receipt),
    Unread,
}

impl<'a> Json<'a> {
    pub(crate) fn text(text: Cow<'a, str>) -> Self {
        Self::Text(text, Receipt::default())
    }

    fn list(items: Vec<Self>) -> Self {
        Self::List(items, Receipt::default())
    }

    pub(crate) fn map(members: Vec<(Cow<'a, str>, Self)>) -> Self {
        Self::Map(members, Receipt::default())
    }

    pub(crate) fn parse(text: &'a str) -> Self {
        if !budget::pay_for_tree(text) {
            return Self::Unread;
        }
        // The host wrote this JSON, so it parses.
        Depth(0).deserialize(&mut serde_json::Deserializer::from_str(text)).unwrap_or(Self::Unread)
    }

    /// A member's value; `null` means absent.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(members, _) = self else { return None };
        if !budget::pay_for_finding_key(members.len()) {
            return None;
        }
        let (_, value) = members.iter().find(|(name, _)| is_same_text(name, key))?;
        Some(value).filter(|value| !value.is_null())
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Self::Null | Self::Unread => "null",
            Self::Bool(_) => "a boolean",
            Self::Integer(_) | Self::Float(_) => "a number",
            Self::Text(_, _) => "a string",
            Self::List(_, _) => "a list",
            Self::Map(_, _) => "a mapping",
        }
    }

    /// Equality in which the order of keys does not matter and `null` means absent.
    pub(crate) fn same_as(&self, other: &Json<'_>) -> bool {
        match (self, other) {
            (Self::List(ours, _), Json::List(theirs, _)) => {
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| ours.same_as(theirs))
            }
            (Self::Map(ours, _), Json::Map(theirs, _)) => {
                let (ours, theirs) = (present(ours), present(theirs));
                ours.len() == theirs.len() && ours.iter().zip(&theirs).all(|(a, b)| a.0 == b.0 && a.1.same_as(&b.1))
            }
            (Self::Text(ours, _), Json::Text(theirs, _)) => is_same_text(ours, theirs),
            _ => self == other,
        }
    }

    pub(crate) fn any_text(&self, wanted: &impl Fn(&str) -> bool) -> bool {
        match self {
            Self::Text(text, _) => budget::pay_for_search(text) && wanted(text),
            Self::List(items, _) => items.iter().any(|item| item.any_text(wanted)),
            Self::Map(members, _) => members.iter().any(|(_, value)| value.any_text(wanted)),
            _ => false,
        }
    }

    pub(crate) fn to_value(&self) -> Value {
        match self {
            _ if !budget::pay(1, budget::JSON_VALUE) => Value::Null,
            Self::Map(..) if !budget::pay(1, budget::JSON_MAPPING) => Value::Null,
            Self::Null | Self::Unread => Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Integer(value) => (*value).into(),
            Self::Float(value) => (*value).into(),
            Self::Text(text, _) => text.as_ref().into(),
            Self::List(items, _) => items.iter().map(Self::to_value).collect(),
            Self::Map(members, _) => members.iter().map(|(key, value)| (key.as_ref(), value.to_value())).collect(),
        }
    }

    pub(crate) fn into_owned(self) -> Json<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        match self {
            Self::Null => Json::Null,
            Self::Bool(value) => Json::Bool(value),
            Self::Integer(value) => Json::Integer(value),
            Self::Float(value) => Json::Float(value),
            Self::Text(text, _) => Json::text(own(text)),
            Self::List(items, _) => Json::list(items.into_iter().map(Self::into_owned).collect()),
            Self::Map(members, _) => Json::map(members.into_iter().map(|(k, v)| (own(k), v.into_owned())).collect()),
            Self::Unread => Json::Unread,
        }
    }
}

fn present<'m, 'a>(members: &'m [(Cow<'a, str>, Json<'a>)]) -> Vec<&'m (Cow<'a, str>, Json<'a>)> {
    let mut members: Vec<_> = members.iter().filter(|(_, value)| !value.is_null()).collect();
    members.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    members
}

/// A key that is borrowed unless it holds an escape.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Clone, Copy)]
struct Depth(usize);

impl<'de> DeserializeSeed<'de> for Depth {
    type Value = Json<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json<'de>, D::Error> {
        if self.0 > MAX_DEPTH {
            return IgnoredAny::deserialize(deserializer).map(|_| Json::Unread);
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Depth {
    type Value = Json<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json<'de>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json<'de>, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json<'de>, E> {
        Ok(Json::Integer(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json<'de>, E> {
        Ok(i64::try_from(value).map_or(Json::Float(value as f64), Json::Integer))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json<'de>, E> {
        Ok(Json::Float(value))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Json<'de>, E> {
        Ok(Json::text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'de>, E> {
        Ok(Json::text(Cow::Owned(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Json<'de>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(Self(self.0 + 1))? {
            items.push(item);
        }
        Ok(Json::list(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Json<'de>, A::Error> {
        let mut members = Vec::new();
        while let Some(Key(key)) = access.next_key()? {
            members.push((key, access.next_value_seed(Self(self.0 + 1))?));
        }
        Ok(Json::map(members))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn key_order_and_nulls_do_not_make_a_difference() {
        let same = |a, b| Json::parse(a).same_as(&Json::parse(b));
        assert!(same(r#"{"a":1,"b":[{"c":null}]}"#, r#"{"b":[{}],"a":1,"z":null}"#));
        assert!(!same(r#"{"a":[1,2]}"#, r#"{"a":[2,1]}"#));
        assert!(!same(r#"{"a":""}"#, "{}"));
    }

    #[test]
    fn a_very_deep_field_does_not_hide_its_neighbours() {
        let text = format!(r#"{{"deep":{}{},"near":true}}"#, "[".repeat(5000), "]".repeat(5000));
        assert_eq!(Json::parse(&text).get("near"), Some(&Json::Bool(true)));
    }
}
