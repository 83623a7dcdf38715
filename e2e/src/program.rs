//! Other programs, taken from `PATH`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

/// Fails with the name of each program that is not on `PATH`.
pub fn require(programs: &[&str]) -> Result<()> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_missing = |program: &&str| !std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    let missing: Vec<_> = programs.iter().copied().filter(is_missing).collect();
    ensure!(missing.is_empty(), "not on PATH: {}", missing.join(", "));
    Ok(())
}

/// A command that knows none of the user's kubeconfigs, logins or proxies.
pub fn isolated(program: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).env("HOME", home);
    command
}

/// What a program did.
#[derive(Debug)]
pub struct Ran {
    /// Whether it exited with 0.
    pub succeeded: bool,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Ran {
    /// The standard output of a run that had to succeed.
    pub fn ok(self) -> Result<String> {
        ensure!(self.succeeded, "{}{}", self.stdout, self.stderr);
        Ok(self.stdout)
    }

    /// The standard error of a run that had to fail.
    pub fn failed(self) -> Result<String> {
        if self.succeeded {
            bail!("it should have failed: {}{}", self.stdout, self.stderr);
        }
        Ok(self.stderr)
    }
}

/// Runs a program to its end, with this standard input.
pub fn run(command: &mut Command, input: &str) -> Result<Ran> {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let stdin = child.stdin.take();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Ran { succeeded: output.status.success(), stdout: text(&output.stdout), stderr: text(&output.stderr) })
}
