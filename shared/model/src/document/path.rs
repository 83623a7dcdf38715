//! Where a field is, and in which object.

use std::fmt;
use std::rc::Rc;

use crate::{Kind, quote};

/// The place of a field, such as `spec.files[2].append`. It is cheap to clone, and spelt out only when shown.
#[derive(Debug, Clone)]
pub struct Path {
    parent: Option<Rc<Path>>,
    step: Step,
}

#[derive(Debug, Clone)]
pub(super) enum Step {
    Root(Option<Rc<Referent>>),
    Key(&'static str),
    /// A field whose name comes from the object.
    FoundKey(Rc<str>),
    /// An entry of a map, such as a label. Like an index, it picks one of many.
    Entry(Rc<str>),
    Index(usize),
    Mistyped,
    MaybeUnused,
}

/// One visible step of a [`Path`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Segment<'a> {
    /// A key of a mapping.
    Key(&'a str),
    /// An item of a list.
    Index(usize),
}

/// A looked-up object, as the paths into it know it.
#[derive(Debug)]
pub struct Referent {
    /// Its kind.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// The reference that led to it. An object that was found by name has none.
    pub via: Option<Path>,
}

impl Path {
    pub(crate) fn root(referent: Option<Referent>) -> Self {
        Self { parent: None, step: Step::Root(referent.map(Rc::new)) }
    }

    /// The path of the request's `apiVersion`.
    pub fn api_version() -> Self {
        Self::below(&Rc::new(Self::root(None)), Step::Key("apiVersion"))
    }

    pub(super) fn below(parent: &Rc<Self>, step: Step) -> Self {
        Self { parent: Some(Rc::clone(parent)), step }
    }

    pub(super) fn then(self, step: Step) -> Self {
        Self { parent: Some(Rc::new(self)), step }
    }

    fn steps_upward(&self) -> impl Iterator<Item = &Step> {
        std::iter::successors(Some(self), |path| path.parent.as_deref()).map(|path| &path.step)
    }

    /// The looked-up object that holds the field, or `None` for the object of the request.
    pub fn referent(&self) -> Option<&Referent> {
        self.steps_upward().find_map(|step| match step {
            Step::Root(referent) => referent.as_deref(),
            _ => None,
        })
    }

    /// The field of the request's object that leads here: this one, or a reference.
    pub fn anchor(&self) -> Option<&Self> {
        self.referent().map_or(Some(self), |referent| referent.via.as_ref()?.anchor())
    }

    /// Whether the field, or one above it, has the wrong type, so that nothing is known of its value.
    pub fn is_mistyped(&self) -> bool {
        self.steps_upward().any(|step| matches!(step, Step::Mistyped))
    }

    /// Whether the field lies in a block that the machine may never read.
    pub fn is_maybe_unused(&self) -> bool {
        self.steps_upward().any(|step| matches!(step, Step::MaybeUnused))
    }

    /// The keys and indices from the root down.
    pub fn segments(&self) -> Vec<Segment<'_>> {
        let visible = self.steps_upward().filter_map(|step| match step {
            Step::Key(key) => Some(Segment::Key(key)),
            Step::FoundKey(key) | Step::Entry(key) => Some(Segment::Key(key)),
            Step::Index(index) => Some(Segment::Index(*index)),
            Step::Root(_) | Step::Mistyped | Step::MaybeUnused => None,
        });
        let mut segments: Vec<_> = visible.collect();
        segments.reverse();
        segments
    }

    /// What stays of the path when items move, or the API version changes: v1beta2 turned maps into lists and put
    /// some fields under a further `spec`.
    pub fn outline(&self) -> impl Iterator<Item = &str> {
        let keys = self.steps_upward().filter_map(|step| match step {
            Step::Key(key) => Some(*key),
            Step::FoundKey(key) => Some(&**key),
            _ => None,
        });
        keys.filter(|key| *key != "spec")
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = |key: &str| {
            (1..=48).contains(&key.len())
                && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        for (position, segment) in self.segments().into_iter().enumerate() {
            match segment {
                Segment::Key(key) if position == 0 => formatter.write_str(key)?,
                Segment::Key(key) if is_bare(key) => write!(formatter, ".{key}")?,
                Segment::Key(key) => write!(formatter, "[{}]", quote(key))?,
                Segment::Index(index) => write!(formatter, "[{index}]")?,
            }
        }
        Ok(())
    }
}
