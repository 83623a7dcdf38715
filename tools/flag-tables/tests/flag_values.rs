//! kubeadm-config's reading of values against real programs. Each run has `--help`, so nothing starts.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use capi_cases::{Case, Host, Native};
use serde_json::json;

/// One of the scheduler's flags for each type of value, and values on both sides of what Go parses.
const SAMPLES: &[(&str, &[&str])] = &[
    ("profiling", &["True", "0", "t", "", "yes", "tRUE", " true"]),
    ("kube-api-burst", &["+7", "0x10", "010", "1_000", "2147483647", "2147483648", "09", "1e3", "1.0", "5k", ""]),
    ("http2-max-streams-per-connection", &["2147483648", "-1", "1 "]),
    ("kube-api-qps", &["7", ".5", "1e2", "1,5", "5x", ""]),
    ("log-flush-frequency", &["0", "1h30m", "1.5s", "1.s", "-3ms", "2µs", "5", "1d", "1m 30s", "1M", ""]),
    ("bind-address", &["::", "192.0.2.1", " 192.0.2.1", "localhost", "192.0.2.1:80", "192.0.2.0/24", "[::1]"]),
];

fn scheduler(folder: &Path, arguments: &[&str]) -> Result<(bool, String)> {
    let ran = Command::new(folder.join("kube-scheduler")).args(arguments).env_clear().output()?;
    Ok((ran.status.success(), String::from_utf8(ran.stdout)?))
}

/// `make check-flags` runs this.
#[test]
#[ignore = "needs KUBE_BIN_DIRS"]
fn the_policy_refuses_the_values_that_the_scheduler_cannot_parse() -> Result<()> {
    let folders = env::var("KUBE_BIN_DIRS").context("KUBE_BIN_DIRS must list a folder of programs for each release")?;
    ensure!(!folders.trim().is_empty(), "KUBE_BIN_DIRS is empty");
    for folder in folders.split_whitespace().map(Path::new) {
        let banner = scheduler(folder, &["--version"])?.1;
        let version = banner.split_whitespace().last().context("no version")?;
        let samples: Vec<_> =
            SAMPLES.iter().flat_map(|(name, values)| values.iter().map(move |value| (name, value))).collect();
        for (name, value) in &samples {
            let is_parsed = scheduler(folder, &["--help", &format!("--{name}={value}")])?.0;
            let config =
                json!({"clusterConfiguration": {"scheduler": {"extraArgs": [{"name": name, "value": value}]}}});
            let object = json!({
                "apiVersion": "controlplane.cluster.x-k8s.io/v1beta2",
                "kind": "KubeadmControlPlane",
                "metadata": {"name": "test"},
                "spec": {"version": version, "kubeadmConfigSpec": config},
            });
            let answer =
                Native.answer(&Case { policy: "kubeadm-config".into(), object: Some(object), ..Case::default() })?;
            let is_found = answer.warnings.iter().any(|warning| warning.starts_with("flag-value:"));
            assert_eq!(is_found, !is_parsed, "{version} --{name}={value:?}: {answer:?}");
        }
        println!("kube-scheduler {version} and the policy agree on {} values", samples.len());
    }
    Ok(())
}
