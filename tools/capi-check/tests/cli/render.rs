//! `render`, and `render --old`.

use serde_json::Value;

use crate::Folder;
use crate::topologies::{CLASS, cluster};

const PLAIN: &str = "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: a}
spec: {controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: servers}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: servers}
spec:
  version: v1.32.0
  replicas: 3
  kubeadmConfigSpec: {files: [{path: /a, content: Zq7}], clusterConfiguration: {dns: {imageTag: one}}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: workers}
spec:
  clusterName: a
  template:
    spec: {bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: blue}}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: blue}
spec: {template: {spec: {preKubeadmCommands: [first, last]}}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: batch}
spec: {clusterName: a, template: {spec: {version: v1.31.0}}}
";

/// Each changed part as `role change machines`, with its fields.
#[cfg(test)]
fn changes(old: &str, new: &str) -> Vec<String> {
    let run = Folder::with(&[("old", old), ("new", new)]).run(&["render", "new", "--old=old", "--format=json"]);
    assert!(run.code == 0 && !run.stdout.contains("Zq7"), "{}{}", run.stdout, run.stderr);
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    let parts = result["clusters"].as_array().unwrap().iter().flat_map(|cluster| cluster["parts"].as_array().unwrap());
    let describe = |part: &Value| {
        let fields =
            part["fields"].as_array().unwrap().iter().map(|field| format!(", {} {}", field["change"], field["path"]));
        format!("{} {} {}{}", part["role"], part["change"], part["machines"], String::from_iter(fields))
            .replace('"', "")
    };
    parts.map(describe).collect()
}

#[test]
fn render_prints_the_same_objects_as_yaml_and_as_json_whatever_rules_would_find() {
    let folder = Folder::with(&[("class.yaml", CLASS), ("c.yaml", &cluster("a", 33))]);
    let [yaml, json] = ["yaml", "json"].map(|format| folder.run(&["render", ".", "--format", format]));
    assert_eq!((yaml.code, json.code, &*yaml.stderr), (0, 0, ""));
    assert_eq!(folder.run(&["render", "."]).stdout, yaml.stdout);
    let list: Value = serde_json::from_str(&json.stdout).unwrap();
    let objects = capi_cases::parse_documents(&yaml.stdout).unwrap();
    assert_eq!((&list["kind"], list["items"].as_array().unwrap(), objects.len()), (&"List".into(), &objects, 9));

    let with_role = |role: &str| {
        objects.iter().find(|object| object["metadata"]["annotations"]["capi-policies/role"] == role).unwrap()
    };
    assert_eq!(with_role("infrastructureCluster")["kind"], "ExampleCluster");
    assert_eq!(with_role("controlPlane")["spec"]["version"], "v1.33.0");
    let node = &with_role("machineDeployment/md-0/bootstrap")["spec"]["template"]["spec"]["joinConfiguration"];
    assert_eq!(node["nodeRegistration"]["kubeletExtraArgs"][1]["name"], "max-pods");
}

#[test]
fn render_says_where_and_why_it_fails() {
    let broken = CLASS.replace("joinConfiguration/", "initConfiguration/");
    let folder =
        Folder::with(&[("class.yaml", &*broken), ("c.yaml", &cluster("a", 32)), ("plain", PLAIN), ("bad", "[")]);
    for (paths, code, said) in [
        (&["render", "."][..], 1, "class.yaml:29:15: cannot render Cluster/a: patch \"kubelet\""),
        (&["render", "c.yaml"], 1, "c.yaml:6:16: cannot render Cluster/a: its class \"standard\""),
        (&["render", ".", "--old=plain"], 1, "cannot render Cluster/a"),
        (&["render", "plain"], 0, "nothing to render"),
        (&["render", "bad"], 2, "bad:"),
    ] {
        let run = folder.run(paths);
        assert!(run.code == code && run.stderr.contains(said), "{paths:?}: {}", run.stderr);
    }
}

#[test]
fn a_change_to_a_topology_says_which_machines_it_replaces() {
    let old = format!("{CLASS}---\n{}", cluster("a", 32).replace(", {class: worker, name: md-1}", ""));
    let change = |from, to| changes(&old, &old.replace(from, to));
    assert_eq!(change("", ""), [""; 0]);
    assert_eq!(
        change("\"60\"", "Zq7"),
        [
            "machineDeployment/md-0 changed replaced, changed spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs[1].value"
        ]
    );
    assert_eq!(change("replicas: 2", "replicas: 4")[1], "machineDeployment/md-0 changed kept, changed spec.replicas");
    assert_eq!(
        change("md-0", "md-9")[1..],
        ["machineDeployment/md-0 removed null", "machineDeployment/md-9 added null"]
    );
    assert_eq!(change("north", "south"), ["cluster changed null, changed spec.region"]);
    assert_eq!(
        change("medium", "large"),
        ["controlPlane", "machineDeployment/md-0"]
            .map(|role| format!("{role} changed replaced, changed spec.template.spec.flavor"))
    );
}

#[test]
fn a_change_to_a_plain_cluster_does_too() {
    for (from, to, expected) in [
        ("v1.32.0", "v1.33.0", "controlPlane changed replaced, changed spec.version"),
        ("replicas: 3", "replicas: 5", "controlPlane changed kept, changed spec.replicas"),
        ("Zq7", "Zq7b", "controlPlane changed replaced, changed spec.kubeadmConfigSpec.files[0].content"),
        (
            "imageTag: one",
            "imageTag: two",
            "controlPlane changed kept, changed spec.kubeadmConfigSpec.clusterConfiguration.dns.imageTag",
        ),
        (
            "{files",
            "{format: cloud-config, files",
            "controlPlane changed maybeReplaced, added spec.kubeadmConfigSpec.format",
        ),
        (
            "first,",
            "first, Zq7,",
            "machineDeployment/workers changed keptOutdated, added spec.template.spec.preKubeadmCommands[1]",
        ),
        (
            "blue",
            "green",
            "machineDeployment/workers changed replaced, changed spec.template.spec.bootstrap.configRef.name",
        ),
        ("v1.31.0", "v1.32.0", "machinePool/batch changed maybeReplaced, changed spec.template.spec.version"),
    ] {
        assert_eq!(changes(PLAIN, &PLAIN.replace(from, to)), [expected]);
    }
}

#[test]
fn the_manual_shows_a_real_change() {
    let new = PLAIN.replace("v1.32.0", "v1.33.0").replace("first,", "first, second,");
    let run =
        Folder::with(&[("base/a.yaml", PLAIN), ("clusters/a.yaml", &new)]).run(&["render", "clusters", "--old=base"]);
    assert!(
        include_str!("../../../../docs/capi-check.md").contains(&format!("```text\n{}```", run.stdout)),
        "{}",
        run.stdout
    );
}
