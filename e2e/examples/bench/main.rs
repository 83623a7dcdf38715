//! The benchmark. `docs/performance.md` sums up what it prints.
#![allow(clippy::print_stdout, reason = "this is a command-line tool")]

mod checker;
mod http;
mod modules;
mod objects;
mod published;
mod topology;

use std::path::{Path, PathBuf};

fn main() -> anyhow::Result<()> {
    let manifests = std::env::args_os().nth(1).map(PathBuf::from);
    // First, because Linux counts this process's size in a child's peak memory.
    checker::report(manifests.as_deref())?;
    modules::report()?;
    published::report(manifests.as_deref())?;
    topology::report()?;
    http::report()
}

/// Where `xtask baselines` puts a baseline.
fn baseline(name: &str) -> PathBuf {
    capi_cases::root().join(format!("target/bench/{name}.wasm"))
}

/// The value below which this many in a hundred lie.
fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * percent / 100]
}

fn yaml_files_below(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = capi_cases::yaml_files(folder)?;
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            files.extend(yaml_files_below(&entry.path())?);
        }
    }
    Ok(files)
}
