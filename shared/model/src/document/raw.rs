//! An object split into members that are still text. Most requests are answered from this alone.

use super::Cursor;
use crate::is_same_text;

/// A mapping's members, unparsed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Members<'a>(pub(crate) Vec<(&'a str, &'a str)>);

impl<'a> Members<'a> {
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let mut members = Self::default();
        Cursor::read_all(text, |cursor| members.read(cursor)).map(|_| members)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, value)| *value).filter(|text| *text != "null")
    }

    /// Gives the value's text, and keeps its members if it is a mapping.
    fn read(&mut self, cursor: &mut Cursor<'a>) -> Option<&'a str> {
        if cursor.is_at_mapping() {
            cursor.members(|key, cursor| self.push(key, cursor.value()))
        } else {
            cursor.value()
        }
    }

    fn push(&mut self, key: &'a str, value: Option<&'a str>) -> Option<()> {
        value.map(|value| self.0.push((key, value)))
    }
}

/// An object of a request, split in one pass.
#[derive(Debug, Clone, Default)]
pub struct RawObject<'a> {
    text: &'a str,
    pub(crate) members: Members<'a>,
    pub(crate) metadata: Members<'a>,
    pub(crate) annotations: Members<'a>,
    pub(crate) status: Members<'a>,
}

impl<'a> RawObject<'a> {
    /// Splits the JSON text of an object.
    pub fn parse(json: &'a str) -> Option<Self> {
        Cursor::read_all(json, Self::read)
    }

    /// Splits the object at a cursor.
    pub fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let [mut members, mut annotations, mut status] = std::array::from_fn(|_| Members::default());
        let mut metadata = Members(Vec::with_capacity(12));
        let mut read_metadata = |cursor: &mut Cursor<'a>| {
            cursor.members(|key, cursor| {
                let value = if key == "annotations" { annotations.read(cursor) } else { cursor.value() };
                metadata.push(key, value)
            })
        };
        let text = cursor.members(|key, cursor| {
            let value = match key {
                "metadata" if cursor.is_at_mapping() => read_metadata(cursor),
                "status" => status.read(cursor),
                _ => cursor.value(),
            };
            members.push(key, value)
        })?;
        Some(Self { text, members, metadata, annotations, status })
    }

    /// The JSON text of `spec`.
    pub fn spec(&self) -> Option<&'a str> {
        self.members.get("spec")
    }

    /// Whether the object has a `deletionTimestamp`.
    pub fn is_deleting(&self) -> bool {
        self.metadata.get("deletionTimestamp").is_some()
    }

    /// Whether the object has this name in this namespace. Neither may hold a character that JSON escapes.
    pub fn is_named(&self, namespace: &str, name: &str) -> bool {
        let text = |key| self.metadata.get(key).map(|text| text.trim_matches('"'));
        text("name") == Some(name) && text("namespace").unwrap_or("default") == namespace
    }

    /// Whether `spec` and the given annotations are the same text in both objects.
    pub fn reads_the_same(&self, other: &RawObject<'_>, annotations: &[&str]) -> bool {
        is_same_text(self.spec().unwrap_or_default(), other.spec().unwrap_or_default())
            && annotations.iter().all(|key| self.annotations.get(key) == other.annotations.get(key))
    }

    /// The object's JSON text with another `spec`, and every other byte as it came.
    pub fn with_spec(&self, spec: &str) -> Option<String> {
        let old = self.spec()?;
        // `old` is a slice of the text.
        let start = old.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        Some([self.text.get(..start)?, spec, self.text.get(start + old.len()..)?].concat())
    }
}
