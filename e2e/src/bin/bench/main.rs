//! The benchmark. `docs/performance.md` sums up what it prints.
#![allow(clippy::print_stdout, reason = "this is a command-line tool")]

mod checker;
mod http;
mod metered;
mod modules;
mod objects;
mod topology;

use std::path::PathBuf;

fn main() -> anyhow::Result<()> {
    let manifests = std::env::args_os().nth(1).map(PathBuf::from);
    // First, because Linux counts this process's size in a child's peak memory.
    checker::report(manifests.as_deref())?;
    modules::report()?;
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
