//! Builds the modules, and generates what derives from the declarations.
#![allow(clippy::print_stdout, reason = "this is a command-line tool")]

mod generate;
mod module;
mod release;
mod released_crates;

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
        Task::CheckReleasedCrates { commit } => released_crates::check(&commit),
    }
}
