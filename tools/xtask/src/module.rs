//! Compiling and annotating. Appending the section here spares a build the need for kwctl.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use capi_catalog::METADATA_SECTION;
use capi_engine::{MASK_TABLE_VARIABLE, Policy};
use serde_json::{Value, json};
use wasm_encoder::{CustomSection, Module, RawSection, Section, SectionId};
use wasmparser::Parser;

use crate::generate::{metadata, readme};
use crate::release::Release;

pub(crate) const TARGET: &str = "wasm32-wasip1";
const PROFILE: &str = "module";
/// Without the second, the linker pads every address and function number to five bytes.
const MODULE_FLAGS: &[&str] = &["-Ctarget-feature=+simd128", "-Clink-arg=--compress-relocations"];

pub(crate) fn build_all(release: &Release) -> Result<()> {
    for entry in capi_catalog::CATALOG {
        let mut metadata = metadata::metadata(entry.policy, release);
        metadata["annotations"]["io.kubewarden.policy.usage"] = readme::usage(entry).into();
        let module = compile(entry.policy.name, "", &crates_to_shrink(entry.policy), &entry.policy.mask_table())?;
        write(&format!("dist/{}.wasm", entry.policy.name), module, metadata)?;
    }
    Ok(())
}

/// The crates that are optimised for size in a policy's module. One that holds other policies would be too large
/// otherwise, and it runs seldom.
fn crates_to_shrink(policy: &Policy) -> Vec<&'static str> {
    let mut crates: Vec<_> = policy.composes().iter().map(|other| other.name).collect();
    if !crates.is_empty() {
        crates.extend([policy.name, "capi-engine", "capi-gotemplate", "capi-model", "capi-schema", "capi-topology"]);
    }
    crates
}

pub(crate) fn build_baselines() -> Result<()> {
    for (name, features) in [("accept", ""), ("sdk-parse", "sdk-parse")] {
        write(
            &format!("target/bench/{name}.wasm"),
            compile("capi-baseline", features, &[], "")?,
            json!({"rules": [], "mutating": false}),
        )?;
    }
    Ok(())
}

fn write(path: &str, module: Vec<u8>, mut metadata: Value) -> Result<()> {
    let mut module = without_custom_sections(&module)?;
    metadata["protocolVersion"] = "v1".into();
    CustomSection { name: METADATA_SECTION.into(), data: serde_json::to_vec(&metadata)?.into() }.append_to(&mut module);
    let file = capi_cases::root().join(path);
    file.parent().map(fs::create_dir_all).transpose()?;
    fs::write(file, &module)?;
    println!("{path}: {} KiB", module.len() / 1024);
    Ok(())
}

/// The compiler keeps the functions' names even when it strips, and they are a tenth of a module.
fn without_custom_sections(module: &[u8]) -> Result<Vec<u8>> {
    let mut kept = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Some((id, range)) = payload?.as_section().filter(|(id, _)| *id != SectionId::Custom as u8) {
            kept.section(&RawSection { id, data: &module[range] });
        }
    }
    Ok(kept.finish())
}

/// The Cargo that runs this tool.
pub(crate) fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// A Cargo whose output does not depend on where it runs, and which gives the compiler these flags.
pub(crate) fn reproducible_cargo(flags: &[&str]) -> Command {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    // Panic messages hold the paths of dependencies, which differ from builder to builder.
    let remap = format!("--remap-path-prefix={}=cargo", home.unwrap_or_default().display());
    let flags = [flags, &[remap.as_str()]].concat().join("\x1f");
    let mut command = cargo();
    command.current_dir(capi_cases::root()).env("CARGO_ENCODED_RUSTFLAGS", flags);
    command
}

pub(crate) fn target_dir() -> PathBuf {
    capi_cases::root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

fn compile(package: &str, features: &str, small_crates: &[&str], mask_table: &str) -> Result<Vec<u8>> {
    let target_dir = target_dir();
    // Only the cdylib is asked for, since Cargo skips LTO for a crate that is also built as an rlib.
    let status = reproducible_cargo(MODULE_FLAGS)
        .args(["rustc", "--locked", "--quiet", "--crate-type", "cdylib", "--target", TARGET, "--profile", PROFILE])
        .args(small_crates.iter().map(|name| format!(r#"--config=profile.{PROFILE}.package.{name}.opt-level="z""#)))
        .args(["--package", package, "--features", features, "--target-dir"])
        .arg(&target_dir)
        .env(MASK_TABLE_VARIABLE, mask_table)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "{package} did not compile");
    let file = target_dir.join(TARGET).join(PROFILE).join(format!("{}.wasm", package.replace('-', "_")));
    fs::read(&file).with_context(|| format!("cannot read {}", file.display()))
}
