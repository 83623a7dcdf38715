//! The files that a command-line path names or holds.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Error, STDIN};

/// Folders that tools fill, beside the hidden ones.
const FOLDERS_OF_TOOLS: &[&str] = &["__MACOSX", "node_modules"];
/// How the names of macOS's attribute files and of Emacs's locks begin. Other droppings have no manifest's extension.
const DROPPINGS: &[&str] = &["._", ".#"];

/// A file or a folder that an argument names or holds.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) path: PathBuf,
    /// Its path below the folder that was named; empty for a file that was named itself.
    pub(super) relative: PathBuf,
    /// The index of the argument.
    pub(super) root: usize,
}

impl Candidate {
    pub(super) fn is_named(&self) -> bool {
        self.relative.as_os_str().is_empty()
    }

    /// A file that was named is read whatever its name.
    pub(super) fn may_hold_manifests(&self) -> bool {
        self.is_named() || ["yaml", "yml", "json"].iter().any(|extension| self.has_extension(extension))
    }

    pub(super) fn has_extension(&self, wanted: &str) -> bool {
        self.relative.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }
}

/// What the arguments hold.
#[derive(Default)]
pub(super) struct Listing {
    /// Sorted within each argument.
    pub(super) files: Vec<Candidate>,
    /// The `templates` folders of Helm charts, which are not entered.
    pub(super) chart_templates: Vec<Candidate>,
    pub(super) excluded: Vec<Candidate>,
    pub(super) errors: Vec<Error>,
}

impl Listing {
    /// Adds what one argument holds. `is_excluded` gets each path below it.
    ///
    /// Each folder is entered once. Links to folders are followed last, so that a file keeps its real path if it can.
    pub(super) fn add(&mut self, root: usize, argument: &Path, is_excluded: &dyn Fn(&Path) -> bool) {
        let candidate = |path: &Path| Candidate {
            relative: path.strip_prefix(argument).unwrap_or(path).into(),
            path: path.into(),
            root,
        };
        if argument != Path::new(STDIN) && argument.exists() && is_excluded(Path::new("")) {
            return self.excluded.push(candidate(argument));
        }
        if argument == Path::new(STDIN) || !argument.is_dir() {
            return self.files.push(candidate(argument));
        }
        let (first, mut entered) = (self.files.len(), HashSet::new());
        let mut folders = VecDeque::from([argument.to_owned()]);
        while let Some(folder) = folders.pop_front() {
            let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
            while let Some(entry) = entries.next() {
                let entry = match entry {
                    Ok(entry) => entry,
                    Err(error) => {
                        let cause = error.path().zip(error.io_error());
                        self.errors.extend(cause.map(|(path, cause)| Error::in_file(path, cause)));
                        continue;
                    }
                };
                let (found, is_top) = (candidate(entry.path()), entry.depth() == 0);
                let is_opened = is_top || entry.file_type().is_dir();
                let is_folder = is_opened || (entry.file_type().is_symlink() && found.path.is_dir());
                if !is_top && is_left_by_a_tool(&found.path, is_folder) {
                } else if !is_top && is_excluded(&found.relative) {
                    self.excluded.push(found);
                } else if !is_folder {
                    // A pipe or a device might never end. A dangling link is kept, for a notice.
                    let is_file = entry.file_type().is_file() || found.path.is_file() || !found.path.exists();
                    self.files.extend(is_file.then_some(found));
                } else if !is_opened {
                    folders.push_back(found.path);
                } else if entered.insert(real_path(&found.path)) {
                    if !holds_chart_templates(&found.path, is_top) {
                        continue;
                    }
                    self.chart_templates.push(found);
                }
                if is_opened {
                    entries.skip_current_dir();
                }
            }
        }
        self.files[first..].sort_by(|one, other| one.path.cmp(&other.path));
    }
}

fn is_left_by_a_tool(path: &Path, is_folder: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if is_folder {
        let holds_go_modules = name == "vendor" && path.join("modules.txt").is_file();
        name.starts_with('.') || FOLDERS_OF_TOOLS.contains(&&*name) || holds_go_modules
    } else {
        DROPPINGS.iter().any(|start| name.starts_with(start))
    }
}

/// A walk may also start somewhere below a chart's `templates`.
fn holds_chart_templates(folder: &Path, may_be_below: bool) -> bool {
    if may_be_below { chart_of(folder).is_some() } else { is_chart_templates(folder) }
}

fn is_chart_templates(folder: &Path) -> bool {
    folder.ends_with("templates") && folder.with_file_name("Chart.yaml").is_file()
}

/// The Helm chart among whose templates a folder is.
pub(super) fn chart_of(folder: &Path) -> Option<PathBuf> {
    let paths = [folder.to_owned(), real_path(folder)];
    let templates = paths.iter().flat_map(|path| path.ancestors()).find(|folder| is_chart_templates(folder))?;
    templates.parent().map(|chart| if chart.as_os_str().is_empty() { ".".into() } else { chart.into() })
}

/// The path with every link resolved, which is the same for all ways to one file.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// The folder that a path is or lies in, and those above it, up to the top of its Git repository.
pub(crate) fn folders_around(path: &Path) -> Vec<PathBuf> {
    let (path, mut folders) = (real_path(path), Vec::new());
    for folder in path.ancestors().filter(|folder| folder.is_dir()) {
        folders.push(folder.to_owned());
        if is_repository(folder) {
            break;
        }
    }
    folders
}

pub(crate) fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}
