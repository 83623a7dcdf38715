//! Runs the built modules on the example manifests.
#![allow(clippy::print_stdout, reason = "this is a command-line tool")]

use std::path::Path;

use anyhow::Result;
use capi_cases::{Host, Outcome};
use capi_e2e::module::Modules;
use capi_e2e::{examples, kwctl};

/// Where the files for the `kwctl run` lines are left.
const FOLDER: &str = "target/demo";

fn main() -> Result<()> {
    let modules = Modules::load()?;
    std::fs::create_dir_all(capi_cases::root().join(FOLDER))?;
    for example in examples::all()? {
        println!("\n== examples/manifests/{}.yaml: {}", example.name, example.title);
        for (index, case) in example.cases.iter().enumerate() {
            let response = modules.answer(case)?;
            let outcome = match response.outcome() {
                Outcome::Allow => continue,
                Outcome::Warn => "warns about",
                Outcome::Fix => "repairs",
                _ => "denies",
            };
            println!(
                "\n{} {outcome} the {} of {}",
                case.policy,
                case.request()["operation"].as_str().unwrap_or_default(),
                case.name
            );
            response.message.iter().flat_map(|message| message.lines()).for_each(|line| println!("  denial:  {line}"));
            response.warnings.iter().for_each(|line| println!("  warning: {line}"));
            if let (Some(object), Some(repaired)) = (&case.object, &response.mutated_object) {
                println!("  patch:   {}", json_patch::diff(object, repaired));
            }
            let stem = Path::new(FOLDER).join(format!("{}-{index}", example.name));
            println!("  $ kwctl {}", kwctl::arguments(case, &stem)?.join(" "));
        }
    }
    Ok(())
}
