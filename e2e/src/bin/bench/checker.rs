//! Time and memory of `capi-check`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::{objects, percentile};

const RUNS: usize = 3;

pub(crate) fn report(manifests: Option<&Path>) -> Result<()> {
    println!("| capi-check on | s | MB |\n|---|--:|--:|");
    for count in [10_000, 100_000] {
        let folder = tempfile::TempDir::new()?;
        let bytes = write_fleet(folder.path(), count)?;
        measure(&format!("{count} objects ({} MB)", bytes / 1_000_000), folder.path())?;
    }
    manifests.map_or(Ok(()), |folder| measure("the folder given", folder))
}

/// One file for each cluster. One cluster in ten has a fault.
fn write_fleet(folder: &Path, count: usize) -> Result<usize> {
    let objects = objects::cluster("NAME");
    let text = objects.iter().map(yaml_serde::to_string).collect::<Result<Vec<_>, _>>()?.join("---\n");
    let clusters = count / objects.len();
    for number in 0..clusters {
        let text = text.replace("NAME", &format!("c{number}"));
        fs::write(
            folder.join(format!("c{number}.yaml")),
            if number % 10 == 0 { text.replacen("0755", "755", 1) } else { text },
        )?;
    }
    Ok(text.len() * clusters)
}

fn measure(title: &str, folder: &Path) -> Result<()> {
    let target = capi_cases::root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()));
    let (mut times, mut peak) = (Vec::new(), 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        let usage =
            Command::new(target.join("release/capi-check")).arg(folder).stdout(Stdio::null()).spawn()?.wait4()?;
        // Published manifests may have a broken document, for which it exits with 2 once it has checked the rest.
        ensure!(matches!(usage.status.code(), Some(0..=2)), "capi-check crashed");
        times.push(start.elapsed().as_secs_f64());
        peak = peak.max(usage.rusage.maxrss);
    }
    println!("| {title} | {:.2} | {} |", percentile(&mut times, 50), peak / 1_000_000);
    Ok(())
}
