//! What an update of each control plane in a folder costs, beside the SDK's bare parse of the same request.

use std::path::Path;

use anyhow::{Result, ensure};
use capi_cases::{Case, Cluster, read_documents};
use capi_e2e::metered::Metered;
use capi_e2e::module;

use crate::modules::{changed, unchanged};
use crate::{baseline, percentile, yaml_files_below};

const KIND: &str = "KubeadmControlPlane";

pub(crate) fn report(manifests: Option<&Path>) -> Result<()> {
    let Some(folder) = manifests else {
        println!("\nNOT RUN: published control planes, because MANIFESTS names no folder");
        return Ok(());
    };
    let policies = capi_catalog::policies()
        .filter(|policy| policy.kinds().any(|kind| kind.name == KIND) && policy.operations.len() > 1);
    let modules = policies.map(|policy| Metered::load(&module::path(policy.name))).collect::<Result<Vec<_>>>()?;
    let sdk = Metered::load(&baseline("sdk-parse"))?;
    let ratio = |case: Case| {
        let case = Case { cluster: Cluster::Objects(Vec::new()), ..case };
        let cost = |module: &Metered| Ok(module.run(&case, &case.payload())?.instructions);
        let costs = modules.iter().map(cost).collect::<Result<Vec<_>>>()?;
        anyhow::Ok(costs.into_iter().max().unwrap_or_default() as f64 / cost(&sdk)? as f64)
    };

    let mut control_planes = Vec::new();
    for file in yaml_files_below(folder)? {
        match read_documents(&file) {
            Ok(objects) => control_planes.extend(objects.into_iter().filter(|object| object["kind"] == KIND)),
            Err(error) => println!("\nLEFT OUT: {error:#}"),
        }
    }
    ensure!(!control_planes.is_empty(), "{} has no {KIND}", folder.display());
    println!(
        "\n| Costliest module / SDK parse, on {} control planes | Median | Worst |\n|---|--:|--:|",
        control_planes.len()
    );
    for (title, update) in [("changed", changed as fn(_) -> _), ("unchanged", unchanged)] {
        let mut ratios =
            control_planes.iter().map(|object| ratio(update(object.clone()))).collect::<Result<Vec<_>>>()?;
        println!("| {title} | {:.2} | {:.2} |", percentile(&mut ratios, 50), percentile(&mut ratios, 100));
    }
    Ok(())
}
