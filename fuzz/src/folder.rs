//! capi-check at work in a folder of its own.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Once;

use tempfile::TempDir;

/// The real program would fetch whatever address a kustomization names. This one prints the file `built`.
const KUSTOMIZE: &str = "#!/bin/sh\nexec /bin/cat \"$4/built\"\n";

/// An empty repository, which is the working folder and the whole of `PATH` while it lasts.
pub struct Folder {
    earlier: PathBuf,
    _folder: TempDir,
}

impl Folder {
    pub fn enter() -> Self {
        let (earlier, folder) = (std::env::current_dir().unwrap(), TempDir::new().unwrap());
        std::env::set_current_dir(&folder).unwrap();
        static SET_PATH: Once = Once::new();
        // SAFETY: capi-check has started no thread yet, and libFuzzer's do not read the environment.
        SET_PATH.call_once(|| unsafe { std::env::set_var("PATH", ".") });
        [".git", "new", "old"].into_iter().for_each(|name| fs::create_dir(name).unwrap());
        fs::write("kustomize", KUSTOMIZE).unwrap();
        fs::set_permissions("kustomize", fs::Permissions::from_mode(0o700)).unwrap();
        Self { earlier, _folder: folder }
    }

    /// The exit code and the standard output of a command line, whose words are split at spaces.
    pub fn run(&self, line: &str) -> (ExitCode, String) {
        let (mut captured, mut output) = (gag::BufferRedirect::stdout().unwrap(), String::new());
        let code = capi_check::run(&Vec::from_iter(
            ["capi-check"].into_iter().chain(line.split(' ')).chain(["--jobs=1"]).map(OsString::from),
        ));
        io::stdout().flush().unwrap();
        captured.read_to_string(&mut output).unwrap();
        (code, output)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        std::env::set_current_dir(&self.earlier).unwrap();
    }
}
