//! A revision's objects, by their place in the tree that both revisions share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::matcher::{Matcher, Uniqueness};
use crate::revision::{Identity, Object};

/// How many of an entry's surroundings reach as far as its folder.
pub(super) const UP_TO_THE_FOLDER: usize = 3;

/// One definition of an object.
pub(super) struct Entry<'a> {
    pub(super) object: &'a Object,
    /// The place of its file.
    pub(super) place: PathBuf,
    /// If the place comes from a rename for which the evidence is weak, how many of its components are still certain.
    pub(super) certain_depth: Option<usize>,
    /// How many definitions of the same object come before it in its file.
    pub(super) repeat: usize,
    /// The fingerprints of the object, of its file, of its folder, and of each larger folder above that.
    pub(super) surroundings: Vec<u64>,
}

pub(super) struct Layout<'a> {
    /// Sorted by place, so that what a folder holds is one slice.
    entries: Vec<Entry<'a>>,
}

/// The old and the new definitions of one identity.
pub(super) type Namesakes<'l, 'a> = [Vec<&'l Entry<'a>>; 2];

impl<'a> Entry<'a> {
    pub(super) fn new(object: &'a Object, place: PathBuf, certain_depth: Option<usize>) -> Self {
        Self { object, place, certain_depth, repeat: 0, surroundings: Vec::new() }
    }
}

impl<'a> Layout<'a> {
    pub(super) fn new(entries: impl Iterator<Item = Entry<'a>>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by(|one, other| one.place.cmp(&other.place));
        // A sum does not depend on the names and the order of the files.
        let mut sums = HashMap::<PathBuf, u64>::new();
        for file in entries.chunk_by(|one, other| one.place == other.place) {
            let sum = file.iter().fold(0, |sum: u64, entry| sum.wrapping_add(entry.object.fingerprint()));
            for place in file[0].place.ancestors() {
                let total = sums.entry(place.into()).or_default();
                *total = total.wrapping_add(sum);
            }
        }
        for file in entries.chunk_by_mut(|one, other| one.place == other.place) {
            let mut above: Vec<_> = file[0].place.ancestors().map(|place| sums[place]).collect();
            let file_sum = above.remove(0);
            above.dedup();
            let mut repeats = HashMap::new();
            for entry in file {
                entry.surroundings = [&[entry.object.fingerprint(), file_sum], &*above].concat();
                entry.repeat = *repeats.entry(entry.object.identity()).and_modify(|count| *count += 1).or_insert(0);
            }
        }
        Self { entries }
    }

    pub(super) fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }

    /// What a file or a folder holds.
    pub(super) fn below(&self, place: &Path) -> &[Entry<'a>] {
        let rest = &self.entries[self.entries.partition_point(|entry| *entry.place < *place)..];
        &rest[..rest.partition_point(|entry| entry.place.starts_with(place))]
    }
}

pub(super) fn by_identity<'l, 'a>(
    old: &'l Layout<'a>,
    new: &'l Layout<'a>,
) -> HashMap<Identity<'a>, Namesakes<'l, 'a>> {
    let mut groups = HashMap::<_, Namesakes<'_, '_>>::new();
    for (side, layout) in [old, new].into_iter().enumerate() {
        for entry in &layout.entries {
            groups.entry(entry.object.identity()).or_default()[side].push(entry);
        }
    }
    groups
}

/// Pairs the definitions that have neither moved nor changed.
pub(super) fn pair_untouched(matcher: &mut Matcher<&Entry<'_>>) {
    matcher.pair_by(Uniqueness::NotNeeded, |entry| Some((&entry.place, entry.object.fingerprint(), entry.repeat)));
    matcher.pair_by(Uniqueness::NotNeeded, |entry| Some((&entry.place, entry.object.fingerprint())));
}

/// Pairs the definitions that have moved without a change. Equal ones are told apart by what surrounds them.
pub(super) fn pair_copies(matcher: &mut Matcher<&Entry<'_>>) {
    if matcher.is_done() {
        return;
    }
    let longest = matcher.unpaired().iter().flatten().map(|entry| entry.surroundings.len()).max().unwrap_or(0);
    for length in (UP_TO_THE_FOLDER..=longest).rev() {
        matcher.pair_by(Uniqueness::NotNeeded, |entry| entry.surroundings.get(..length));
    }
    // A file that holds nothing else says nothing about an object's neighbours.
    matcher.pair_by(Uniqueness::NotNeeded, |entry| entry.surroundings.get(..2).filter(|both| both[0] != both[1]));
    matcher.pair_by(Uniqueness::AmongUnpaired, |entry| Some(entry.object.fingerprint()));
}

/// How many leading components two places have in common.
pub(super) fn shared_depth(one: &Path, other: &Path) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}
