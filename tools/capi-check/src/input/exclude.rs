//! The files and folders that the user asks to leave out.

use std::path::{Path, PathBuf};

use capi_model::quote;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::files::real_path;

/// Patterns as in `.gitignore`: one without a slash matches at any depth, and one that matches a folder takes all of it.
pub(crate) struct Exclusions {
    globs: GlobSet,
    /// The folder in which the patterns start.
    base: PathBuf,
    /// Whether they also start in each folder that is named.
    start_in_roots: bool,
}

impl Exclusions {
    pub(crate) fn of_flags(patterns: &[String]) -> Result<Self, String> {
        Ok(Self { start_in_roots: true, ..Self::in_folder(patterns, Path::new("."))? })
    }

    pub(crate) fn in_folder(patterns: &[String], base: &Path) -> Result<Self, String> {
        let (mut globs, base) = (GlobSetBuilder::new(), real_path(base));
        for pattern in patterns {
            let refuse = |reason: &dyn ToString| format!("cannot exclude {}: {}", quote(pattern), reason.to_string());
            if pattern.starts_with('!') {
                return Err(refuse(&"a pattern cannot be negated; list what is to be left out"));
            }
            let anchored = anchored(pattern, &base);
            // With the folder itself matched, it need not be entered.
            for glob in [anchored.strip_suffix("/**").unwrap_or(&anchored), &format!("{anchored}/**")] {
                globs
                    .add(GlobBuilder::new(glob).literal_separator(true).build().map_err(|error| refuse(error.kind()))?);
            }
        }
        Ok(Self { globs: globs.build().map_err(|error| error.to_string())?, base, start_in_roots: false })
    }

    /// The test for the paths below a root. The earlier revision lies elsewhere, so it is matched as if it lay where
    /// its `counterparts` do.
    pub(super) fn below(&self, root: &Path, counterparts: &[PathBuf]) -> impl Fn(&Path) -> bool {
        let inside = |root: &Path| Some(real_path(root).strip_prefix(&self.base).ok()?.to_owned());
        let mut starts: Vec<_> =
            counterparts.iter().filter(|path| path.is_dir()).filter_map(|path| inside(path)).collect();
        let is_old = !counterparts.is_empty();
        let own = inside(root).filter(|_| !is_old || !root.is_dir());
        if self.start_in_roots || own.is_none() {
            starts.push(if root.is_dir() { PathBuf::new() } else { root.file_name().unwrap_or_default().into() });
        }
        starts.extend(own);
        if self.start_in_roots && !is_old {
            starts.extend(root.starts_with("..").then(|| root.into()));
        }
        move |relative| {
            let mut paths = starts.iter().map(|start| start.iter().chain(relative).collect::<PathBuf>());
            paths.any(|path| !path.as_os_str().is_empty() && self.globs.is_match(path))
        }
    }
}

/// The pattern as it is matched against a path from the base.
fn anchored(pattern: &str, base: &Path) -> String {
    let pattern = pattern.trim_end_matches('/');
    match Path::new(pattern).strip_prefix(base) {
        Ok(inner) => inner.to_string_lossy().into(),
        Err(_) if pattern.contains('/') => pattern.trim_start_matches("./").trim_start_matches('/').into(),
        Err(_) => format!("**/{pattern}"),
    }
}
