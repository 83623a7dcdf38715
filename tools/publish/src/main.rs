//! Pushes the modules to an OCI registry, and records their digests and version as values for the chart.
#![allow(clippy::print_stderr, clippy::print_stdout, reason = "this is a command-line tool")]

mod module;
mod registry;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::json;

use crate::module::Module;
use crate::registry::Registry;

/// Pushes every built module, with the login of `docker login` or `podman login`.
#[derive(Parser)]
struct Arguments {
    /// The host and path under which each policy gets a repository, such as registry.example.com/capi-policies.
    registry: String,
    /// The folder of the modules, to which published.yaml is written.
    #[arg(long, default_value = "dist")]
    dist: PathBuf,
    /// Use HTTP. That is the default for a registry on loopback.
    #[arg(long, conflicts_with = "ca_file")]
    plain_http: bool,
    /// A PEM file with a further certificate authority to trust.
    #[arg(long)]
    ca_file: Option<PathBuf>,
}

fn main() -> ExitCode {
    match publish(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn publish(arguments: &Arguments) -> Result<()> {
    let record = arguments.dist.join("published.yaml");
    // An earlier push's digests must not pass for this one's.
    if record.exists() {
        fs::remove_file(&record)?;
    }
    let read = |file: &PathBuf| fs::read(file).with_context(|| format!("cannot read {}", file.display()));
    // The chart tells an interrupted push by this order.
    let modules = capi_catalog::policies().map(|policy| Module::read(&arguments.dist, policy.name));
    let modules = modules.collect::<Result<Vec<_>>>().context("run `make build` first")?;
    let version = &modules.first().context("there is no policy")?.version;
    for Module { name, version: other, .. } in &modules {
        ensure!(other == version, "{name} has version {other}, but another module has {version}; run `make build`");
    }
    let registry =
        Registry::new(&arguments.registry, arguments.plain_http, arguments.ca_file.as_ref().map(read).transpose()?)?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut values = json!({"registry": registry.prefix, "moduleVersion": version, "digests": {}});
    if registry.is_plain_http {
        values["insecureSources"] = json!([registry.host()]);
    }
    for module in modules {
        let name = module.name;
        let digest = runtime
            .block_on(registry.push(module))
            .with_context(|| format!("{name} was not pushed to {}", registry.prefix))?;
        println!("{}/{name}@{digest}", registry.prefix);
        values["digests"][name] = digest.into();
        fs::write(&record, yaml_serde::to_string(&values)?)?;
    }
    println!("Install with: helm upgrade --install capi-policies charts/capi-policies --values {}", record.display());
    Ok(())
}
