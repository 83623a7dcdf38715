//! Cases under real `kwctl run`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use capi_cases::{Case, Host, HostCall, Native, Response};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::pki::Pki;
use crate::program::{self, run};

/// Writes the files that `kwctl run` needs for a case, and gives its arguments. Paths are from the repository's root.
///
/// The look-ups to replay are those that the policy makes natively, so a module that makes others fails.
pub fn arguments(case: &Case, stem: &Path) -> Result<Vec<String>> {
    let write = |suffix: &str, content: String| {
        let file = format!("{}.{suffix}", stem.display());
        fs::write(capi_cases::root().join(&file), content).map(|()| file)
    };
    let mut arguments = vec!["run".into(), "-r".into(), write("request.json", format!("{:#}\n", case.request()))?];
    if let Some(settings) = &case.settings {
        arguments.extend(["-s".into(), write("settings.json", settings.to_string())?]);
    }
    let mut recording = Vec::new();
    for (call, answer) in Native::record_all(case)?.1 {
        let response = match answer {
            Ok(object) => json!({"type": "Success", "payload": object.to_string()}),
            Err(message) => json!({"type": "Error", "message": message}),
        };
        let request = match call {
            HostCall::Get(query) => format!("!KubernetesGetResource\n{}", yaml_serde::to_string(&query)?),
            HostCall::List(query) => format!("!KubernetesListResourceAll\n{}", yaml_serde::to_string(&query)?),
        };
        recording.push(json!({"type": "Exchange", "request": request, "response": response}));
    }
    if !recording.is_empty() {
        let file = write("lookups.yaml", yaml_serde::to_string(&recording)?)?;
        arguments.extend(["--allow-context-aware".into(), "--replay-host-capabilities-interactions".into(), file]);
    }
    arguments.push(format!("dist/{}.wasm", case.policy));
    Ok(arguments)
}

/// kwctl, with a home of its own.
pub struct Kwctl {
    home: TempDir,
    pki: Pki,
}

impl Kwctl {
    /// Fails unless kwctl is on `PATH`.
    pub fn new() -> Result<Self> {
        program::require(&["kwctl"])?;
        let home = TempDir::new()?;
        Ok(Self { pki: Pki::create(home.path())?, home })
    }

    /// A folder for files.
    pub fn folder(&self) -> &Path {
        self.home.path()
    }

    /// The command with these arguments. `run` stays offline.
    pub fn command<S: AsRef<str>>(&self, arguments: &[S]) -> Command {
        let mut command = program::isolated("kwctl", self.folder());
        command.current_dir(capi_cases::root()).arg("--no-color").args(arguments.iter().map(AsRef::as_ref));
        if arguments.first().is_some_and(|first| first.as_ref() == "run") {
            command.arg("--sigstore-trust-config").arg(&self.pki.sigstore_trust);
        }
        command
    }
}

impl Host for Kwctl {
    fn answer(&self, case: &Case) -> Result<Response> {
        let ran = run(&mut self.command(&arguments(case, &self.folder().join("case"))?), "")?;
        if !ran.succeeded && ran.stderr.contains("settings are not valid") {
            return Ok(Response::invalid_settings(ran.stderr));
        }
        from_admission_response(case, &serde_json::from_str(&ran.ok()?)?)
    }
}

fn from_admission_response(case: &Case, answer: &Value) -> Result<Response> {
    let mut mutated_object = None;
    if let Some(patch) = answer["patch"].as_str() {
        let patch: json_patch::Patch = serde_json::from_slice(&BASE64_STANDARD.decode(patch)?)?;
        json_patch::patch(mutated_object.insert(case.object.clone().context("a patch without an object")?), &patch)?;
    }
    Ok(serde_json::from_value(json!({
        "accepted": answer["allowed"],
        "message": answer["status"]["message"],
        "code": answer["status"]["code"],
        "warnings": answer["warnings"].as_array().cloned().unwrap_or_default(),
        "mutated_object": mutated_object,
    }))?)
}
