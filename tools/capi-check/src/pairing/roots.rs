//! Which path after `--old` belongs to which path of the new revision. Such a path is a root.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::matcher::{Matcher, Uniqueness};
use crate::input::STDIN;
use crate::revision::{File, Revision};

/// Gives every file of both revisions a place in one tree, so that counterparts have the same place.
#[derive(Clone)]
pub(super) struct Roots {
    old: Vec<PathBuf>,
    new: Vec<PathBuf>,
    /// For an old folder of which the new roots are only a part, the folder that it corresponds to.
    wider_folders: Vec<Option<PathBuf>>,
}

struct Root<'a> {
    number: usize,
    path: PathBuf,
    /// The files with objects below it, and the folders on the way to them.
    contents: HashSet<&'a Path>,
}

impl Roots {
    pub(super) fn pair(old: &Revision, new: &Revision) -> Self {
        let (old, new) = (Root::all_of(old), Root::all_of(new));
        let places = |side: &str, count| (0..count).map(|number| format!("{side}{number}").into()).collect();
        let mut roots =
            Self { old: places("old", old.len()), new: places("new", new.len()), wider_folders: vec![None; old.len()] };

        let mut matcher = Matcher::new(&Vec::from_iter(&old), &Vec::from_iter(&new));
        matcher.pair_by(Uniqueness::AmongUnpaired, |root| Some(&root.path));
        let same_path_count = matcher.pairs.len();
        let deepest = new.iter().map(|root| root.path.iter().count()).max().unwrap_or(0);
        for length in (1..deepest).rev() {
            matcher.pair_by(Uniqueness::AmongAll, |root| last_names(&root.path, length));
        }
        let [old_left, new_left] = matcher.unpaired();
        let is_any_nested = roots.nest(&old_left, &new_left);
        // Once names have paired some roots, the others are more likely one that went and one that came.
        if matcher.pairs.len() == same_path_count && !is_any_nested && old_left.len() == new_left.len() {
            matcher.pair_by(Uniqueness::NotNeeded, |_| Some(()));
        }
        for (old, new) in matcher.pairs {
            roots.old[old.number] = roots.new[new.number].clone();
        }
        roots
    }

    pub(super) fn old_place(&self, file: &File) -> PathBuf {
        self.old[file.root].join(&file.relative)
    }

    pub(super) fn new_place(&self, file: &File) -> PathBuf {
        self.new[file.root].join(&file.relative)
    }

    /// Where an old file's counterpart would be, if no new root covers that. This happens with
    /// `clusters/a.yaml --old base/clusters`.
    pub(super) fn uncovered_counterpart(&self, old_file: &File, covered: &HashSet<&Path>) -> Option<PathBuf> {
        let folder = self.wider_folders[old_file.root].as_ref()?;
        let is_covered = self.old_place(old_file).ancestors().any(|place| covered.contains(place));
        (!is_covered).then(|| folder.join(&old_file.relative))
    }

    /// The path that an old file would have in the new revision, if its root has a counterpart.
    pub(super) fn counterpart(&self, old_file: &File, new: &Revision) -> Option<PathBuf> {
        let place = self.old_place(old_file);
        let mut roots = self.new.iter().zip(&new.roots).filter(|(_, root)| *root != Path::new(STDIN));
        roots.find_map(|(root_place, root)| Some(root.iter().chain(place.strip_prefix(root_place).ok()?).collect()))
    }

    pub(super) fn covered_places(&self) -> HashSet<&Path> {
        self.new.iter().map(PathBuf::as_path).collect()
    }

    /// Places each root inside a folder of the other revision that holds something of its name.
    fn nest(&mut self, old: &[&Root<'_>], new: &[&Root<'_>]) -> bool {
        let fit_as_they_are = |(old, new): (&&Root<'_>, &&Root<'_>)| {
            old.contents.intersection(&new.contents).any(|path| !path.as_os_str().is_empty())
        };
        if old.len() == new.len() && old.iter().zip(new).all(fit_as_they_are) {
            return false;
        }
        let mut is_any_nested = false;
        for root in new {
            if let Some((folder, inner)) = root.find_in(old).or_else(|| root.find_around(old)) {
                self.new[root.number] = self.old[folder.number].join(&inner);
                self.wider_folders[folder.number] = root.path.ancestors().nth(inner.iter().count()).map(Path::to_owned);
                is_any_nested = true;
            }
        }
        for root in old.iter().filter(|root| self.wider_folders[root.number].is_none()) {
            if let Some((folder, inner)) = root.find_in(new) {
                self.old[root.number] = self.new[folder.number].join(inner);
                is_any_nested = true;
            }
        }
        is_any_nested
    }
}

impl<'a> Root<'a> {
    fn all_of(revision: &'a Revision) -> Vec<Self> {
        let root = |(number, path): (usize, &PathBuf)| Self {
            number,
            path: std::path::absolute(path).unwrap_or_else(|_| path.clone()),
            contents: HashSet::new(),
        };
        let mut roots: Vec<_> = revision.roots.iter().enumerate().map(root).collect();
        for object in &revision.objects {
            roots[object.file.root].contents.extend(object.file.relative.ancestors());
        }
        roots
    }

    /// The one folder that holds the longest end of this root's path, and that end.
    fn find_in<'f>(&self, folders: &[&'f Root<'f>]) -> Option<(&'f Root<'f>, PathBuf)> {
        (1..self.path.iter().count()).rev().find_map(|length| {
            let inner: PathBuf = last_names(&self.path, length)?.into_iter().collect();
            let mut holders = folders.iter().filter(|folder| folder.contents.contains(&*inner));
            holders.next().filter(|_| holders.next().is_none()).map(|folder| (*folder, inner.clone()))
        })
    }

    /// For a root that no folder holds, such as a new environment's: the one folder whose files are also found in a
    /// folder above this root, and this root's path from there.
    fn find_around<'f>(&self, folders: &[&'f Root<'f>]) -> Option<(&'f Root<'f>, PathBuf)> {
        self.path.ancestors().skip(1).find_map(|above| {
            let is_mirrored = |folder: &&&Root<'_>| {
                // Below a folder that holds both revisions, a file of the same name is a coincidence.
                !folder.path.starts_with(above) && folder.contents.iter().any(|path| above.join(path).is_file())
            };
            let mut mirrored = folders.iter().filter(is_mirrored);
            let folder = mirrored.next().filter(|_| mirrored.next().is_none())?;
            Some((*folder, self.path.strip_prefix(above).ok()?.to_owned()))
        })
    }
}

/// The last `length` components of a path, if it has so many.
pub(super) fn last_names(path: &Path, length: usize) -> Option<Vec<&OsStr>> {
    Some(path.iter().skip(path.iter().count().checked_sub(length)?).collect())
}
