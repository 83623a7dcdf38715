//! Holds the shared crates to their promise: a policy that was written against a release still compiles.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use capi_cases::root;
use serde_json::{Value, json};

use crate::module::{TARGET, cargo, target_dir};

/// Compiles the policy crates of a commit, in a workspace of their own.
pub(crate) fn check(commit: &str) -> Result<()> {
    let is_in_history = git().args(["cat-file", "-e", commit]).stderr(Stdio::null()).status();
    if !is_in_history.is_ok_and(|status| status.success()) {
        println!("NOT RUN: compiling the released policies, because the Git history lacks commit {commit}");
        return Ok(());
    }
    let folder = target_dir().join("released-crates");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let archive = folder.join("release.tar");
    run(git().args(["archive", "--output"]).arg(&archive).args([commit, "Cargo.toml", "policies"]))?;
    run(Command::new("tar").current_dir(&folder).arg("-xf").arg(&archive))?;
    use_todays_crates(&folder.join("Cargo.toml"))?;
    // Today's lock file keeps the versions of the dependencies that the rest of the build uses.
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;

    // A policy's entry points exist only in Wasm. Its tests may use more of the shared crates than its code does.
    let arguments = ["check", "--quiet", "--workspace", "--all-targets", "--target", TARGET, "--target-dir"];
    run(cargo().current_dir(&folder).args(arguments).arg(target_dir()))
        .with_context(|| format!("the policies of commit {commit} no longer compile against shared/"))?;
    println!("The policies of commit {commit} compile against shared/.");
    Ok(())
}

/// Makes the released manifest hold the policies alone, with each path dependency taken from this checkout.
fn use_todays_crates(file: &Path) -> Result<()> {
    let mut manifest: Value = toml::from_str(&fs::read_to_string(file)?)?;
    let mut workspace = manifest["workspace"].take();
    workspace["members"] = json!(["policies/*"]);
    workspace["lints"]["rust"]["deprecated"] = "allow".into();
    let dependencies = workspace["dependencies"].as_object_mut().context("the release has no dependencies")?;
    for path in dependencies.values_mut().filter_map(|dependency| dependency.get_mut("path")) {
        *path = json!(root().join(path.as_str().unwrap_or_default()));
    }
    Ok(fs::write(file, toml::to_string(&json!({"workspace": workspace}))?)?)
}

fn git() -> Command {
    let mut command = Command::new("git");
    command.current_dir(root());
    command
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed");
    Ok(())
}
