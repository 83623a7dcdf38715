//! Derives kubeadm-config's tables of flags, gates and plugins. `make flag-tables` and `make check-flags` run this.

mod changes;
mod help;
mod programs;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use changes::Changes;
use programs::Programs;
use tables::{Release, Tables};

/// Brings the tables of flags, gates and plugins up to date.
#[derive(Parser)]
struct Arguments {
    /// The Rust file with the tables. A release that it has from programs is kept, unless its folder is given.
    #[arg(long)]
    tables: PathBuf,
    /// Write nothing, and fail if the file is out of date.
    #[arg(long)]
    check: bool,
    /// Folders that each have the kubelet, API server, controller manager and scheduler of one release.
    folders: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let Arguments { tables: file, check, folders } = Arguments::parse();
    let current = fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let programs = folders.into_iter().map(|folder| Programs::open(folder).map(|found| (found.minor, found)));
    let changes = Changes::parse(include_str!("../changes.txt"))?;
    let source = update(&Tables::parse(&current)?, &programs.collect::<Result<_>>()?, &changes)?.source();
    if check {
        let (old, new): (BTreeSet<_>, BTreeSet<_>) = (current.lines().collect(), source.lines().collect());
        let rows = old.symmetric_difference(&new).copied().collect::<Vec<_>>().join("\n");
        ensure!(current == source, "{} is out of date in these rows; run `make flag-tables`\n{rows}", file.display());
        return Ok(());
    }
    fs::write(&file, source).with_context(|| format!("cannot write {}", file.display()))
}

/// Takes each release from its programs, or as programs gave it before, or from the release before it and its changes.
fn update(old: &Tables, programs: &BTreeMap<u8, Programs>, changes: &Changes) -> Result<Tables> {
    let minors: BTreeSet<u8> = old.releases.keys().chain(programs.keys()).copied().chain(changes.minors()).collect();
    let (mut new, mut previous) = (Tables::default(), Release::default());
    for &minor in &minors {
        ensure!(new.releases.is_empty() || minors.contains(&(minor - 1)), "nothing is known of 1.{}", minor - 1);
        let known = old.releases.get(&minor).filter(|release| release.is_from_programs);
        let release = match (programs.get(&minor), known) {
            (Some(programs), _) => {
                let mut candidates = changes.apply(minor, &previous);
                let last_measured = new.releases.values().rfind(|release| release.is_from_programs);
                last_measured.into_iter().chain(known).for_each(|release| candidates.add_missing(release));
                programs.read(&candidates).with_context(|| format!("cannot read the programs of 1.{minor}"))?
            }
            (None, Some(known)) => known.clone(),
            (None, None) => changes.apply(minor, &previous),
        };
        new.releases.insert(minor, release.clone());
        previous = release;
    }
    Ok(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_without_programs_is_the_one_before_with_its_changes() {
        let changes = Changes::parse("1.30 gates +A +B\n1.31 gates -A +B:LockedOn\n1.31 kubelet +v:Int32").unwrap();
        let source = update(&Tables::default(), &BTreeMap::new(), &changes).unwrap().source();
        for row in
            [r#"("A", 30, 30, Free)"#, r#"("B", 30, 30, Free)"#, r#"("B", 31, NOW, LockedOn)"#, "(31, Documentation)"]
        {
            assert!(source.contains(row), "{row} is not in {source}");
        }
        assert_eq!(Tables::parse(&source).unwrap().source(), source);
    }

    #[test]
    fn a_gap_between_releases_is_refused() {
        let changes = Changes::parse("1.30 gates +A\n1.32 gates +B").unwrap();
        let error = update(&Tables::default(), &BTreeMap::new(), &changes).err().unwrap();
        assert_eq!(error.to_string(), "nothing is known of 1.31");
    }
}
