//! Where a fault in a rendered object comes from.

use capi_model::Path;

/// One step of a [`Source`]'s path.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SourceStep {
    /// A key of a mapping.
    Key(String),
    /// An item of a list.
    Index(usize),
}

/// A field of an object that something was rendered from. The field may be absent.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Source {
    /// The object's API group.
    pub group: String,
    /// Its kind, which the model need not know.
    pub kind: String,
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// The field.
    pub path: Vec<SourceStep>,
}

/// Where a fault in a rendering comes from.
#[derive(Debug, Clone)]
pub struct Trace {
    /// The field of the judged object at which admission shows it.
    pub anchor: Path,
    /// The field to change, and then those that have a share in the fault.
    pub sources: Vec<Source>,
    /// The object that the fault breaks, if that is not the judged one, as in `Cluster "fleet/prod"`.
    pub victim: Option<String>,
    /// How many other objects are like the victim, and were not rendered for that reason.
    pub alike: usize,
    /// What holds the fault, as in `patch "kubelet"`, unless the message says so.
    pub origin: Option<String>,
    /// The part of the rendering that has the fault. The same fault in another part is another fault. If the earlier
    /// revision [could not tell](crate::Context::cannot_tell) of this part, the fault may be old, and only warns.
    pub part: String,
    /// The lists of exempt rules, from the annotations of the objects that it was rendered from.
    pub exemptions: Vec<String>,
    /// Whether a working setup could look the same.
    pub is_in_doubt: bool,
}
