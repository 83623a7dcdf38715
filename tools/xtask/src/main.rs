//! Builds the modules and the archives of a release, and generates what derives from the declarations.
#![allow(clippy::print_stdout, reason = "this is a command-line tool")]

mod generate;
mod module;
mod package;
mod release;
mod released_crates;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

/// Development tasks. The Makefile is the usual way to run them.
#[derive(Parser)]
enum Task {
    /// Compile each policy and write it, annotated, to dist/.
    Build,
    /// Compile the benchmark's baselines to target/bench/.
    Baselines,
    /// Rewrite every file that derives from the declarations.
    Generate,
    /// Compile capi-check, and write its archive to dist/package/.
    PackageChecker {
        /// The Rust target, if not that of this machine.
        #[arg(long)]
        target: Option<String>,
    },
    /// Write archives of the built modules and of the chart to dist/package/.
    PackagePolicies {
        /// The file that `make push` wrote, whose modules the chart is to install by default.
        #[arg(long)]
        published: Option<PathBuf>,
    },
    /// Compile the policy crates of a released commit against today's shared crates.
    CheckReleasedCrates {
        /// The commit of the release.
        commit: String,
    },
}

fn main() -> Result<()> {
    let release = release::Release::read()?;
    match Task::parse() {
        Task::Build => module::build_all(&release),
        Task::Baselines => module::build_baselines(),
        Task::Generate => generate::write_all(&release),
        Task::PackageChecker { target } => package::checker(target),
        Task::PackagePolicies { published } => package::policies(published.as_deref()),
        Task::CheckReleasedCrates { commit } => released_crates::check(&commit),
    }
}
