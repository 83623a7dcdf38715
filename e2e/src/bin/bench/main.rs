//! The benchmark. It prints Markdown, of which `docs/performance.md` has a copy.
#![allow(clippy::print_stdout, reason = "this is a command-line tool")]

mod checker;
mod http;
mod metered;
mod modules;
mod objects;

use std::path::PathBuf;

fn main() -> anyhow::Result<()> {
    let manifests = std::env::args_os().nth(1).map(PathBuf::from);
    modules::report()?;
    http::report()?;
    checker::report(manifests.as_deref())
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
