//! `--upgrade-to`.

use serde_json::{Value, json};

use crate::Folder;

/// A cluster whose API server has this flag, on line 13, and whose workers use the template `workers`.
fn cluster(name: &str, version: &str, flag: &str) -> String {
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {{name: {name}}}
spec: {{controlPlaneRef: {{apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: {name}}}}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {{name: {name}}}
spec:
  version: {version}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer: {{extraArgs: [{{name: {flag}, value: external}}]}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {{name: {name}}}
spec:
  clusterName: {name}
  template:
    spec:
      version: {version}
      bootstrap: {{configRef: {{apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}}}}
"
    )
}

/// Its flag, on line 4, was removed in 1.34.
const WORKERS: &str = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: workers}
spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-config, value: /a}]}}}}}
";

/// Each cluster as its name, its version and the places that must change.
#[cfg(test)]
fn summary(folder: &Folder, target: &str) -> Value {
    let result = folder.json(&[".", "--upgrade-to", target]);
    let brief = |cluster: &Value| {
        let places = cluster["mustChange"].as_array().unwrap().iter().filter(|item| item["rule"] == "removed-flag");
        json!([
            cluster["name"],
            cluster["from"],
            Vec::from_iter(places.map(|item| [&item["file"], &item["line"], &item["new"]]))
        ])
    };
    result["upgrade"]["clusters"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn each_cluster_gets_what_must_change_in_it() {
    let (a, b) = (cluster("a", "v1.31.2", "cloud-provider"), cluster("b", "v1.33.0", "oidc-groups-prefix"));
    let folder = Folder::with(&[("a.yaml", a.as_str()), ("b.yaml", &b), ("workers.yaml", WORKERS)]);
    assert!(!folder.run(&["."]).stdout.contains("removed-flag"));
    assert_eq!(summary(&folder, "v1.33.5"), json!([["a", "v1.31.2", [["a.yaml", 13, true]]], ["b", "v1.33.0", []]]));
    assert_eq!(
        summary(&folder, "1.34"),
        json!([
            ["a", "v1.31.2", [["a.yaml", 13, true], ["workers.yaml", 4, true]]],
            ["b", "v1.33.0", [["workers.yaml", 4, true]]]
        ])
    );
    let run = folder.run(&[".", "--upgrade-to=1.34"]);
    assert!(
        run.stdout.contains("Cluster default/a (a.yaml:2), now at v1.31.2: 2 things must change first"),
        "{}",
        run.stdout
    );
    assert!(run.code == 1 && run.stdout.contains("so go through 1.32, 1.33\n"), "{}", run.stdout);
    assert_eq!(folder.read("a.yaml"), a);
}

#[test]
fn a_later_version_is_not_lowered_and_its_fault_is_not_new() {
    let folder = Folder::with(&[("a.yaml", cluster("a", "v1.34.0", "cloud-provider"))]);
    assert_eq!(summary(&folder, "1.32"), json!([["a", "v1.34.0", [["a.yaml", 13, false]]]]));
}

#[test]
fn what_has_no_known_version_is_judged_at_the_target() {
    let alone = Folder::with(&[("workers.yaml", WORKERS)]);
    assert_eq!(summary(&alone, "1.34"), json!([["", null, [["workers.yaml", 4, true]]]]));
    let variable = Folder::with(&[("a.yaml", cluster("a", "${VERSION}", "cloud-provider"))]);
    assert_eq!(summary(&variable, "1.34"), json!([["a", null, [["a.yaml", 13, true]]]]));
}

#[test]
fn a_topology_is_raised_too() {
    let class = include_str!("fix-class.yaml").replace(['‹', '›'], "").replace(
        "format: ignition",
        "clusterConfiguration: {apiServer: {extraArgs: [{name: cloud-provider, value: external}]}}",
    );
    let folder = Folder::with(&[("a.yaml", class.replace("v1.33.4", "v1.32.0"))]);
    assert_eq!(summary(&folder, "1.33"), json!([["prod", "v1.32.0", [["a.yaml", 34, true]]]]));
}

#[test]
fn a_wrong_version_or_a_fix_is_refused() {
    let folder = Folder::with(&[("a.yaml", WORKERS)]);
    for (arguments, said) in
        [(["--upgrade-to", "latest"], "such as 1.34"), (["--upgrade-to=1.34", "--fix"], "cannot be used with")]
    {
        let run = folder.run(&[&["a.yaml"], &arguments[..]].concat());
        assert!(run.code == 2 && run.stderr.contains(said), "{}", run.stderr);
    }
}

#[test]
fn the_summary_says_what_it_could_not_check() {
    let cluster = include_str!("fix-class.yaml").rsplit("---").next().unwrap();
    let said = Folder::with(&[("a.yaml", cluster)]).run(&["a.yaml", "--upgrade-to=1.99"]).stdout;
    assert!(said.contains("not all of it was checked") && said.contains("cannot tell what later releases"), "{said}");
}
