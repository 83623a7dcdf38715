//! What cluster-topology costs: for one Cluster of each published class, and for an update of a class with many Clusters.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use capi_cases::{Case, Cluster, Outcome, read_documents, root};
use capi_e2e::metered::{Measure, Metered};
use capi_e2e::module;
use serde_json::{Value, json};

use crate::{percentile, yaml_files_below};

const POLICY: &str = "cluster-topology";
/// Names a folder of YAML files, at any depth, each with a ClusterClass, its templates and one Cluster.
const CLASSES: &str = "CLASSES";
const RUNS: usize = 3;

pub(crate) fn report() -> Result<()> {
    let module = Metered::load(&module::path(POLICY))?;
    println!("\n| Request to {POLICY} | Answer | Million instructions | ms | MiB |\n|---|---|--:|--:|--:|");
    let example = read_documents(&root().join("examples/before/class-upgrade.yaml"))?;
    row(
        &module,
        "new Cluster of the example class",
        &creation(example.clone()).context("the example has no Cluster")?,
    )?;
    for (count, differ) in [(100, true), (1000, false), (1000, true)] {
        let title =
            format!("update that breaks the class of {count} {} Clusters", if differ { "different" } else { "equal" });
        row(&module, &title, &breaking_update(&example, count, differ)?)?;
    }

    let Some(folder) = std::env::var_os(CLASSES).filter(|folder| !folder.is_empty()) else {
        println!("\nNOT RUN: published classes, because {CLASSES} names no folder");
        return Ok(());
    };
    let mut costs = Vec::new();
    for file in yaml_files_below(Path::new(&folder))? {
        if let Some(case) = creation(read_documents(&file)?) {
            costs.push((measure(&module, &case)?.instructions, case));
        }
    }
    costs.sort_by_key(|(instructions, _)| *instructions);
    let (median, costliest) = costs.get(costs.len() / 2).zip(costs.last()).context("the folder has no Cluster")?;
    row(&module, &format!("new Cluster, the median of {} from {CLASSES}", costs.len()), &median.1)?;
    row(&module, "new Cluster, the costliest of them", &costliest.1)
}

fn measure(module: &Metered, case: &Case) -> Result<Measure> {
    let measure = module.run(case, &case.payload())?;
    ensure!(measure.response.outcome() != Outcome::Error, "{POLICY} could not read the request");
    Ok(measure)
}

fn row(module: &Metered, title: &str, case: &Case) -> Result<()> {
    let Measure { instructions, memory_bytes, response, .. } = measure(module, case)?;
    let mut times = (0..RUNS).map(|_| Ok(measure(module, case)?.milliseconds)).collect::<Result<Vec<_>>>()?;
    println!(
        "| {title} | {} | {:.1} | {:.0} | {:.1} |",
        format!("{:?}", response.outcome()).to_lowercase(),
        instructions as f64 / 1e6,
        percentile(&mut times, 50),
        memory_bytes as f64 / f64::from(1 << 20),
    );
    Ok(())
}

fn take(objects: &mut Vec<Value>, kind: &str) -> Option<Value> {
    objects.iter().position(|object| object["kind"] == kind).map(|position| objects.remove(position))
}

/// The creation of the Cluster among these objects, with the others stored.
fn creation(mut objects: Vec<Value>) -> Option<Case> {
    let cluster = take(&mut objects, "Cluster").filter(|cluster| cluster["spec"]["topology"].is_object())?;
    Some(Case { object: Some(cluster), cluster: Cluster::Objects(objects), ..Case::default() })
}

/// The costliest kind of update: both revisions are rendered, and what the denial rests on is read again.
fn breaking_update(example: &[Value], count: usize, differ: bool) -> Result<Case> {
    let mut objects = example.to_vec();
    let cluster = take(&mut objects, "Cluster").context("the example has no Cluster")?;
    let old = take(&mut objects, "ClusterClass").context("the example has no class")?;
    objects.extend((0..count).map(|index| {
        let mut cluster = cluster.clone();
        cluster["metadata"]["name"] = format!("cluster-{index}").into();
        if differ {
            cluster["spec"]["topology"]["controlPlane"]["metadata"] =
                json!({"labels": {"site": format!("site-{index}")}});
        }
        cluster
    }));
    let mut new = old.clone();
    new["spec"]["patches"][0]["definitions"][0]["jsonPatches"][0]["value"]["name"] = "insecure-port".into();
    Ok(Case { object: Some(new), old_object: Some(old), cluster: Cluster::Objects(objects), ..Case::default() })
}
