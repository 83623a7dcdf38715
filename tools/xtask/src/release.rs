//! What the workspace manifest says about a release.

use anyhow::{Context, Result};
use capi_engine::Policy;

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
pub(crate) const REPOSITORY: &str = env!("CARGO_PKG_REPOSITORY");
pub(crate) const LICENSE: &str = env!("CARGO_PKG_LICENSE");

/// `[workspace.metadata.release]`.
pub(crate) struct Release {
    pub(crate) registry: String,
    pub(crate) date: String,
}

impl Release {
    pub(crate) fn read() -> Result<Self> {
        let manifest: serde_json::Value =
            toml::from_str(&std::fs::read_to_string(capi_cases::root().join("Cargo.toml"))?)?;
        let field = |name: &str| {
            let value = manifest["workspace"]["metadata"]["release"][name].as_str();
            value.map(str::to_owned).with_context(|| format!("Cargo.toml has no workspace.metadata.release.{name}"))
        };
        Ok(Self { registry: field("registry")?, date: field("date")? })
    }

    /// A policy's OCI repository.
    pub(crate) fn image(&self, policy: &Policy) -> String {
        format!("{}/{}", self.registry, policy.name)
    }
}
