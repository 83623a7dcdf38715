//! kubeadm-config against real kubeadm, which only validates a file or prints its help: nothing starts.
//!
//! `make test-kubeadm` runs these.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use capi_cases::{Case, Host, Native};
use capi_e2e::program::{self, Ran, run};
use capi_model::kubeadm::Stage;
use kubeadm_config::facts::known_phases;
use serde_json::{Value, json};
use tempfile::TempDir;

const TOKEN: &str = "abcdef.0123456789abcdef";
/// What a slip of the finger puts into a value, or over one of its characters.
const SLIPS: &[&str] = &["", "a", "0", "00", "A", ".", "-", "_", ":", "/", "[", "]", "*", ",", " ", "https://"];
const SLIPS_PER_FIELD: usize = 16;

/// A field below `kubeadmConfigSpec`, how it holds a text, and texts that kubeadm accepts there.
struct Field(&'static str, fn(&str) -> Value, &'static [&'static str]);

fn fields() -> Vec<Field> {
    let text: fn(&str) -> Value = |text| json!(text);
    let item: fn(&str) -> Value = |text| json!([text]);
    let etcd: fn(&str) -> Value = |url| json!({"endpoints": [url], "caFile": "/a", "certFile": "/b", "keyFile": "/c"});
    let group: fn(&str) -> Value = |group| json!([{"token": TOKEN, "groups": [group]}]);
    let usage: fn(&str) -> Value = |usage| json!([{"token": TOKEN, "usages": ["authentication", usage]}]);
    vec![
        Field("clusterConfiguration.controlPlaneEndpoint", text, &["a.b:443", "[fd00::1]:6443", "10.0.0.1", "fd00::1"]),
        Field(
            "clusterConfiguration.apiServer.certSANs",
            item,
            &["Api.example", "*.a.b", "010.0.0.1", "::ffff:1.2.3.4"],
        ),
        Field("clusterConfiguration.etcd.local.serverCertSANs", item, &["etcd.example"]),
        Field("clusterConfiguration.etcd.local.dataDir", text, &["/a"]),
        Field("clusterConfiguration.etcd.external", etcd, &["https://a:2379", "HTTPS://[fd00::1]"]),
        Field("clusterConfiguration.certificatesDir", text, &["/a"]),
        Field("clusterConfiguration.imageRepository", text, &["Mirror.example:5000/k8s", "a/b_c", "[::1]:5000"]),
        Field("clusterConfiguration.dns.imageRepository", text, &["a.io/b--c.d"]),
        Field("initConfiguration.nodeRegistration.name", text, &["Node-1"]),
        Field("initConfiguration.localAPIEndpoint.advertiseAddress", text, &["192.0.2.1", "2001:db8::1"]),
        Field("initConfiguration.bootstrapTokens", group, &["system:bootstrappers:a-b"]),
        Field("initConfiguration.bootstrapTokens", usage, &["signing"]),
        Field("joinConfiguration.nodeRegistration.name", text, &["node.example"]),
        Field("joinConfiguration.controlPlane.localAPIEndpoint.advertiseAddress", text, &["192.0.2.1"]),
        Field("joinConfiguration.caCertPath", text, &["/a.crt"]),
        Field("joinConfiguration.discovery.bootstrapToken.token", text, &[TOKEN]),
        Field("joinConfiguration.discovery.bootstrapToken.apiServerEndpoint", text, &["a:6443", "[fd00::1]:443"]),
        Field("joinConfiguration.discovery.tlsBootstrapToken", text, &[TOKEN]),
    ]
}

/// An ASCII text with one slip in it, most often at an end.
fn with_slip(text: &str, random: &mut fastrand::Rng) -> String {
    let at = [0, text.len(), random.usize(..text.len())][random.usize(..3)];
    let rest = text.len().min(at + random.usize(..2));
    [&text[..at], SLIPS[random.usize(..SLIPS.len())], &text[rest..]].concat()
}

fn kubeadm(home: &Path, args: &[&str]) -> Result<Ran> {
    run(program::isolated("kubeadm", home).current_dir(home).args(args), "")
}

/// kubeadm's verdict on the file that Cluster API would make of a config.
fn validate(home: &Path, version: &str, config: &Value) -> Result<Ran> {
    // With these given, kubeadm asks neither the network nor the host for a default.
    let node = json!({"name": "node", "criSocket": "unix:///none"});
    let discovery = json!({"token": TOKEN, "apiServerEndpoint": "192.0.2.1:6443", "unsafeSkipCAVerification": true});
    let mut blocks = json!({
        "clusterConfiguration": {"kind": "ClusterConfiguration", "kubernetesVersion": version},
        "initConfiguration": {
            "kind": "InitConfiguration",
            "nodeRegistration": node,
            "localAPIEndpoint": {"advertiseAddress": "192.0.2.1"},
        },
        "joinConfiguration": {
            "kind": "JoinConfiguration",
            "nodeRegistration": node,
            "discovery": {"bootstrapToken": discovery},
        },
    });
    json_patch::merge(&mut blocks, config);
    let is_join = config.get("joinConfiguration").is_some();
    let mut file = String::new();
    for (name, block) in blocks.as_object_mut().context("no blocks")? {
        if (name == "joinConfiguration") == is_join {
            block["apiVersion"] = json!("kubeadm.k8s.io/v1beta4");
            file += &format!("---\n{block}\n");
        }
    }
    fs::write(home.join("kubeadm.yaml"), file)?;
    kubeadm(home, &["config", "validate", "--config", "kubeadm.yaml"])
}

#[test]
#[ignore = "needs kubeadm"]
fn no_value_is_denied_that_kubeadm_accepts() -> Result<()> {
    program::require(&["kubeadm"])?;
    let (home, mut random) = (TempDir::new()?, fastrand::Rng::with_seed(7));
    let version = kubeadm(home.path(), &["version", "--output", "short"])?.ok()?.trim().to_owned();
    let (mut accepted, mut refused, mut denied) = (0, 0, 0);
    for Field(path, hold, valid) in fields() {
        let slips = valid.iter().cycle().take(SLIPS_PER_FIELD).map(|text| with_slip(text, &mut random));
        let texts: BTreeSet<_> = slips.chain(valid.iter().map(|text| text.to_string())).collect();
        let denied_before = denied;
        for text in texts.iter().filter(|text| !text.is_empty()) {
            let config = path.rsplit('.').fold(hold(text), |value, key| json!({key: value}));
            let real = validate(home.path(), &version, &config)?;
            let answer = Native.answer(&Case {
                policy: "kubeadm-config".into(),
                settings: Some(json!({"preview": true})),
                object: Some(json!({
                    "apiVersion": "controlplane.cluster.x-k8s.io/v1beta2",
                    "kind": "KubeadmControlPlane",
                    "metadata": {"name": "test"},
                    "spec": {"version": version, "kubeadmConfigSpec": config},
                })),
                ..Case::default()
            })?;
            let is_found = format!("{answer:?}").contains("invalid-kubeadm-value");
            assert!(real.succeeded || !valid.contains(&text.as_str()), "{path} {text:?}: {}", real.stderr);
            assert!(!real.succeeded || (answer.accepted && !is_found), "kubeadm accepts {path} {text:?}: {answer:?}");
            accepted += usize::from(real.succeeded);
            refused += usize::from(!real.succeeded);
            denied += usize::from(is_found && !answer.accepted);
        }
        assert!(denied > denied_before, "no value of {path} was denied");
    }
    println!("kubeadm {version} accepts {accepted} configs and refuses {refused}, of which the policy denies {denied}");
    assert!(accepted >= 60, "too few configs are valid");
    assert!(denied >= 150 && denied * 10 >= refused * 9, "too few faults are caught");
    Ok(())
}

#[test]
#[ignore = "needs kubeadm"]
fn every_phase_in_the_help_is_known() -> Result<()> {
    program::require(&["kubeadm"])?;
    let home = TempDir::new()?;
    for (stage, command) in [(Stage::Init, "init"), (Stage::Join, "join")] {
        let help = kubeadm(home.path(), &[command, "--help"])?.ok()?;
        let list = help.split("```").nth(1).context("the help lists no phases")?;
        let names: Vec<_> = list.lines().filter_map(|line| line.split_whitespace().next()).collect();
        assert!(names.len() >= 10, "{list}");
        let mut parent = "";
        for name in names {
            let whole = if name.starts_with('/') { [parent, name].concat() } else { name.to_owned() };
            parent = if name.starts_with('/') { parent } else { name };
            assert!(known_phases(stage).any(|(known, _)| known == whole), "kubeadm {command} has the phase {whole}");
        }
    }
    Ok(())
}
