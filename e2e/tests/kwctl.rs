//! The modules and their metadata under real kwctl. `make test-kwctl` runs these.

use anyhow::Result;
use capi_cases::{all_cases, assert_all_pass};
use capi_e2e::kwctl::Kwctl;
use capi_e2e::module;
use capi_e2e::program::run;

#[test]
#[ignore = "needs kwctl"]
fn every_case_passes() -> Result<()> {
    let cases = all_cases()?;
    println!("running {} cases through kwctl", cases.len());
    assert_all_pass(&cases, &Kwctl::new()?)
}

#[test]
#[ignore = "needs kwctl"]
fn kwctl_reads_each_module_and_accepts_its_metadata_file() -> Result<()> {
    let kwctl = Kwctl::new()?;
    let annotated = kwctl.folder().join("annotated.wasm");
    for policy in capi_catalog::policies() {
        let (name, module) = (policy.name, module::path(policy.name).display().to_string());
        let inspected = run(&mut kwctl.command(&["inspect", "--output", "yaml", &module]), "")?.ok()?;
        assert!(inspected.contains(&format!("io.kubewarden.policy.title: {name}")), "{inspected}");
        assert!(inspected.contains(&format!("mutating: {}", policy.is_mutating())), "{inspected}");

        let metadata = format!("policies/{name}/metadata.yml");
        run(kwctl.command(&["annotate", "--metadata-path", &metadata, &module, "--output-path"]).arg(&annotated), "")?
            .ok()?;
        assert!(capi_catalog::module_metadata(&std::fs::read(&annotated)?).is_some());
    }
    Ok(())
}
