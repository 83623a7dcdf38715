//! The archives that `make package` wrote, used outside the checkout. `make test-package` runs these.

mod action;
mod download;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use capi_cases::{parse_documents, root, yaml_files};
use capi_e2e::program::{self, run};
use serde_json::Value;
use tempfile::TempDir;

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn archives() -> PathBuf {
    root().join("dist/package")
}

/// The name of this machine's archive of capi-check, without its extension.
fn checker_name() -> String {
    format!("capi-check-{VERSION}-{}-{}", std::env::consts::OS.replace("macos", "darwin"), std::env::consts::ARCH)
}

/// A new folder outside the checkout, with a copy of one of the checkout's folders in it.
fn copy_of(folder: &Path) -> Result<TempDir> {
    let copy = TempDir::new()?;
    run(Command::new("cp").arg("-R").arg(folder.join(".")).arg(copy.path()), "")?.ok()?;
    Ok(copy)
}

fn unpack(archive: &str, folder: &Path) -> Result<()> {
    run(Command::new("tar").current_dir(folder).arg("-xzf").arg(archives().join(archive)), "")?.ok().map(drop)
}

#[test]
#[ignore = "needs make package"]
fn the_checksums_cover_every_archive() -> Result<()> {
    let report =
        run(Command::new("shasum").current_dir(archives()).args(["-a", "256", "-c", "SHA256SUMS"]), "")?.ok()?;
    let modules = format!("capi-policies-modules-{VERSION}.tar.gz");
    for name in [checker_name() + ".tar.gz", modules, format!("capi-policies-{VERSION}.tgz")] {
        assert!(report.contains(&format!("{name}: OK")), "{report}");
    }
    Ok(())
}

#[test]
#[ignore = "needs make package"]
fn the_unpacked_checker_finds_each_examples_fault() -> Result<()> {
    let copy = copy_of(&root().join("examples"))?;
    let folder = copy.path();
    unpack(&(checker_name() + ".tar.gz"), folder)?;
    let checker = folder.join(checker_name()).join("capi-check").display().to_string();
    let check = |arguments: &[&str]| run(program::isolated(&checker, folder).current_dir(folder).args(arguments), "");

    let examples = yaml_files(&folder.join("manifests"))?;
    assert!(examples.len() > 10);
    for example in examples {
        let name = example.file_name().context("no name")?.display();
        let (new, old) = (format!("manifests/{name}"), format!("before/{name}"));
        let mut arguments = vec!["--format=json", "--deny-warnings", &new];
        if folder.join(&old).exists() {
            arguments.extend(["--old", &old]);
        }
        let ran = check(&arguments)?;
        let report: Value = serde_json::from_str(&ran.stdout).context(ran.stderr)?;
        assert!(report["findings"][0]["rule"].is_string(), "{name}: {report}");
        assert!(!ran.succeeded && report["errors"][0].is_null(), "{name}: {report}");
    }
    let text = check(&["manifests/upgrade-to-1.33.yaml"])?.stdout;
    assert!(text.contains("removed-flag") && text.contains("cloud-provider"), "{text}");
    // The rules' pages are inside the program.
    assert!(check(&["explain", "removed-flag"])?.ok()?.contains("Source:"));
    Ok(())
}

#[test]
#[ignore = "needs make package"]
fn the_modules_archive_has_every_module_as_it_was_built() -> Result<()> {
    let (folder, name) = (TempDir::new()?, format!("capi-policies-modules-{VERSION}"));
    unpack(&format!("{name}.tar.gz"), folder.path())?;
    for file in capi_catalog::policies().map(|policy| format!("{}.wasm", policy.name)) {
        assert!(
            fs::read(folder.path().join(&name).join(&file))? == fs::read(root().join("dist").join(&file))?,
            "{file}"
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs make package and helm"]
fn the_packaged_chart_renders_as_its_folder_does() -> Result<()> {
    program::require(&["helm"])?;
    let folder = copy_of(&archives())?;
    let render = |chart: &Path| {
        let mut helm = program::isolated("helm", folder.path());
        parse_documents(&run(helm.current_dir(folder.path()).arg("template").arg(chart), "")?.ok()?)
    };
    let objects = render(&folder.path().join(format!("capi-policies-{VERSION}.tgz")))?;
    assert!(objects.iter().any(|object| object["metadata"]["name"] == "capi-policies-kubeadm-config"));
    assert_eq!(objects, render(&capi_e2e::chart::folder())?);
    Ok(())
}
