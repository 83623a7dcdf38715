//! Paths into JSON documents.

use std::fmt;
use std::ops::Deref;

use capi_model::quote;
use serde_json::Value;

/// One step of a [`FieldPath`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// A key of a mapping.
    Key(String),
    /// An item of a list.
    Index(usize),
}

impl Step {
    /// The key, unless this is an index.
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }

    pub(crate) fn below<'v>(&self, value: &'v Value) -> Option<&'v Value> {
        match self {
            Self::Key(key) => value.get(key),
            Self::Index(index) => value.get(index),
        }
    }
}

/// The place of a field in a document, such as `spec.patches[2].enabledIf`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldPath(pub Vec<Step>);

impl FieldPath {
    /// The path of these keys, which are separated by dots.
    pub fn of(dotted: &str) -> Self {
        Self::default().keys(dotted)
    }

    /// The value at this path.
    pub fn find<'v>(&self, root: &'v Value) -> Option<&'v Value> {
        find(root, self)
    }

    pub(crate) fn keys(&self, dotted: &str) -> Self {
        Self(self.iter().cloned().chain(dotted.split('.').map(|key| Step::Key(key.into()))).collect())
    }

    pub(crate) fn key(&self, key: &str) -> Self {
        self.join(&[Step::Key(key.into())])
    }

    pub(crate) fn index(&self, index: usize) -> Self {
        self.join(&[Step::Index(index)])
    }

    pub(crate) fn join(&self, steps: &[Step]) -> Self {
        Self([self, steps].concat())
    }
}

pub(crate) fn find<'v>(root: &'v Value, steps: &[Step]) -> Option<&'v Value> {
    steps.iter().try_fold(root, |value, step| step.below(value))
}

/// The path of the first string that passes a test.
pub(crate) fn find_text(value: &Value, test: &dyn Fn(&str) -> bool) -> Option<FieldPath> {
    let below = |step: &dyn Fn() -> Step, inner| find_text(inner, test).map(|rest| FieldPath(vec![step()]).join(&rest));
    match value {
        Value::String(text) => test(text).then(FieldPath::default),
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| below(&|| Step::Index(index), item)),
        Value::Object(members) => members.iter().find_map(|(key, member)| below(&|| Step::Key(key.clone()), member)),
        _ => None,
    }
}

/// What follows these dotted keys, if the steps begin with them.
pub(crate) fn strip_keys<'s>(steps: &'s [Step], dotted: &str) -> Option<&'s [Step]> {
    dotted.split('.').try_fold(steps, |steps, key| {
        let (first, rest) = steps.split_first()?;
        (first.key() == Some(key)).then_some(rest)
    })
}

impl Deref for FieldPath {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = |key: &str| {
            (1..=48).contains(&key.len())
                && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        for (position, step) in self.iter().enumerate() {
            match step {
                Step::Key(key) if is_bare(key) && position == 0 => formatter.write_str(key)?,
                Step::Key(key) if is_bare(key) => write!(formatter, ".{key}")?,
                Step::Key(key) => match key.split_inclusive(['=', ' ', '\t', '\n']).next() {
                    // Someone has written a flag and its value as one key, and the value may be a secret.
                    Some(name) if name.len() < key.len() => write!(formatter, "[{}]", quote(&[name, "..."].concat()))?,
                    _ => write!(formatter, "[{}]", quote(key))?,
                },
                Step::Index(index) => write!(formatter, "[{index}]")?,
            }
        }
        Ok(())
    }
}
