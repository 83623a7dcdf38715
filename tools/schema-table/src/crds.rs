//! Finding the CRDs in a folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition as Crd;
use serde::Deserialize;
use walkdir::WalkDir;
use yaml_serde::Value;

/// The CRDs that the table covers. The folder may hold others.
const NAMES: [&str; 11] = [
    "kubeadmconfigs.bootstrap.cluster.x-k8s.io",
    "kubeadmconfigtemplates.bootstrap.cluster.x-k8s.io",
    "kubeadmcontrolplanes.controlplane.cluster.x-k8s.io",
    "kubeadmcontrolplanetemplates.controlplane.cluster.x-k8s.io",
    "clusters.cluster.x-k8s.io",
    "clusterclasses.cluster.x-k8s.io",
    "machines.cluster.x-k8s.io",
    "machinedeployments.cluster.x-k8s.io",
    "machinehealthchecks.cluster.x-k8s.io",
    "machinepools.cluster.x-k8s.io",
    "machinesets.cluster.x-k8s.io",
];

/// Reads the CRDs from the YAML files in and below a folder, in the order of [`NAMES`].
pub(crate) fn read(folder: &Path) -> Result<Vec<Crd>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        let file = entry?.into_path();
        if file.extension().is_some_and(|extension| extension == "yaml" || extension == "yml") {
            let crds = parse(&fs::read_to_string(&file)?).with_context(|| file.display().to_string())?;
            found.extend(crds.into_iter().map(|crd| (crd, file.clone())));
        }
    }
    let pick = |name: &&str| {
        let mut namesakes = found.iter().filter(|(crd, _)| crd.metadata.name.as_deref() == Some(name));
        let Some((crd, file)) = namesakes.next() else { bail!("{} has no CRD {name}", folder.display()) };
        if let Some((_, other_file)) = namesakes.find(|(other, _)| other.spec != crd.spec) {
            bail!("{} and {} define {name} differently; keep one of them", file.display(), other_file.display());
        }
        Ok(crd.clone())
    };
    NAMES.iter().map(pick).collect()
}

fn parse(text: &str) -> Result<Vec<Crd>> {
    if !text.contains("openAPIV3Schema") || !NAMES.iter().any(|name| text.contains(name)) {
        return Ok(Vec::new());
    }
    let mut crds = Vec::new();
    for document in yaml_serde::Deserializer::from_str(text) {
        let document = Value::deserialize(document)?;
        if document["kind"] == "CustomResourceDefinition" {
            crds.push(yaml_serde::from_value(document)?);
        }
    }
    Ok(crds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_crd_is_named() {
        let error = read(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap_err().to_string();
        assert!(error.ends_with("has no CRD kubeadmconfigs.bootstrap.cluster.x-k8s.io"), "{error}");
    }
}
