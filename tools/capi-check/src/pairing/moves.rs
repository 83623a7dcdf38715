//! Pairing the definitions of each identity, once the renames of files and folders are applied to the old revision.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::layout::{Entry, Layout, Namesakes, by_identity, pair_copies, pair_untouched, shared_depth};
use super::matcher::{Matcher, Uniqueness};
use super::roots::last_names;
use crate::revision::Identity;

pub(super) struct Moves<'l, 'a> {
    old: &'l Layout<'a>,
    new: &'l Layout<'a>,
    groups: HashMap<Identity<'a>, Namesakes<'l, 'a>>,
    /// A file that could not be read may hold a namesake.
    is_all_read: bool,
    are_environments: RefCell<HashMap<[PathBuf; 2], bool>>,
}

impl<'l, 'a> Moves<'l, 'a> {
    pub(super) fn new(old: &'l Layout<'a>, new: &'l Layout<'a>, is_all_read: bool) -> Self {
        Self { old, new, groups: by_identity(old, new), is_all_read, are_environments: RefCell::default() }
    }

    /// One result for each identity.
    pub(super) fn pair_all(&self) -> impl Iterator<Item = Matcher<&'l Entry<'a>>> {
        self.groups.values().map(|namesakes| self.pair(namesakes))
    }

    fn pair(&self, [old, new]: &Namesakes<'l, 'a>) -> Matcher<&'l Entry<'a>> {
        let mut matcher = Matcher::new(old, new);
        pair_untouched(&mut matcher);
        if old.iter().any(|entry| entry.object.name().is_empty()) {
            pair_copies(&mut matcher);
            return matcher;
        }
        let stays = |old: &Entry<'_>, new: &Entry<'_>| old.certain_depth.is_none() && old.repeat == new.repeat;
        matcher.pair_if(Uniqueness::AmongUnpaired, |entry| Some(&entry.place), stays);
        if matcher.is_done() {
            return matcher;
        }

        // It is the only definition in some folder, before and after, so it moved between that folder's files.
        let deepest = old.iter().chain(new).map(|entry| entry.place.iter().count()).max().unwrap_or(0);
        for depth in 0..deepest {
            let may_have_moved = |old: &Entry<'_>, new: &Entry<'_>| {
                let is_folder_certain = old.certain_depth.is_none_or(|certain| certain >= depth);
                old.object.fingerprint() == new.object.fingerprint()
                    || (self.is_all_read && is_folder_certain && !self.changes_environment(old, new))
            };
            let folder = |entry: &'l Entry<'a>| Some(Vec::from_iter(entry.place.iter().take(depth)));
            matcher.pair_if(Uniqueness::AmongAll, folder, may_have_moved);
        }
        pair_copies(&mut matcher);
        // It has kept the names of its file and its folder, as from `prod/a.yaml` to `clusters/prod/a.yaml`.
        for length in (2..deepest).rev() {
            let has_kept_names = |old: &Entry<'_>, new: &Entry<'_>| {
                self.is_all_read && last_names(&old.object.file.path, length) == last_names(&new.place, length)
            };
            matcher.pair_if(Uniqueness::AmongAll, |entry| last_names(&entry.place, length), has_kept_names);
        }
        matcher
    }

    /// Whether a move would lead from one environment to another. What left the one need not be what joined the other.
    fn changes_environment(&self, old: &Entry<'_>, new: &Entry<'_>) -> bool {
        let shared = shared_depth(&old.place, &new.place).min(old.certain_depth.unwrap_or(usize::MAX));
        let branches = [old, new].map(|entry| entry.place.iter().take(shared + 1).collect::<PathBuf>());
        *self
            .are_environments
            .borrow_mut()
            .entry(branches)
            .or_insert_with_key(|[from, to]| self.share_a_namesake(from, to))
    }

    /// Whether an old and a new branch of one folder both define something that the folder holds more than once.
    fn share_a_namesake(&self, from: &Path, to: &Path) -> bool {
        let folder = from.parent().unwrap_or(from);
        let smaller = std::cmp::min_by_key(self.old.below(from), self.new.below(to), |entries| entries.len());
        smaller.iter().any(|entry| {
            let [old, new] = &self.groups[&entry.object.identity()];
            has_below(old, from, 1) && has_below(new, to, 1) && (has_below(old, folder, 2) || has_below(new, folder, 2))
        })
    }
}

/// Whether at least `count` of these definitions, which are sorted by place, lie in a file or a folder.
fn has_below(definitions: &[&Entry<'_>], place: &Path, count: usize) -> bool {
    let first = definitions.partition_point(|entry| *entry.place < *place);
    definitions.get(first + count - 1).is_some_and(|entry| entry.place.starts_with(place))
}
