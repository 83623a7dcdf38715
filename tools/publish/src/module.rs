//! A built module, and what its metadata says.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub(crate) struct Module {
    /// The policy's name.
    pub(crate) name: &'static str,
    pub(crate) version: String,
    pub(crate) annotations: BTreeMap<String, String>,
    pub(crate) bytes: Vec<u8>,
}

impl Module {
    pub(crate) fn read(folder: &Path, name: &'static str) -> Result<Self> {
        let file = folder.join(format!("{name}.wasm"));
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let mut metadata =
            capi_catalog::module_metadata(&bytes).with_context(|| format!("{} is not annotated", file.display()))?;
        let annotations: BTreeMap<String, String> = serde_json::from_value(metadata["annotations"].take())?;
        let version = annotations.get("io.kubewarden.policy.version").cloned();
        let version = version.with_context(|| format!("{} has no version", file.display()))?;
        Ok(Self { name, version, annotations, bytes })
    }
}
