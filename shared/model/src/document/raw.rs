//! An object split into members that are still text. Most requests are answered from this alone.

use std::borrow::Cow;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::json::{Json, Key};

/// A mapping's members, unparsed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Members<'a>(pub(crate) Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Members<'a> {
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        serde_json::from_str::<MaybeMembers<'a>>(text).ok()?.0.ok()
    }

    pub(crate) fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.get()).filter(|text| *text != "null")
    }
}

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// An object of a request, read in one pass and no deeper than the keys of its `metadata`.
#[derive(Debug, Clone)]
pub struct RawObject<'a> {
    pub(crate) members: Members<'a>,
    /// If `metadata` is no mapping, a value of the type that it has.
    pub(crate) metadata: Result<Members<'a>, Json<'static>>,
}

impl<'a> RawObject<'a> {
    /// The JSON text of `spec`.
    pub fn spec(&self) -> Option<&'a str> {
        self.members.get("spec")
    }

    /// Whether the object has a `deletionTimestamp`.
    pub fn is_deleting(&self) -> bool {
        self.metadata_member("deletionTimestamp").is_some()
    }

    /// Whether `spec` and the given annotations are the same text in both objects.
    pub fn reads_the_same(&self, other: &RawObject<'_>, annotations: &[&str]) -> bool {
        if !same_bytes(self.spec().unwrap_or_default().as_bytes(), other.spec().unwrap_or_default().as_bytes()) {
            return false;
        }
        annotations.is_empty() || {
            let (ours, theirs) = (self.annotations(), other.annotations());
            annotations.iter().all(|key| ours.get(key) == theirs.get(key))
        }
    }

    /// The object with another `spec`, and every other member as it came.
    pub fn with_spec(mut self, spec: &'a RawValue) -> Self {
        self.members.0.iter_mut().filter(|(key, _)| key == "spec").for_each(|(_, value)| *value = spec);
        self
    }

    fn metadata_member(&self, key: &str) -> Option<&'a str> {
        self.metadata.as_ref().ok()?.get(key)
    }

    fn annotations(&self) -> Members<'a> {
        self.metadata_member("annotations").and_then(Members::parse).unwrap_or_default()
    }
}

/// In Wasm, `==` on slices compares one byte at a time.
fn same_bytes(ours: &[u8], theirs: &[u8]) -> bool {
    let ((our_words, our_rest), (their_words, their_rest)) = (ours.as_chunks::<8>(), theirs.as_chunks::<8>());
    ours.len() == theirs.len()
        && our_words.iter().zip(their_words).all(|(a, b)| u64::from_ne_bytes(*a) == u64::from_ne_bytes(*b))
        && our_rest == their_rest
}

impl Serialize for RawObject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Ok(metadata) = &self.metadata {
            map.serialize_entry("metadata", metadata)?;
        }
        for (key, value) in &self.members.0 {
            map.serialize_entry(key, value)?;
        }
        map.end()
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for RawObject<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectVisitor)
    }
}

struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = RawObject<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a Kubernetes object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut object = RawObject { members: Members::default(), metadata: Err(Json::Null) };
        while let Some(Key(key)) = access.next_key()? {
            if key == "metadata" {
                object.metadata = access.next_value::<MaybeMembers<'de>>()?.0;
            } else {
                object.members.0.push((key, access.next_value()?));
            }
        }
        Ok(object)
    }
}

struct MaybeMembers<'a>(Result<Members<'a>, Json<'static>>);

impl<'de> Deserialize<'de> for MaybeMembers<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(MembersVisitor).map(Self)
    }
}

struct MembersVisitor;

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Result<Members<'de>, Json<'static>>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(16);
        while let Some(Key(key)) = access.next_key()? {
            members.push((key, access.next_value()?));
        }
        Ok(Ok(Members(members)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_seq(access).map(|_| Err(Json::List(Vec::new())))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Err(Json::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Err(Json::Bool(value)))
    }

    fn visit_i64<E>(self, _: i64) -> Result<Self::Value, E> {
        Ok(Err(Json::Integer(0)))
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self::Value, E> {
        Ok(Err(Json::Integer(0)))
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self::Value, E> {
        Ok(Err(Json::Integer(0)))
    }

    fn visit_str<E>(self, _: &str) -> Result<Self::Value, E> {
        Ok(Err(Json::Text(Cow::Borrowed(""))))
    }
}
