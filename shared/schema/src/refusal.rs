//! One reason for the API server to refuse an object.

use capi_model::quote;

/// Why the API server would refuse an object, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The way to the field from the object's root. For a missing field, it ends in the absent key.
    pub path: Vec<Step>,
    /// The kind of fault.
    pub reason: Reason,
    /// What is wrong with "this field", and what to write. It never repeats a value.
    pub message: String,
    /// False if another release of Cluster API, or one of its mutating webhooks, might let the object through.
    pub is_certain: bool,
}

/// One step of a path.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// A key of a mapping.
    Key(String),
    /// An item of a list.
    Index(usize),
}

/// The kinds of [`Refusal`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The schema has no such field.
    UnknownField,
    /// The value has another type than the field.
    WrongType,
    /// The value is null.
    Null,
    /// A string, a list or an object is empty, and may not be.
    Empty,
    /// A string or a list is shorter than its minimum.
    TooShort,
    /// A string or a list is longer than its maximum.
    TooLong,
    /// A number is outside its range.
    OutOfRange,
    /// A string is none of the field's fixed choices.
    NotAllowed,
    /// A required field is absent.
    Missing,
    /// An item of a list repeats an earlier item's key.
    Duplicate,
    /// Two fields are set that exclude each other.
    Conflict,
    /// A control plane that runs its own etcd has an even number of machines.
    EvenControlPlane,
}

impl Refusal {
    /// The path as people write it, such as `spec.files[2].path`.
    pub fn field(&self) -> String {
        let is_plain = |key: &str| {
            (1..=48).contains(&key.len()) && key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        };
        let spell = |step: &Step| match step {
            Step::Key(key) if is_plain(key) => format!(".{key}"),
            Step::Key(key) => format!("[{}]", quote(key)),
            Step::Index(index) => format!("[{index}]"),
        };
        self.path.iter().map(spell).collect::<String>().trim_start_matches('.').to_owned()
    }

    /// The path as a JSON Pointer, such as `/spec/files/2/path`.
    pub fn pointer(&self) -> String {
        let spell = |step: &Step| match step {
            Step::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
            Step::Index(index) => format!("/{index}"),
        };
        self.path.iter().map(spell).collect()
    }
}
