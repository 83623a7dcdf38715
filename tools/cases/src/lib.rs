//! Test cases as data: loading them, and checking an answer. `docs/development.md` has the format.

mod case;
mod cluster;
mod expect;
mod host;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use capi_yaml::{Documents, Limits};
pub use case::{Case, Expect, Outcome, all_cases};
pub use cluster::{Cluster, Exchange, GetResource, HostCall, ListResources};
pub use expect::{assert_all_pass, faults};
pub use host::{Host, Native, Response};
use serde_json::Value;

/// The root of the repository.
pub fn root() -> &'static Path {
    let crate_folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    crate_folder.ancestors().nth(2).unwrap_or(crate_folder)
}

/// The `.yaml` files in a folder, sorted.
pub fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "yaml"));
    files.sort();
    Ok(files)
}

/// The documents of a YAML file.
pub fn read_documents(file: &Path) -> Result<Vec<Value>> {
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    parse_documents(&text).with_context(|| file.display().to_string())
}

/// The documents of a YAML text, without the empty ones.
pub fn parse_documents(text: &str) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for document in Documents::new(text, Limits { depth: 100, alias_bytes: 64 << 20 }) {
        let node =
            document.map_err(|error| anyhow!("line {}: {}", capi_yaml::line_of(text, error.offset), error.problem))?;
        values.extend(Some(serde_json::to_value(&*node)?).filter(|value| !value.is_null()));
    }
    Ok(values)
}
