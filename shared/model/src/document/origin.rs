//! The object that a field is in.

use super::Path;
use crate::Kind;

/// Where an object, and so each of its fields, comes from.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Origin<'a> {
    /// It is the object that is being judged.
    Judged,
    /// It was read from the cluster, or from the other manifests.
    LookedUp(&'a Referent),
    /// It does not exist yet: a controller will make it from the object that is being judged.
    Rendered(&'a Rendered),
}

/// A looked-up object, as the paths into it know it.
#[derive(Debug)]
pub struct Referent {
    /// Its kind.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// The reference that led to it. An object that itself references the judged one has none.
    pub via: Option<Path>,
}

/// A rendered object, as the paths into it know it.
#[derive(Debug)]
pub struct Rendered {
    /// Its kind.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// The field that asks for it, at which its faults are shown.
    pub via: Path,
}

impl<'a> Origin<'a> {
    /// The kind and name of the object, unless it is the one that is being judged.
    pub fn other_object(self) -> Option<(Kind, &'a str)> {
        match self {
            Self::Judged => None,
            Self::LookedUp(Referent { kind, name, .. }) | Self::Rendered(Rendered { kind, name, .. }) => {
                Some((*kind, name))
            }
        }
    }
}
