//! Typed reading of a JSON tree, with paths.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use super::collect::{collect_scalars, collect_texts};
use super::json::Json;
use super::path::{Path, Step};
use crate::budget::{self, Receipt};
use crate::{Reference, split_at_first};

/// One mistake repeated down a long list says nothing new, and each record costs memory.
const MAX_WRONG_TYPES: usize = 1000;

/// A field's value, if it has one, and its place.
#[derive(Debug, Clone)]
pub struct Field<T> {
    /// `None` if the field is absent, `null` or of the wrong type.
    pub value: Option<T>,
    /// Where the field is, or would be.
    pub path: Path,
}

/// A string field.
pub type Text<'a> = Field<&'a str>;

impl<'a> Text<'a> {
    /// The text, or `""`: Go does not tell an absent string from an empty one.
    pub fn text(&self) -> &'a str {
        self.value.unwrap_or_default()
    }

    /// The text, unless it is absent or empty.
    pub fn filled(&self) -> Option<&'a str> {
        self.value.filter(|text| !text.is_empty())
    }

    /// The text, unless it is absent, empty, encrypted by SOPS or has a [placeholder](crate::has_placeholder).
    pub fn known(&self) -> Option<&'a str> {
        self.filled()
            .filter(|text| budget::pay_if_long(text) && !crate::has_placeholder(text) && !text.starts_with("ENC["))
    }
}

impl Field<bool> {
    /// Whether the field is present and `true`.
    pub fn is_true(&self) -> bool {
        self.value == Some(true)
    }
}

/// A list field. An absent list is empty.
#[derive(Debug, Clone)]
pub struct List<T> {
    /// Where the list is, or would be.
    pub path: Path,
    items: Vec<T>,
}

impl<T> List<T> {
    pub(crate) fn into_items(self) -> Vec<T> {
        self.items
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// A field that a view could not read.
#[derive(Debug, Clone)]
pub struct WrongType {
    /// The field.
    pub path: Path,
    /// The type that the API defines, such as "a list".
    pub expected: &'static str,
    /// The type that it has.
    pub found: &'static str,
}

/// What reading an object has brought to light.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    /// Keyed by path, since several views may read one field.
    pub(crate) wrong_types: RefCell<BTreeMap<String, WrongType>>,
    /// The masks of the fields that were asked for, if the object exists only to record them.
    pub(crate) asked_for: Option<RefCell<Vec<String>>>,
}

/// A mapping, or the place where one would be.
#[derive(Clone)]
pub struct Node<'a> {
    value: Option<&'a Json<'a>>,
    path: Rc<Path>,
    notes: &'a Notes,
    /// Whether a field of another type than expected is the author's fault, and not just unknown to us.
    reports_wrong_types: bool,
}

impl<'a> Node<'a> {
    /// Fields of an unexpected type read as absent, and void the findings at them, whether they are reported or not.
    pub(crate) fn new(value: &'a Json<'a>, path: &Rc<Path>, notes: &'a Notes, reports_wrong_types: bool) -> Self {
        let node = Self { value: Some(value), path: Rc::clone(path), notes, reports_wrong_types };
        if let Json::Map(..) = value { node } else { node.mapping(Field { value: node.value, path: node.path() }) }
    }

    /// Where the mapping is, or would be.
    pub fn path(&self) -> Path {
        (*self.path).clone()
    }

    /// Whether the mapping is there. In an object that records fields every mapping exists, so that views go on to read it.
    pub fn exists(&self) -> bool {
        self.value.is_some() || self.notes.asked_for.is_some()
    }

    pub(crate) fn json(&self) -> Option<&'a Json<'a>> {
        self.value
    }

    /// Marks a block that the machine may never read.
    pub(crate) fn maybe_unused(self) -> Self {
        self.marked(Step::MaybeUnused)
    }

    /// Marks a block that only the first machine of a cluster reads.
    pub(crate) fn init_only(self) -> Self {
        self.marked(Step::InitOnly)
    }

    /// Keeps what is read through the result out of field masks, because it can hold a credential.
    pub fn unmasked(&self) -> Self {
        self.clone().marked(Step::Unmasked)
    }

    fn marked(self, mark: Step) -> Self {
        Self { path: Rc::new(Path::below(&self.path, mark)), ..self }
    }

    /// A mapping below this one.
    pub fn child(&self, key: &'static str) -> Self {
        self.mapping(self.member(key))
    }

    /// The mapping at a dotted path, which may be empty.
    pub fn descend(&self, dotted: &'static str) -> Self {
        let (mut node, mut rest) = (self.clone(), dotted);
        while !rest.is_empty() {
            let (key, after) = split_at_first(rest, b'.').unwrap_or((rest, ""));
            (node, rest) = (node.child(key), after);
        }
        node
    }

