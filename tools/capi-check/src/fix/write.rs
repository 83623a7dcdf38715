//! Replacing a file in one step, so that a failure or an interruption leaves it as it was.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::Obstacle;

/// A link stays a link, and the file that it leads to is replaced.
pub(super) fn replace(path: &Path, original: &[u8], new: &[u8]) -> Result<(), Obstacle> {
    let path = path.canonicalize()?;
    let metadata = fs::metadata(&path)?;
    // A rename needs only the folder's permission, and would pass over that of the file.
    if metadata.permissions().readonly() || File::options().write(true).open(&path).is_err() {
        return Err(Obstacle::ReadOnly);
    }
    // If the process is killed, what is left behind has no manifest's extension, and only its owner can read it.
    let mut temporary =
        tempfile::Builder::new().prefix(".capi-check-").suffix(".tmp").tempfile_in(path.parent().unwrap_or(&path))?;
    temporary.write_all(new)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away. Anybody else becomes its owner, as with any editor that renames.
        let _ = fchown(temporary.as_file(), Some(metadata.uid()), Some(metadata.gid()))
            .or_else(|_| fchown(temporary.as_file(), None, Some(metadata.gid())));
    }
    temporary.as_file().set_permissions(metadata.permissions())?;
    temporary.as_file().sync_all()?;
    if fs::read(&path)? != original {
        return Err(Obstacle::ChangedMeanwhile);
    }
    temporary.persist(&path).map(drop).map_err(|error| error.error.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_edited_meanwhile_stays_and_nothing_is_left_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.yaml");
        fs::write(&path, "edited").unwrap();
        assert!(matches!(replace(&path, b"as it was read", b"fixed"), Err(Obstacle::ChangedMeanwhile)));
        assert_eq!(fs::read(&path).unwrap(), b"edited");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
