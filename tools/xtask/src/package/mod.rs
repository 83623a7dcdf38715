//! The archives of a release, and their checksums, in `dist/package`.

mod archive;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use capi_cases::root;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use self::archive::Archive;
use crate::module::{cargo, reproducible_cargo, target_dir};
use crate::release::VERSION;

const CHECKSUMS: &str = "SHA256SUMS";

/// Compiles and packs capi-check, for this machine unless a Rust target is given.
pub(crate) fn checker(target: Option<String>) -> Result<()> {
    let target = target.map_or_else(host_target, Ok)?;
    let name = format!("capi-check-{VERSION}-{}", platform(&target)?);
    let status = reproducible_cargo(&[])
        .args(["build", "--locked", "--quiet", "--release", "--config=profile.release.strip=true"])
        .args(["--package", "capi-check", "--target", &target, "--target-dir"])
        .arg(target_dir())
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "capi-check did not compile for {target}");

    let program = if target.contains("windows") { "capi-check.exe" } else { "capi-check" };
    let mut archive = with_licence(&name)?;
    archive.add_program(program, read(&target_dir().join(&target).join("release").join(program))?);
    write(&format!("{name}.tar.gz"), &archive)
}

/// Packs the built modules and the chart. `published` is what `make push` wrote, and becomes the chart's default.
pub(crate) fn policies(published: Option<&Path>) -> Result<()> {
    let name = format!("capi-policies-modules-{VERSION}");
    let mut modules = with_licence(&name)?;
    for policy in capi_catalog::policies() {
        let file = format!("{}.wasm", policy.name);
        modules.add(&file, read(&root().join("dist").join(&file))?);
    }
    write(&format!("{name}.tar.gz"), &modules)?;
    write(&format!("capi-policies-{VERSION}.tgz"), &chart(published)?)
}

/// A chart is a plain archive. Packing it here gives the same bytes whatever the version of Helm, and needs no Helm.
fn chart(published: Option<&Path>) -> Result<Archive> {
    let (folder, mut archive) = (root().join("charts/capi-policies"), with_licence("capi-policies")?);
    let is_dropping = |name: &str| name.starts_with('.') || name.ends_with('~');
    for entry in WalkDir::new(&folder).into_iter().filter_entry(|it| !is_dropping(&it.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
            archive.add(&path, read(entry.path())?);
        }
    }
    if let Some(file) = published {
        archive.add("published.yaml", read(file)?);
    }
    Ok(archive)
}

fn with_licence(folder: &str) -> Result<Archive> {
    let mut archive = Archive::new(folder);
    archive.add("LICENSE", read(&root().join("LICENSE"))?);
    Ok(archive)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

fn output_folder() -> PathBuf {
    root().join("dist/package")
}

fn write(name: &str, archive: &Archive) -> Result<()> {
    let bytes = archive.to_tar_gz()?;
    fs::create_dir_all(output_folder())?;
    fs::write(output_folder().join(name), &bytes)?;
    println!("dist/package/{name}: {} KiB", bytes.len() / 1024);
    write_checksums()
}

/// Lists every archive of this version in the folder, so those that other machines built are covered too.
fn write_checksums() -> Result<()> {
    let mut lines = String::new();
    for entry in WalkDir::new(output_folder()).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if name.contains(&format!("-{VERSION}")) && (name.ends_with(".tar.gz") || name.ends_with(".tgz")) {
            lines += &format!("{:x}  {name}\n", Sha256::digest(read(entry.path())?));
        }
    }
    Ok(fs::write(output_folder().join(CHECKSUMS), lines)?)
}

fn host_target() -> Result<String> {
    let version = String::from_utf8(cargo().arg("-vV").output().context("cannot run cargo")?.stdout)?;
    Ok(version.lines().find_map(|line| line.strip_prefix("host: ")).context("cargo does not name its host")?.into())
}

/// The system and the processor, as `scripts/install-capi-check` spells them.
fn platform(target: &str) -> Result<String> {
    let Some(system) = ["linux", "darwin", "windows"].into_iter().find(|system| target.contains(system)) else {
        bail!("{target} is not a target for Linux, macOS or Windows");
    };
    Ok(format!("{system}-{}", target.split('-').next().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_named_by_its_system_and_processor() -> Result<()> {
        assert_eq!(platform("x86_64-unknown-linux-musl")?, "linux-x86_64");
        assert_eq!(platform("aarch64-apple-darwin")?, "darwin-aarch64");
        assert_eq!(platform("x86_64-pc-windows-msvc")?, "windows-x86_64");
        assert!(platform("wasm32-wasip1").unwrap_err().to_string().contains("is not a target for"));
        Ok(())
    }

    #[test]
    fn an_archive_holds_no_time_owner_or_order_of_the_machine_that_made_it() -> Result<()> {
        let bytes = chart(Some(&root().join("LICENSE")))?.to_tar_gz()?;
        let decoder = flate2::read::GzDecoder::new(bytes.as_slice());
        assert_eq!(decoder.header().map(flate2::GzHeader::mtime), Some(0));
        let mut paths = Vec::new();
        for entry in tar::Archive::new(decoder).entries()? {
            let header = entry?.header().clone();
            assert_eq!((header.mtime()?, header.uid()?, header.gid()?, header.mode()?), (946_684_800, 0, 0, 0o644));
            paths.push(header.path()?.display().to_string());
        }
        assert!(paths.is_sorted() && paths.contains(&"capi-policies/published.yaml".into()), "{paths:?}");
        Ok(())
    }
}
