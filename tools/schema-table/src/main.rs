//! Derives the table in `shared/schema` from Cluster API's CRDs. `make schema` and `make check-schema` run this.

mod crds;
mod table;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Derives the table of fields from Cluster API's CRDs.
#[derive(Parser)]
struct Arguments {
    /// A folder that has the CRDs, at any depth.
    #[arg(long)]
    crds: PathBuf,
    /// The release that they come from, such as v1.13.
    #[arg(long)]
    release: String,
    /// The Rust file to write.
    #[arg(long)]
    output: PathBuf,
    /// Write nothing, and fail if the file is out of date.
    #[arg(long)]
    check: bool,
}

fn main() -> Result<()> {
    let Arguments { crds, release, output, check } = Arguments::parse();
    let source = table::source(&crds::read(&crds)?, &release)?;
    if check {
        let current = fs::read_to_string(&output).with_context(|| format!("cannot read {}", output.display()))?;
        ensure!(current == source, "{} does not match the CRDs; run `make schema`", output.display());
        return Ok(());
    }
    fs::write(&output, source).with_context(|| format!("cannot write {}", output.display()))
}
