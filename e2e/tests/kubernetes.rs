//! The policies' facts against real Kubernetes programs. These only parse their input: nothing starts.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use capi_cases::{Case, Cluster, Host, Native};
use capi_e2e::program::{self, run};
use capi_model::kubeadm::Component;
use capi_model::{Release, Version};
use kubeadm_config::facts::{KEPT_FLAGS, REMOVED_FLAGS};
use serde_json::json;
use tempfile::TempDir;

/// `make check-flags` runs this.
#[test]
#[ignore = "needs KUBE_BIN_DIRS"]
fn the_flag_table_agrees_with_each_release() -> Result<()> {
    let folders = env::var("KUBE_BIN_DIRS").context("KUBE_BIN_DIRS must list a folder of programs for each release")?;
    ensure!(!folders.trim().is_empty(), "KUBE_BIN_DIRS is empty");
    let (home, mut wrong) = (TempDir::new()?, Vec::new());
    for folder in folders.split_whitespace().map(Path::new) {
        for component in [Component::Kubelet, Component::ApiServer, Component::ControllerManager, Component::Scheduler]
        {
            let program = folder.join(component.to_string()).display().to_string();
            let version = run(program::isolated(&program, home.path()).arg("--version"), "")?.ok()?;
            let release = version.split_whitespace().find_map(Version::parse).context("no version")?.release;
            let rows = REMOVED_FLAGS.iter().filter(|row| row.components.contains(&component));
            let removed = rows.flat_map(|row| row.names.iter().map(|name| (name, release >= Release::v1(row.since))));
            let kept = KEPT_FLAGS
                .iter()
                .filter(|(owner, _)| *owner == component)
                .flat_map(|(_, names)| names.iter().map(|name| (name, false)));
            let flags: Vec<_> = removed.chain(kept).collect();
            for (name, should_be_gone) in &flags {
                // With `--help` first, the program stops after parsing whatever the flag's value is.
                let ran = run(program::isolated(&program, home.path()).args(["--help", &format!("--{name}=1")]), "")?;
                if format!("{}{}", ran.stdout, ran.stderr).contains("unknown flag") != *should_be_gone {
                    wrong.push(format!(
                        "{component} {release} {} --{name}",
                        if *should_be_gone { "still has" } else { "lacks" }
                    ));
                }
            }
            println!("{component} {}: {} flags checked", version.trim(), flags.len());
        }
    }
    ensure!(wrong.is_empty(), "the table is wrong:\n{}", wrong.join("\n"));
    Ok(())
}

/// A Cluster's pod and service ranges, and one controller manager flag.
type Ranges = (Vec<String>, Vec<String>, (&'static str, &'static str));

fn range_table() -> Vec<Ranges> {
    let (v4, v6) = (|bits| format!("10.0.0.0/{bits}"), |bits| format!("fd00::/{bits}"));
    let singles: Vec<_> =
        (6..=32).map(v4).chain([32, 47, 48, 56, 64, 65, 96, 107, 108, 112, 124, 125, 128].map(v6)).collect();
    let no_flag = ("v", "2");
    let mut table = Vec::new();
    for range in &singles {
        table.extend([(vec![range.clone()], vec![], no_flag), (vec![], vec![range.clone()], no_flag)]);
    }
    for list in [
        vec![v4(16), v4(17)],
        vec![v6(56), v6(112)],
        vec![v4(16), v6(56), v4(20)],
        vec![v4(16), "x".into()],
        vec!["10.0.0.9/16".into()],
    ] {
        table.extend([(list.clone(), vec![], no_flag), (vec![], list, no_flag)]);
    }
    let flags = [
        no_flag,
        ("node-cidr-mask-size", "27"),
        ("node-cidr-mask-size-ipv4", "27"),
        ("node-cidr-mask-size-ipv4", "30"),
        ("node-cidr-mask-size-ipv6", "120"),
        ("allocate-node-cidrs", "false"),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for flag in flags.into_iter().cycle().take(120) {
        let mut dual = |first: &[u8], second: &[u8]| {
            let mut list = vec![v4(first[random.usize(..first.len())]), v6(second[random.usize(..second.len())])];
            random.shuffle(&mut list);
            list.split_off(usize::from(random.u8(..3) == 0))
        };
        table.push((
            dual(&[8, 12, 16, 16, 26, 28, 29], &[48, 56, 64, 112]),
            dual(&[11, 12, 16, 20, 28], &[108, 112, 116, 124]),
            flag,
        ));
    }
    table
}

/// `make test-kubeadm` runs this.
#[test]
#[ignore = "needs kubeadm"]
fn the_address_rules_agree_with_kubeadm() -> Result<()> {
    program::require(&["kubeadm"])?;
    let home = TempDir::new()?;
    let version = run(program::isolated("kubeadm", home.path()).args(["version", "--output", "short"]), "")?.ok()?;
    let (table, file, mut refused) = (range_table(), home.path().join("kubeadm.yaml"), BTreeSet::new());
    for (index, (pods, services, (name, value))) in table.iter().enumerate() {
        let manager = json!({"extraArgs": [{"name": name, "value": value}]});
        // With these given, kubeadm asks neither the network nor the host for a default.
        let init = json!({
            "apiVersion": "kubeadm.k8s.io/v1beta4",
            "kind": "InitConfiguration",
            "localAPIEndpoint": {"advertiseAddress": "192.0.2.1"},
            "nodeRegistration": {"name": "node", "criSocket": "unix:///none"},
        });
        let cluster = json!({
            "apiVersion": "kubeadm.k8s.io/v1beta4",
            "kind": "ClusterConfiguration",
            "kubernetesVersion": version.trim(),
            "networking": {"podSubnet": pods.join(","), "serviceSubnet": services.join(",")},
            "controllerManager": manager,
        });
        fs::write(&file, format!("---\n{}---\n{}", yaml_serde::to_string(&init)?, yaml_serde::to_string(&cluster)?))?;
        let kubeadm =
            run(program::isolated("kubeadm", home.path()).args(["config", "validate", "--config"]).arg(&file), "")?;

        let control_plane = json!({
            "apiVersion": "controlplane.cluster.x-k8s.io/v1beta2",
            "kind": "KubeadmControlPlane",
            "metadata": {"name": "test"},
            "spec": {"kubeadmConfigSpec": {"clusterConfiguration": {"controllerManager": manager}}},
        });
        let spec = json!({
            "controlPlaneRef": {"apiVersion": control_plane["apiVersion"], "kind": control_plane["kind"], "name": "test"},
            "clusterNetwork": {"pods": {"cidrBlocks": pods}, "services": {"cidrBlocks": services}},
        });
        let object = json!({
            "apiVersion": "cluster.x-k8s.io/v1beta2",
            "kind": "Cluster",
            "metadata": {"name": "test"},
            "spec": spec,
        });
        let case = Case {
            policy: "cluster-wiring".into(),
            object: Some(object),
            cluster: Cluster::Objects(vec![control_plane]),
            ..Case::default()
        };
        let answer = Native.answer(&case)?;
        assert_eq!(
            answer.accepted, kubeadm.succeeded,
            "{pods:?} {services:?} {name}={value}: {answer:?} {}",
            kubeadm.stderr
        );
        refused.extend((!kubeadm.succeeded).then_some(index));
    }
    println!("kubeadm {} and the policy agree on {} inputs, and refuse {}", version.trim(), table.len(), refused.len());
    assert!(refused.len() >= 50 && table.len() - refused.len() >= 50, "the table is one-sided");
    Ok(())
}
