//! The files that a command-line path names or holds.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Error, STDIN};

/// A file that an argument names or holds.
pub(super) struct Candidate {
    pub(super) path: PathBuf,
    /// Its path below the folder that was named; empty for a file that was named itself.
    pub(super) relative: PathBuf,
}

impl Candidate {
    /// A file that was named is read whatever its name.
    pub(super) fn may_hold_manifests(&self) -> bool {
        self.relative.as_os_str().is_empty()
            || ["yaml", "yml", "json"].iter().any(|extension| self.has_extension(extension))
    }

    pub(super) fn has_extension(&self, wanted: &str) -> bool {
        self.relative.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }
}

/// The files of one argument, sorted, after the errors. Hidden folders, such as `.git`, are left out.
///
/// Each folder is entered once. Links to folders are followed last, so that a file keeps its real path if it can.
pub(super) fn candidates(argument: &Path) -> Vec<Result<Candidate, Error>> {
    if argument == Path::new(STDIN) || !argument.is_dir() {
        return vec![Ok(Candidate { path: argument.into(), relative: PathBuf::new() })];
    }
    let (mut paths, mut errors, mut entered) = (Vec::new(), Vec::new(), HashSet::new());
    let mut folders = VecDeque::from([argument.to_owned()]);
    while let Some(folder) = folders.pop_front() {
        let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    errors.extend(error.path().zip(error.io_error()).map(|(path, cause)| Error::in_file(path, cause)));
                    continue;
                }
            };
            let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.depth() == 0 || entry.file_type().is_dir() {
                if is_hidden || !entered.insert(real_path(entry.path())) {
                    entries.skip_current_dir();
                }
            } else if entry.file_type().is_symlink() && entry.path().is_dir() {
                folders.extend((!is_hidden).then(|| entry.into_path()));
            } else if entry.file_type().is_file() || entry.path().is_file() || !entry.path().exists() {
                // A dangling link is kept, and is an error only if it is named like a manifest.
                paths.push(entry.into_path());
            }
        }
    }
    paths.sort();
    let candidate = |path: PathBuf| Candidate { relative: path.strip_prefix(argument).unwrap_or(&path).into(), path };
    errors.into_iter().map(Err).chain(paths.into_iter().map(candidate).map(Ok)).collect()
}

/// The path with every link resolved, which is the same for all ways to one file.
pub(super) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
