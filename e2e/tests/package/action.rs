//! The step in action.yml, run as GitHub's runner would run it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use capi_cases::{read_documents, root};
use capi_e2e::program::{self, Ran, run};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{archives, copy_of};

const EXAMPLE: &str = "manifests/upgrade-to-1.33.yaml";

fn run_action(workspace: &Path, mut inputs: Value) -> Result<Ran> {
    let action = read_documents(&root().join("action.yml"))?.remove(0);
    let (step, temporary) = (&action["runs"]["steps"][0], TempDir::new()?);
    let code = step["run"].as_str().context("no code")?;
    assert!(!code.contains("${{") && action["runs"]["steps"][1].is_null(), "an input must never become shell code");

    inputs["download"] = json!(archives());
    let mut bash = program::isolated("bash", temporary.path());
    for (variable, expression) in step["env"].as_object().context("no variables")? {
        let name = expression.as_str().and_then(|text| text.strip_prefix("${{ inputs.")?.strip_suffix(" }}"));
        let name = name.context("a variable must be one input")?;
        bash.env(variable, inputs[name].as_str().or(action["inputs"][name]["default"].as_str()).context("no input")?);
    }
    bash.env("GITHUB_ACTION_PATH", root()).env("RUNNER_TEMP", temporary.path());
    bash.env("GITHUB_PATH", temporary.path().join("path")).current_dir(workspace);
    let ran = run(bash.args(["-e", "-c", code]), "")?;

    let added = fs::read_to_string(temporary.path().join("path")).context(ran.stderr.clone())?;
    assert!(Path::new(added.trim_end()).join("capi-check").is_file(), "later steps must find the program");
    Ok(ran)
}

#[test]
#[ignore = "needs make package"]
fn a_fault_fails_the_step_and_is_annotated() -> Result<()> {
    let workspace = copy_of(&root().join("examples/manifests"))?;
    let ran = run_action(workspace.path(), json!({}))?;
    let is_annotation = |line: &str| line.starts_with("::error ") && line.contains("upgrade-to-1.33.yaml");
    assert!(!ran.succeeded && ran.stdout.lines().any(is_annotation), "{ran:?}");
    Ok(())
}

#[test]
#[ignore = "needs make package"]
fn each_input_reaches_the_checker() -> Result<()> {
    let copy = copy_of(&root().join("examples"))?;
    let workspace = copy.path();
    run_action(workspace, json!({"paths": EXAMPLE, "old": EXAMPLE}))?.ok()?;

    fs::write(workspace.join("my values.yaml"), "trial: true")?;
    let mut inputs = json!({"paths": EXAMPLE, "settings": "my values.yaml", "format": "sarif", "output": "a b.sarif"});
    assert_eq!(run_action(workspace, inputs.clone())?.ok()?, "");
    assert!(fs::read_to_string(workspace.join("a b.sarif"))?.contains("removed-flag"));

    inputs["args"] = "--preview\n--deny-warnings\n".into();
    assert_eq!(run_action(workspace, inputs)?.failed()?, "");
    Ok(())
}

#[test]
#[ignore = "needs make package"]
fn a_path_stays_text_whatever_is_in_it() -> Result<()> {
    let copy = copy_of(&root().join("examples"))?;
    let workspace = copy.path();
    let names = ["a b; touch ran", "$(touch ran)`touch ran`", "*", "--version", "it's \"so\""];
    for name in names {
        fs::copy(workspace.join(EXAMPLE), workspace.join(name))?;
    }
    let ran = run_action(workspace, json!({"paths": names.join("\r\n\n"), "format": "json"}))?;
    let report: Value = serde_json::from_str(&ran.stdout).context(ran.stderr)?;
    assert_eq!((&report["summary"]["files"], &report["errors"]), (&json!(names.len()), &json!([])));
    assert!(!workspace.join("ran").exists());
    Ok(())
}
