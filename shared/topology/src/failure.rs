//! What keeps a topology from being rendered.

use std::fmt;

use crate::work::FAILURE_PRICE;
use crate::{Origin, Role};

/// The kinds of [`Failure`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FailureKind {
    /// A template of the class does not exist.
    MissingTemplate,
    /// The Cluster's workers name a class that the ClusterClass lacks.
    UnknownWorkerClass,
    /// The Cluster sets a variable that the class does not define.
    UnknownVariable,
    /// The Cluster does not set a variable that the class requires.
    MissingVariable,
    /// Cluster API's own webhook refuses the class, as it does for a template that does not parse.
    InvalidClass,
    /// A patch copies a variable, or a part of one, that has no value.
    UnsetVariable,
    /// A Go template fails.
    TemplateError,
    /// A Go template's output is not YAML.
    InvalidYaml,
    /// A patch's path is not in the template.
    MissingPath,
    /// A field in which Cluster API has to write is not a mapping.
    BlockedField,
    /// A template could not be read.
    UnreadTemplate,
    /// A runtime extension patches the templates, in ways that cannot be known here.
    ExternalPatch,
    /// A Go template uses what is not implemented or is random, or a limit was reached.
    Unsupported,
    /// A patch depends on a value that is filled in later.
    UnknownValue,
}

impl FailureKind {
    /// Whether Cluster API may well succeed, and only this renderer cannot tell with what result.
    pub fn is_unknown(self) -> bool {
        matches!(self, Self::UnreadTemplate | Self::ExternalPatch | Self::Unsupported | Self::UnknownValue)
    }

    /// Whether it shows only in a template to which all earlier patches could be applied.
    pub fn depends_on_template(self) -> bool {
        matches!(self, Self::MissingPath | Self::BlockedField)
    }
}

/// A reason why an object, or the whole topology, was not rendered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    /// Its kind.
    pub kind: FailureKind,
    /// What is wrong and what to do, without the name of the patch, which is in the origin.
    pub message: String,
    /// What is at fault, such as a variable's name or a patch's path. It outlasts a reordering of the class.
    pub subject: String,
    /// The first object that it keeps from being rendered, if it is about one.
    pub role: Option<Role>,
    /// Where it can be mended.
    pub origin: Origin,
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, origin: Origin, subject: &str, message: impl Into<String>) -> Self {
        capi_model::budget::pay(1, FAILURE_PRICE);
        Self { kind, message: message.into(), subject: subject.into(), role: None, origin }
    }

    pub(crate) fn over_limit(origin: Origin) -> Self {
        let message = "the rendered objects are too large or too deeply nested to be worked out";
        Self::new(FailureKind::Unsupported, origin, "", message)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin.patch {
            Some(_) => write!(formatter, "{}: {}", self.origin, self.message),
            None => formatter.write_str(&self.message),
        }
    }
}
