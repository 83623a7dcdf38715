//! The program, as users run it.

mod agreement;
mod commands;
mod fix;
mod fix_properties;
mod input;
mod kustomize;
mod lists;
mod options;
mod output;
mod pairing;
#[cfg(unix)]
mod progress;
mod properties;
mod render;
mod repository;
mod sets;
mod snippets;
mod threads;
mod topologies;
mod unknown_values;
mod upgrade;
mod variables;
mod walking;
mod whole_set;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// One fault, `file-mode`, at line 9, column 7.
const FAULTY: &str = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: worker
spec:
  format: ignition
  files:
    - path: /etc/motd
      permissions: \"644\"
";

/// A folder outside the checkout, in which the program runs.
struct Folder(TempDir);

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

#[cfg(test)]
impl Folder {
    fn with<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, content) in files {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, content).unwrap();
        }
        Self(folder)
    }

    fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &[&str], input: &str) -> Run {
        self.start(arguments, input, OsStr::new(""))
    }

    /// `path` is where it may look for other programs.
    fn start(&self, arguments: &[&str], input: &str, path: &OsStr) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_capi-check"));
        command.args(arguments).env_clear().env("PATH", path).current_dir(self.0.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    fn json(&self, arguments: &[&str]) -> Value {
        let run = self.run(&[&["--format=json"], arguments].concat());
        serde_json::from_str(&run.stdout).expect(&run.stderr)
    }

    /// Each notice as `reason file`.
    fn notices(&self, arguments: &[&str]) -> Vec<String> {
        let brief = |notice: &Value| format!("{} {}", notice["reason"], notice["file"]).replace('"', "");
        self.json(arguments)["notices"].as_array().unwrap().iter().map(brief).collect()
    }

    /// Each finding as `severity rule file:line`.
    fn findings(&self, arguments: &[&str]) -> Vec<String> {
        let result = self.json(arguments);
        assert_eq!(result["errors"], Value::Array(Vec::new()));
        let brief = |finding: &Value| {
            format!("{} {} {}:{}", finding["severity"], finding["rule"], finding["file"], finding["line"])
        };
        result["findings"].as_array().unwrap().iter().map(|finding| brief(finding).replace('"', "")).collect()
    }
}