    /// Reads the field at a dotted path with one of the methods below.
    pub fn at<T>(&self, dotted: &'static str, read: impl FnOnce(&Self, &'static str) -> T) -> T {
        match dotted.bytes().rposition(|byte| byte == b'.').map(|dot| dotted.split_at(dot)) {
            Some((parent, key)) => read(&self.descend(parent), key.get(1..).unwrap_or_default()),
            None => read(self, dotted),
        }
    }

    /// Whether a mapping has any member, without reading further.
    pub fn is_filled(&self, key: &'static str) -> Field<bool> {
        self.typed(self.member(key), "a mapping", |json| match json {
            Json::Map(members, _) => Some(members.iter().any(|(_, value)| !value.is_null())),
            _ => None,
        })
    }

    /// A string.
    pub fn text(&self, key: &'static str) -> Text<'a> {
        self.as_text(self.member(key))
    }

    /// A string that may well be long, such as a file's content. It takes less of the [budget](crate::budget), so
    /// whoever parses it pays for that.
    pub fn long_text(&self, key: &'static str) -> Text<'a> {
        self.as_long_text(self.member(key))
    }

    /// A list of [such strings](Self::long_text).
    pub(crate) fn long_texts(&self, key: &'static str) -> List<Text<'a>> {
        self.items(self.member(key), |item| self.as_long_text(item))
    }

    /// A boolean.
    pub fn flag(&self, key: &'static str) -> Field<bool> {
        self.as_flag(self.member(key))
    }

    /// An integer.
    pub fn integer(&self, key: &'static str) -> Field<i64> {
        self.as_integer(self.member(key))
    }

    /// A list of integers.
    pub fn integers(&self, key: &'static str) -> List<Field<i64>> {
        self.items(self.member(key), |item| self.as_integer(item))
    }

    /// A number, or a string that holds one, as providers write sizes and counts.
    pub fn number(&self, key: &'static str) -> Field<f64> {
        self.typed(self.member(key), "a number", |json| match json {
            Json::Integer(value) => Some(*value as f64),
            Json::Float(value) => Some(*value),
            Json::Text(text, _) => text.parse().ok(),
            _ => None,
        })
    }

    /// A string or an integer, as text. Kubernetes takes either for a count that may be a percentage.
    pub fn text_or_integer(&self, key: &'static str) -> Field<String> {
        self.typed(self.member(key), "a string or an integer", |json| match json {
            Json::Text(text, _) => Some(text.to_string()),
            Json::Integer(value) => Some(value.to_string()),
            _ => None,
        })
    }

    /// Whether a field of any type is there. A look-up brings all of it.
    pub fn has(&self, key: &'static str) -> Field<bool> {
        self.typed(self.member(key), "any value", |_| Some(true))
    }

    /// A reference to another object, in the form of either API version.
    pub fn reference(&self, key: &'static str) -> Option<Reference<'a>> {
        Reference::read(&self.child(key))
    }

    /// A list of strings.
    pub fn texts(&self, key: &'static str) -> List<Text<'a>> {
        self.items(self.member(key), |item| self.as_text(item))
    }

    pub(crate) fn rows(&self, key: &'static str) -> List<List<Text<'a>>> {
        self.items(self.member(key), |row| self.items(row, |item| self.as_text(item)))
    }

    /// A list of mappings, each read by `read`.
    pub fn list<T>(&self, key: &'static str, read: impl Fn(Self) -> T) -> List<T> {
        self.items(self.member(key), |item| read(self.mapping(item)))
    }

    /// One entry of a string map, such as a label.
    pub fn entry(&self, key: &str) -> Text<'a> {
        let value = self.value.and_then(|json| json.get(key));
        self.as_text(Field { value, path: Path::below(&self.path, Step::Entry(key.into())) })
    }

    /// The keys and values of a map of strings.
    pub fn text_entries(&self, key: &'static str) -> List<(&'a str, Text<'a>)> {
        self.entries(key, |entry| self.as_text(entry))
    }

    /// The entries of a map that no schema describes, so that a value other than a string is no fault.
    pub fn untyped_entries(&self, key: &'static str) -> List<(&'a str, Text<'a>)> {
        self.entries(key, |Field { value, path }| match value {
            Some(Json::Text(text, receipt)) if receipt.pay_for_text(text) => Field { value: Some(&**text), path },
            _ => Field { value: None, path },
        })
    }

    pub(crate) fn flag_entries(&self, key: &'static str) -> List<(&'a str, Field<bool>)> {
        self.entries(key, |entry| self.as_flag(entry))
    }

    /// The values of a map of mappings.
    pub fn children(&self, key: &'static str) -> Vec<Self> {
        self.entries(key, |entry| self.mapping(entry)).items.into_iter().map(|(_, node)| node).collect()
    }

    /// The non-empty strings and the integers of the first group of dotted paths that has any. The paths pass through
    /// lists. Providers reshape their fields from version to version, so another type here is no fault.
    pub fn first_scalars(&self, groups: &[&[&'static str]]) -> Vec<Field<String>> {
        let mut found = Vec::new();
        for group in groups {
            group.iter().for_each(|dotted| self.note_asked_for(&Path::below(&self.path, Step::Key(dotted))));
            if let Some(json) = self.value.filter(|_| found.is_empty()) {
                group.iter().for_each(|dotted| collect_scalars(json, self.path(), dotted, &mut found));
            }
        }
        found
    }

    /// Every string at any depth that passes a test.
    pub fn find_texts(&self, wanted: &impl Fn(&str) -> bool) -> Vec<Text<'a>> {
        let mut found = Vec::new();
        if let Some(json) = self.value {
            collect_texts(json, self.path(), wanted, &mut found);
        }
        found
    }

    fn member(&self, key: &'static str) -> Field<&'a Json<'a>> {
        Field { value: self.value.and_then(|json| json.get(key)), path: Path::below(&self.path, Step::Key(key)) }
    }

    #[inline]
    fn note_asked_for(&self, path: &Path) {
        if let Some(masks) = &self.notes.asked_for {
            masks.borrow_mut().extend(path.mask());
        }
    }

    fn typed<T>(
        &self,
        field: Field<&'a Json<'a>>,
        expected: &'static str,
        cast: fn(&'a Json<'a>) -> Option<T>,
    ) -> Field<T> {
        self.note_asked_for(&field.path);
        self.cast(field, expected, cast)
    }

    fn cast<T>(
        &self,
        field: Field<&'a Json<'a>>,
        expected: &'static str,
        cast: fn(&'a Json<'a>) -> Option<T>,
    ) -> Field<T> {
        let Field { value, path } = field;
        match value.filter(|json| !matches!(json, Json::Null | Json::Unread)).map(|json| cast(json).ok_or(json)) {
            None => Field { value: None, path },
            Some(Ok(value)) => Field { value: Some(value), path },
            Some(Err(json)) => {
                Field { value: None, path: self.record(WrongType { path, expected, found: json.type_name() }) }
            }
        }
    }

    fn record(&self, wrong: WrongType) -> Path {
        let path = wrong.path.clone();
        let mut recorded = self.notes.wrong_types.borrow_mut();
        if self.reports_wrong_types && recorded.len() < MAX_WRONG_TYPES {
            recorded.insert(path.to_string(), wrong);
        }
        path.then(Step::Mistyped)
    }

    fn mapping(&self, field: Field<&'a Json<'a>>) -> Self {
        let Field { value, path } =
            self.cast(field, "a mapping", |json| matches!(json, Json::Map(_, _)).then_some(json));
        Self { value, path: Rc::new(path), ..*self }
    }

    fn as_text(&self, field: Field<&'a Json<'a>>) -> Text<'a> {
        let Field { value, path } = self.as_unpaid_text(field);
        Field { value: value.filter(|(text, receipt)| receipt.pay_for_text(text)).map(|(text, _)| text), path }
    }

    fn as_long_text(&self, field: Field<&'a Json<'a>>) -> Text<'a> {
        let Field { value, path } = self.as_unpaid_text(field);
        Field { value: value.map(|(text, _)| text).filter(|text| budget::pay_for_search(text)), path }
    }

    fn as_unpaid_text(&self, field: Field<&'a Json<'a>>) -> Field<(&'a str, &'a Receipt)> {
        self.typed(field, "a string", |json| match json {
            Json::Text(text, receipt) => Some((&**text, receipt)),
            _ => None,
        })
    }

    fn as_integer(&self, field: Field<&'a Json<'a>>) -> Field<i64> {
        self.typed(field, "an integer", |json| match json {
            Json::Integer(value) => Some(*value),
            _ => None,
        })
    }

    fn as_flag(&self, field: Field<&'a Json<'a>>) -> Field<bool> {
        self.typed(field, "a boolean", |json| match json {
            Json::Bool(value) => Some(*value),
            _ => None,
        })
    }

    fn items<T>(&self, field: Field<&'a Json<'a>>, read: impl Fn(Field<&'a Json<'a>>) -> T) -> List<T> {
        let Field { value, path } = self.typed(field, "a list", |json| match json {
            Json::List(items, receipt) => Some((items, receipt)),
            _ => None,
        });
        let Some((items, _)) = value.filter(|(items, receipt)| receipt.pay_for_items(items.len())) else {
            return List { path, items: Vec::new() };
        };
        let parent = Rc::new(path.clone());
        let mut list = List { path, items: Vec::with_capacity(items.len()) };
        for (index, item) in items.iter().enumerate().filter(|(_, item)| !item.is_null()) {
            list.items.push(read(Field { value: Some(item), path: Path::below(&parent, Step::Index(index)) }));
        }
        list
    }

    fn entries<T>(&self, key: &'static str, read: impl Fn(Field<&'a Json<'a>>) -> T) -> List<(&'a str, T)> {
        let map = self.child(key);
        self.note_asked_for(&map.path);
        let members = match map.value {
            Some(Json::Map(members, receipt)) if receipt.pay_for_items(members.len()) => members,
            _ => return List { path: map.path(), items: Vec::new() },
        };
        let members = members.iter().filter(|(name, _)| Receipt::default().pay_for_text(name));
        let items = members.filter(|(_, value)| !value.is_null()).map(|(name, value)| {
            let path = Path::below(&map.path, Step::Entry(name.as_ref().into()));
            (name.as_ref(), read(Field { value: Some(value), path }))
        });
        List { items: items.collect(), path: map.path() }
    }
}
