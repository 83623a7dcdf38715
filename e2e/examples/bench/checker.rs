//! Time and memory of `capi-check`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::Value;
use wait4::Wait4;

use crate::{objects, percentile};

const RUNS: usize = 3;
const LIST_BYTES: usize = 500_000_000;
const CLUSTERS_OF_A_CLASS: usize = 1000;
/// Stands for each cluster's name, and occurs nowhere else in the objects.
const PLACEHOLDER: &str = "THE-CLUSTER";

pub(crate) fn report(manifests: Option<&Path>) -> Result<()> {
    println!("| capi-check on | s | MB |\n|---|--:|--:|");
    for count in [10_000, 100_000] {
        let folder = tempfile::TempDir::new()?;
        let bytes = write_fleet(folder.path(), count)?;
        measure(&format!("{count} objects ({} MB)", bytes / 1_000_000), folder.path())?;
    }
    let list = tempfile::NamedTempFile::new()?;
    let count = write_list(list.path())?;
    measure(&format!("one List of {count} stored objects ({} MB)", LIST_BYTES / 1_000_000), list.path())?;
    drop(list);
    let (with_class, written_out) = (tempfile::TempDir::new()?, tempfile::TempDir::new()?);
    write_class_fleet(with_class.path(), written_out.path())?;
    let rendered = measure(&format!("{CLUSTERS_OF_A_CLASS} Clusters of one class"), with_class.path())?;
    let plain = measure("the same clusters, written out", written_out.path())?;
    if let Some(folder) = manifests {
        measure("the folder given", folder)?;
    }
    println!("\nWith the class it takes {:.2} times as long as written out.", rendered / plain);
    Ok(())
}

/// A class and its Clusters in one folder, and in the other what Cluster API makes of those, as plain clusters.
fn write_class_fleet(with_class: &Path, written_out: &Path) -> Result<()> {
    let (class, cluster) = (objects::class(), objects::class_cluster(PLACEHOLDER));
    fs::write(with_class.join("class.yaml"), yaml(&class)?)?;
    let sample = tempfile::NamedTempFile::new()?;
    fs::write(&sample, yaml(&[&class[..], std::slice::from_ref(&cluster)].concat())?)?;
    let output = Command::new(program()).arg("render").arg(sample.path()).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let plain = objects::written_out(&cluster, capi_cases::parse_documents(&String::from_utf8(output.stdout)?)?);

    for (folder, objects) in [(with_class, vec![cluster]), (written_out, plain)] {
        let text = yaml(&objects)?;
        for number in 0..CLUSTERS_OF_A_CLASS {
            fs::write(folder.join(format!("c{number}.yaml")), text.replace(PLACEHOLDER, &format!("c{number}")))?;
        }
        require_healthy(folder)?;
    }
    Ok(())
}

/// A finding costs time and memory, so a new rule that fires on every cluster would change what is measured.
fn require_healthy(input: &Path) -> Result<()> {
    let check = Command::new(program()).arg(input).arg("--deny-warnings").output()?;
    ensure!(check.status.success(), "the fleet is not healthy: {}", String::from_utf8_lossy(&check.stdout));
    Ok(())
}

fn yaml(objects: &[Value]) -> Result<String> {
    Ok(objects.iter().map(yaml_serde::to_string).collect::<Result<Vec<_>, _>>()?.join("---\n"))
}

fn program() -> PathBuf {
    let target = capi_cases::root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()));
    target.join("release/capi-check")
}

/// One file for each cluster. One cluster in ten has a fault. Gives the number of bytes.
fn write_fleet(folder: &Path, count: usize) -> Result<usize> {
    let objects = objects::cluster(PLACEHOLDER);
    let text = yaml(&objects)?;
    let (clusters, mut bytes) = (count / objects.len(), 0);
    for number in 0..clusters {
        let text = text.replace(PLACEHOLDER, &format!("c{number}"));
        let text = if number % 10 == 0 { text.replacen("0755", "755", 1) } else { text };
        bytes += text.len();
        fs::write(folder.join(format!("c{number}.yaml")), text)?;
    }
    require_healthy(&folder.join("c1.yaml"))?;
    Ok(bytes)
}

/// A fleet as `kubectl get -o yaml --show-managed-fields` writes it. Gives the number of objects.
fn write_list(path: &Path) -> Result<usize> {
    let objects = Vec::from_iter(objects::cluster(PLACEHOLDER).into_iter().map(objects::stored));
    let items = yaml_serde::to_string(&objects)?;
    let (mut file, mut bytes, mut clusters) = (fs::File::create(path)?, 0, 0);
    file.write_all(b"apiVersion: v1\nitems:\n")?;
    while bytes < LIST_BYTES {
        let items = items.replace(PLACEHOLDER, &format!("c{clusters}"));
        let items = if clusters % 10 == 0 { items.replace("0755", "755") } else { items };
        file.write_all(items.as_bytes())?;
        (bytes, clusters) = (bytes + items.len(), clusters + 1);
    }
    file.write_all(b"kind: List\nmetadata:\n  resourceVersion: \"\"\n")?;
    Ok(clusters * objects.len())
}

/// Prints a row, and gives its seconds.
fn measure(title: &str, input: &Path) -> Result<f64> {
    let (mut times, mut peak) = (Vec::new(), 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        let usage = Command::new(program()).arg(input).stdout(Stdio::null()).spawn()?.wait4()?;
        // Published manifests may have a broken document, for which it exits with 2 once it has checked the rest.
        ensure!(matches!(usage.status.code(), Some(0..=2)), "capi-check crashed");
        ensure!(input.is_dir() || usage.status.code() != Some(2), "capi-check could not read {title}");
        times.push(start.elapsed().as_secs_f64());
        peak = peak.max(usage.rusage.maxrss);
    }
    let seconds = percentile(&mut times, 50);
    println!("| {title} | {seconds:.2} | {} |", peak / 1_000_000);
    Ok(seconds)
}
