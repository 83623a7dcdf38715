//! Files and folders that were renamed, recognised by the objects that went with them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::layout::{
    Entry, Layout, Namesakes, UP_TO_THE_FOLDER, by_identity, pair_copies, pair_untouched, shared_depth,
};
use super::matcher::{Matcher, Uniqueness};

/// For the old place of each renamed file or folder, what became of it.
pub(super) struct Renames<'l>(HashMap<&'l Path, Rename<'l>>);

struct Rename<'l> {
    to: &'l Path,
    /// Whether another file or folder has taken over the old name, as in a swap.
    is_name_reused: bool,
    /// Whether the objects that changed may be taken to have come along too.
    is_certain: bool,
}

/// The objects that went from one place to another.
#[derive(Clone, Copy, Default)]
struct Evidence {
    count: usize,
    /// Whether one of them is like no other. What all environments have in common proves little.
    is_distinctive: bool,
}

impl<'l> Renames<'l> {
    pub(super) fn find(old: &'l Layout<'_>, new: &'l Layout<'_>) -> Self {
        let mut evidence = HashMap::<(&Path, &Path), Evidence>::new();
        for (from, to, is_distinctive) in by_identity(old, new).values().flat_map(moved_objects) {
            let places = from.ancestors().zip(to.ancestors());
            for places in places.take_while(|(from, to)| from != to && from.parent().and(to.parent()).is_some()) {
                let evidence = evidence.entry(places).or_default();
                evidence.count += 1;
                evidence.is_distinctive |= is_distinctive;
            }
        }
        let targets = favourites(evidence.iter().map(|((from, to), evidence)| (*from, *to, evidence.count)));
        let sources = favourites(evidence.iter().map(|((from, to), evidence)| (*to, *from, evidence.count)));
        let mut renames = HashMap::new();
        for (from, to) in targets.into_iter().filter(|(from, to)| sources.get(to) == Some(from)) {
            let (before, in_its_place) = (old.below(from), new.below(from));
            let moved = count_unchanged(before, new.below(to));
            let is_name_reused = !in_its_place.is_empty();
            // If `a/x` and `b/x` trade their content, either `a` and `b` have swapped, or both were edited.
            let is_decided_above = is_name_reused && from.file_name() == to.file_name();
            if !is_decided_above && moved > count_unchanged(before, in_its_place) {
                let is_certain = !is_name_reused && evidence[&(from, to)].is_distinctive && 2 * moved >= before.len();
                renames.insert(from, Rename { to, is_name_reused, is_certain });
            }
        }
        let mut renames = Self(renames);
        renames.keep_those_that_add_up(old, new);
        renames
    }

    /// An old definition at the place that it has after the renames.
    pub(super) fn apply<'a>(&self, entry: &Entry<'a>) -> Entry<'a> {
        match self.rename_of(&entry.place) {
            Some((rename, rest)) => {
                let certain_depth = (!rename.is_certain).then(|| shared_depth(&entry.place, rename.to));
                Entry::new(entry.object, rename.to.join(rest), certain_depth)
            }
            None => Entry::new(entry.object, entry.place.clone(), None),
        }
    }

    /// The old and the new place of each file or folder whose name another has taken over, without those inside them.
    pub(super) fn with_reused_names(&self) -> Vec<(PathBuf, PathBuf)> {
        let is_reused = |place: &Path| self.0.get(place).is_some_and(|rename| rename.is_name_reused);
        let outermost = self.0.iter().filter(|(from, _)| is_reused(from) && !from.ancestors().skip(1).any(is_reused));
        outermost.map(|(from, rename)| (from.to_path_buf(), rename.to.to_path_buf())).collect()
    }

    fn rename_of<'p>(&self, place: &'p Path) -> Option<(&Rename<'l>, &'p Path)> {
        place.ancestors().find_map(|from| Some((self.0.get(from)?, place.strip_prefix(from).ok()?)))
    }

    /// A rename needs its new name to be free, and leaves its old name empty, unless other renames explain that. So
    /// promoting staging's content to production is an edit of production, and not a rename.
    fn keep_those_that_add_up(&mut self, old: &Layout<'_>, new: &Layout<'_>) {
        let mut sources: HashMap<_, _> = self.0.iter().map(|(from, rename)| (rename.to, *from)).collect();
        let mut to_check: Vec<_> = self.0.keys().copied().collect();
        while let Some(from) = to_check.pop() {
            let Some(&Rename { to, .. }) = self.0.get(from) else { continue };
            let is_new_name_free = old.below(to).is_empty() || self.0.contains_key(to);
            let is_old_name_explained = new.below(from).is_empty() || sources.contains_key(from);
            if !is_new_name_free || !is_old_name_explained {
                self.0.remove(from);
                sources.remove(to);
                to_check.extend(sources.get(from).copied().into_iter().chain([to]));
            }
        }
    }
}

/// The old and the new place of each definition that seems to have moved, and whether it is like no other.
fn moved_objects<'l>([old, new]: &Namesakes<'l, '_>) -> Vec<(&'l Path, &'l Path, bool)> {
    if let ([old], [new]) = (&old[..], &new[..]) {
        return vec![(&old.place, &new.place, true)];
    }
    let mut matcher = Matcher::new(old, new);
    // An object that several environments share seems to have stayed where it was, even if its whole folder has moved.
    let longest = new.iter().map(|entry| entry.surroundings.len()).max().unwrap_or(0);
    for length in (UP_TO_THE_FOLDER..=longest).rev() {
        matcher.pair_by(Uniqueness::NotNeeded, |entry| Some((&entry.place, entry.surroundings.get(..length)?)));
        matcher.pair_by(Uniqueness::NotNeeded, |entry| entry.surroundings.get(..length));
    }
    pair_untouched(&mut matcher);
    pair_copies(&mut matcher);
    let mut copies = HashMap::<u64, usize>::new();
    old.iter().chain(new).for_each(|entry| *copies.entry(entry.object.fingerprint()).or_default() += 1);
    let moved = matcher.pairs.into_iter().filter(|(old, new)| old.place != new.place);
    moved.map(|(old, new)| (&*old.place, &*new.place, copies[&old.object.fingerprint()] == 2)).collect()
}

/// For each place, the other place that has more votes than any third one.
fn favourites<'l>(votes: impl Iterator<Item = (&'l Path, &'l Path, usize)>) -> HashMap<&'l Path, &'l Path> {
    let mut best = HashMap::<&Path, (usize, Option<&Path>)>::new();
    for (place, other, count) in votes {
        let best = best.entry(place).or_default();
        if count >= best.0 {
            *best = (count, (count > best.0).then_some(other));
        }
    }
    best.into_iter().filter_map(|(place, (_, other))| Some((place, other?))).collect()
}

fn count_unchanged(old: &[Entry<'_>], new: &[Entry<'_>]) -> usize {
    let fingerprints: HashSet<_> = new.iter().map(|entry| entry.object.fingerprint()).collect();
    old.iter().filter(|entry| fingerprints.contains(&entry.object.fingerprint())).count()
}
