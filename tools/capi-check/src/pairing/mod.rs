//! Which object of the new revision is which object of the old one.
//!
//! Kind, namespace and name do not settle that, because a repository may define `Cluster/main` once for each
//! environment. Such definitions are namesakes. They are paired by root, then by place, then by content.

mod layout;
mod matcher;
mod moves;
mod renames;
mod roots;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use self::layout::{Entry, Layout};
use self::matcher::Matcher;
use self::moves::Moves;
use self::renames::Renames;
use self::roots::Roots;
use crate::notice::Notice;
use crate::revision::{Object, Revision};

/// An object with more possible earlier selves is compared with none of them, and only warned of.
const MAX_CANDIDATES: usize = 16;

/// What an object of the new revision was in the old one.
#[derive(Clone)]
pub(crate) enum Past<'a> {
    Nothing,
    Known(&'a Object),
    /// One of these, or nothing.
    Ambiguous(Arc<[&'a Object]>),
}

impl<'a> Past<'a> {
    /// The earlier selves with which the object is compared.
    pub(crate) fn candidates(&self) -> &[&'a Object] {
        match self {
            Self::Known(old) => std::slice::from_ref(old),
            Self::Ambiguous(candidates) if candidates.len() <= MAX_CANDIDATES => candidates,
            Self::Ambiguous(_) | Self::Nothing => &[],
        }
    }
}

/// What became of an object of the old revision.
#[derive(Clone, Copy)]
pub(crate) enum Fate<'a> {
    Became(&'a Object),
    Removed,
    MaybeRemoved,
    /// It may be in a file that was not named, or could not be read.
    Unknown,
}

pub(crate) struct Pairing<'a> {
    /// By the index of the new object.
    pasts: Vec<Past<'a>>,
    /// By the index of the old object.
    fates: Vec<Fate<'a>>,
    roots: Roots,
    pub(crate) notices: Vec<Notice>,
}

impl<'a> Pairing<'a> {
    pub(crate) fn new(old: &'a Revision, new: &'a Revision) -> Self {
        let roots = Roots::pair(old, new);
        let mut pairing = Self {
            roots: roots.clone(),
            pasts: vec![Past::Nothing; new.objects.len()],
            fates: vec![Fate::Removed; old.objects.len()],
            notices: old.errors.iter().map(Notice::unreadable_base).collect(),
        };
        if old.objects.is_empty() {
            return pairing;
        }
        // The rest has one thread, so these are worked out ahead.
        old.objects.par_iter().chain(&new.objects).for_each(|object| _ = object.fingerprint());
        let compared = pairing.leave_out_unnamed_files(old, &roots);
        let compared = compared.into_iter().filter(|old| old.is_read());
        let old_layout = Layout::new(compared.map(|old| Entry::new(old, roots.old_place(&old.file), None)));
        let current = new.objects.iter().filter(|new| new.is_read());
        let new_layout = Layout::new(current.map(|new| Entry::new(new, roots.new_place(&new.file), None)));

        let renames = Renames::find(&old_layout, &new_layout);
        for (from, to) in renames.with_reused_names() {
            pairing.notices.extend(path_of(&old_layout, &from).zip(path_of(&new_layout, &to)).map(Notice::reused_name));
        }
        let old_layout = Layout::new(old_layout.entries().iter().map(|entry| renames.apply(entry)));
        let moves = Moves::new(&old_layout, &new_layout, old.errors.is_empty() && new.errors.is_empty());
        moves.pair_all().for_each(|matcher| pairing.record(&matcher));

        pairing.doubt_removals(old, new);
        if !new.errors.is_empty() {
            let unpaired = pairing.fates.iter_mut().filter(|fate| !matches!(fate, Fate::Became(_)));
            unpaired.for_each(|fate| *fate = Fate::Unknown);
        }
        pairing.notices.sort();
        pairing
    }

    pub(crate) fn past(&self, new: &Object) -> &Past<'a> {
        &self.pasts[new.id.index]
    }

    pub(crate) fn fate(&self, old: &Object) -> Fate<'a> {
        self.fates[old.id.index]
    }

    pub(crate) fn successor(&self, old: &Object) -> Option<&'a Object> {
        if let Fate::Became(new) = self.fate(old) { Some(new) } else { None }
    }

    /// The name that an old object's file has, or would have, in the new revision.
    pub(crate) fn new_file_name(&self, old: &Object, new: &Revision) -> Option<String> {
        let path = self.roots.counterpart(&old.file, new)?;
        Some(path.strip_prefix(".").unwrap_or(&path).display().to_string())
    }

    /// The old objects to compare. When one file is checked against a whole folder, the others are not gone.
    fn leave_out_unnamed_files(&mut self, old: &'a Revision, roots: &Roots) -> Vec<&'a Object> {
        let (covered, mut compared, mut absent, mut unnamed_count) =
            (roots.covered_places(), Vec::new(), Vec::new(), 0);
        for objects in old.objects.chunk_by(|one, other| Arc::ptr_eq(&one.file, &other.file)) {
            match roots.uncovered_counterpart(&objects[0].file, &covered) {
                Some(counterpart) if counterpart.exists() => {
                    unnamed_count += usize::from(objects.iter().any(Object::is_read));
                    objects.iter().for_each(|object| self.fates[object.id.index] = Fate::Unknown);
                    continue;
                }
                Some(_) => absent.extend(objects),
                None => {}
            }
            compared.extend(objects);
        }
        if unnamed_count > 0 {
            // These may have moved into a file that was not named.
            absent.iter().for_each(|object| self.fates[object.id.index] = Fate::MaybeRemoved);
            self.notices.push(Notice::unnamed_files(unnamed_count));
        }
        compared
    }

    /// An object may only have moved into a template, or have got a name that cannot be compared with its old one.
    fn doubt_removals(&mut self, old: &Revision, new: &Revision) {
        let added = new.objects.iter().filter(|object| matches!(self.past(object), Past::Nothing));
        let added: HashSet<_> = added.map(|object| (object.identity().1, object.has_unknown_identity())).collect();
        let may_be_in_a_template = new.skipped.has_more_than(&old.skipped);
        for (object, fate) in old.objects.iter().zip(&mut self.fates).filter(|(_, fate)| matches!(fate, Fate::Removed))
        {
            let kind = object.identity().1;
            if may_be_in_a_template
                || added.contains(&(kind, true))
                || added.contains(&(kind, !object.has_unknown_identity()))
            {
                *fate = Fate::MaybeRemoved;
            }
        }
    }

    fn record(&mut self, matcher: &Matcher<&Entry<'a>>) {
        for (old, new) in &matcher.pairs {
            self.pasts[new.object.id.index] = Past::Known(old.object);
            self.fates[old.object.id.index] = Fate::Became(new.object);
        }
        let [old, new] = matcher.unpaired();
        let Some(first) = old.first() else { return };
        if first.object.name().is_empty() {
            // An object with only a `generateName` is neither updated nor pruned.
            old.iter().for_each(|entry| self.fates[entry.object.id.index] = Fate::Unknown);
        } else if new.is_empty() {
            // A file that defined an object twice, and now does so once, may only have been tidied.
            let kept: HashSet<_> = matcher.pairs.iter().map(|(old, _)| &old.place).collect();
            for entry in old.iter().filter(|entry| kept.contains(&entry.place)) {
                self.fates[entry.object.id.index] = Fate::MaybeRemoved;
                self.notices.push(Notice::repeat_removed(entry.object));
            }
        } else {
            let candidates: Arc<[_]> = old.iter().map(|entry| entry.object).collect();
            candidates.iter().for_each(|object| self.fates[object.id.index] = Fate::MaybeRemoved);
            for entry in new {
                self.pasts[entry.object.id.index] = Past::Ambiguous(Arc::clone(&candidates));
                self.notices.push(Notice::ambiguous_pairing(entry.object, &candidates));
            }
        }
    }
}

/// The path that the user knows a place by.
fn path_of<'a>(layout: &Layout<'a>, place: &Path) -> Option<&'a Path> {
    let entry = layout.below(place).first()?;
    entry.object.file.path.ancestors().nth(entry.place.strip_prefix(place).ok()?.iter().count())
}
