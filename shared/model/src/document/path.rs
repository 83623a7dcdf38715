//! Where a field is, and in which object.

use std::fmt;
use std::rc::Rc;

use super::{Origin, Referent, Rendered};
use crate::quote;

/// The place of a field, such as `spec.files[2].append`. It is cheap to clone, and spelt out only when shown.
#[derive(Debug, Clone)]
pub struct Path {
    parent: Option<Rc<Path>>,
    step: Step,
}

#[derive(Debug, Clone)]
pub(super) enum Step {
    JudgedRoot,
    LookedUpRoot(Rc<Referent>),
    RenderedRoot(Rc<Rendered>),
    Key(&'static str),
    /// A field whose name comes from the object.
    FoundKey(Rc<str>),
    /// An entry of a map, such as a label. Like an index, it picks one of many.
    Entry(Rc<str>),
    Index(usize),
    // The rest are invisible, and say something of all fields below them.
    Mistyped,
    MaybeUnused,
    InitOnly,
    Unmasked,
}

/// One visible step of a [`Path`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Segment<'a> {
    /// A key of a mapping.
    Key(&'a str),
    /// An item of a list.
    Index(usize),
}

impl Path {
    pub(crate) fn judged_root() -> Self {
        Self { parent: None, step: Step::JudgedRoot }
    }

    pub(crate) fn looked_up_root(referent: Referent) -> Self {
        Self { parent: None, step: Step::LookedUpRoot(Rc::new(referent)) }
    }

    pub(crate) fn rendered_root(rendered: Rendered) -> Self {
        Self { parent: None, step: Step::RenderedRoot(Rc::new(rendered)) }
    }

    /// The paths of `metadata` and of `spec` below this root.
    pub(crate) fn parts(self) -> [Rc<Self>; 2] {
        let root = Rc::new(self);
        ["metadata", "spec"].map(|key| Rc::new(Self::below(&root, Step::Key(key))))
    }

    /// The path of the request's `apiVersion`.
    pub fn api_version() -> Self {
        Self::below(&Rc::new(Self::judged_root()), Step::Key("apiVersion"))
    }

    /// The path of any field of the judged object.
    pub fn in_judged<'s>(segments: impl IntoIterator<Item = Segment<'s>>) -> Self {
        segments.into_iter().fold(Self::judged_root(), |path, segment| match segment {
            Segment::Key(key) => path.then(Step::FoundKey(key.into())),
            Segment::Index(index) => path.then(Step::Index(index)),
        })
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

    /// Where the object that holds the field comes from.
    pub fn origin(&self) -> Origin<'_> {
        match self.steps_upward().last() {
            Some(Step::LookedUpRoot(referent)) => Origin::LookedUp(referent),
            Some(Step::RenderedRoot(rendered)) => Origin::Rendered(rendered),
            _ => Origin::Judged,
        }
    }

    /// The object that holds the field, if that was looked up.
    pub fn referent(&self) -> Option<&Referent> {
        if let Origin::LookedUp(referent) = self.origin() { Some(referent) } else { None }
    }

    /// The field of the judged object that leads here: this one, a reference, or the one that asks for a rendered
    /// object. No field leads to an object that merely uses the judged one.
    pub fn anchor(&self) -> Option<&Self> {
        match self.origin() {
            Origin::Judged => Some(self),
            Origin::LookedUp(referent) => referent.via.as_ref()?.anchor(),
            Origin::Rendered(rendered) => rendered.via.anchor(),
        }
    }

    /// Whether the field, or one above it, has the wrong type, so that nothing is known of its value.
    pub fn is_mistyped(&self) -> bool {
        self.steps_upward().any(|step| matches!(step, Step::Mistyped))
    }

    /// Whether the field lies in a block that the machine may never read.
    pub fn is_maybe_unused(&self) -> bool {
        self.steps_upward().any(|step| matches!(step, Step::MaybeUnused))
    }

    /// Whether only the first machine of a cluster reads the field.
    pub fn is_init_only(&self) -> bool {
        self.steps_upward().any(|step| matches!(step, Step::InitOnly))
    }

    /// The field mask that brings the field, unless look-ups are to leave it out.
    pub(super) fn mask(&self) -> Option<String> {
        if self.steps_upward().any(|step| matches!(step, Step::Unmasked)) {
            return None;
        }
        let segments = self.segments();
        let keys =
            segments.iter().filter_map(|segment| if let Segment::Key(key) = segment { Some(*key) } else { None });
        Some(keys.collect::<Vec<_>>().join("."))
    }

    /// The keys and indices from the root down.
    pub fn segments(&self) -> Vec<Segment<'_>> {
        let visible = self.steps_upward().filter_map(|step| match step {
            Step::Key(key) => Some(Segment::Key(key)),
            Step::FoundKey(key) | Step::Entry(key) => Some(Segment::Key(key)),
            Step::Index(index) => Some(Segment::Index(*index)),
            _ => None,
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
                Segment::Key(key) => match key.split_inclusive(['=', ' ', '\t', '\n']).next() {
                    // Someone has written a flag and its value as one key, and the value may be a secret.
                    Some(name) if name.len() < key.len() => write!(formatter, "[{}]", quote(&[name, "..."].concat()))?,
                    _ => write!(formatter, "[{}]", quote(key))?,
                },
                Segment::Index(index) => write!(formatter, "[{index}]")?,
            }
        }
        Ok(())
    }
}
