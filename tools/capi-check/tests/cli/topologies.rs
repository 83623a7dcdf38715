//! Clusters that are rendered from a ClusterClass and judged.

use crate::Folder;

/// Healthy up to 1.32. From 1.33 the API server's flag on line 50 is gone.
pub(crate) const CLASS: &str = include_str!("class.yaml");
const NONE: [&str; 0] = [];

/// Its variable is on line 8.
pub(crate) fn cluster(name: &str, minor: u32) -> String {
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {{name: {name}}}
spec:
  topology:
    classRef: {{name: standard}}
    version: v1.{minor}.0
    variables: [{{name: flag, value: {{name: v, value: '2'}}}}]
    controlPlane: {{replicas: 3}}
    workers:
      machineDeployments: [{{class: worker, name: md-0, replicas: 2}}, {{class: worker, name: md-1}}]\n"
    )
}

#[test]
fn a_fault_is_shown_where_it_was_written_under_its_own_policy() {
    assert_eq!(Folder::with(&[("class.yaml", CLASS), ("c.yaml", &cluster("a", 32))]).findings(&["."]), NONE);

    let class = CLASS.replace("max-pods", "container-runtime");
    let folder =
        Folder::with(&[("class.yaml", class), ("c.yaml", cluster("a", 33).replace("name: v,", "name: --Zq7,"))]);
    assert_eq!(
        folder.findings(&["."]),
        ["deny dashed-flag c.yaml:8", "deny removed-flag class.yaml:30", "deny removed-flag class.yaml:50"]
    );
    for finding in folder.json(&["."])["findings"].as_array().unwrap() {
        assert_eq!(
            (&finding["policy"], &finding["admission"][0]["policy"]),
            (&"kubeadm-config".into(), &"cluster-topology".into())
        );
        let mut places = finding["related"].as_array().unwrap().iter().chain([finding]);
        assert!(places.any(|place| place["object"]["kind"] == "Cluster"), "{finding:#}");
    }
    assert!(!folder.run(&["."]).stdout.contains("Zq7"), "a variable's value is not repeated");
}

#[test]
fn many_clusters_with_one_fault_give_one_finding() {
    let clusters = [("a", 33), ("b", 34), ("c", 32), ("d", 33)].map(|(name, minor)| cluster(name, minor));
    let folder = Folder::with(&[("class.yaml", CLASS), ("c.yaml", &clusters.join("---\n"))]);
    assert_eq!(folder.findings(&["."]), ["deny removed-flag class.yaml:50"]);
    assert_eq!(folder.json(&["."])["findings"][0]["admission"].as_array().unwrap().len(), 3);
}

#[test]
fn a_change_to_the_cluster_or_its_class_is_denied_only_for_new_faults() {
    let change = |old: u32, class: &str, new: String| {
        let files = [
            ("old/class.yaml", CLASS),
            ("old/c.yaml", &cluster("a", old)),
            ("new/class.yaml", class),
            ("new/c.yaml", &new),
        ];
        Folder::with(&files).findings(&["new", "--old=old"])
    };
    assert_eq!(change(32, CLASS, cluster("a", 33)), ["deny removed-flag new/class.yaml:50"]);
    assert_eq!(change(33, CLASS, cluster("a", 33)), NONE);
    let scaled = cluster("a", 33).replace("replicas: 2", "replicas: 5");
    assert_eq!(change(33, CLASS, scaled), ["warn removed-flag new/class.yaml:50"]);
    let broken = CLASS.replace("max-pods", "container-runtime");
    assert_eq!(change(32, &broken, cluster("a", 32)), ["deny removed-flag new/class.yaml:30"]);
}

#[test]
fn each_environment_is_rendered_from_its_own_class() {
    let mended = CLASS.replace("extraArgs: [{name: cloud-provider", "extraArgs: [{name: audit-log-path");
    let files = [("a/class.yaml", &*mended), ("b/class.yaml", CLASS)];
    let cluster = cluster("main", 33);
    let folder = Folder::with(&[files, ["a/c.yaml", "b/c.yaml"].map(|name| (name, &*cluster))].concat());
    assert_eq!(folder.findings(&["."]), ["deny removed-flag b/class.yaml:50"]);
}

#[test]
fn a_template_is_judged_as_rendered_and_alone_is_denied_only_if_no_patch_could_touch_it() {
    let class = CLASS.replace("swapoff -a", "'echo ${#PATH}'").replace("[sync]", "['echo ${#PATH}']");
    let cluster = cluster("a", 32);
    let findings =
        |class: &str, paths: &[&str]| Folder::with(&[("class.yaml", class), ("c.yaml", &cluster)]).findings(paths);
    assert_eq!(
        findings(&class, &["class.yaml"]),
        ["deny broken-jinja class.yaml:47", "warn broken-jinja class.yaml:58"]
    );
    assert_eq!(findings(&class, &["."]), ["deny broken-jinja class.yaml:47", "deny broken-jinja class.yaml:58"]);

    let patch = "{variable: flag}\n            - {op: remove, path: /spec/template/spec/postKubeadmCommands}";
    assert_eq!(findings(&class.replace("{variable: flag}", patch), &["."]), ["deny broken-jinja class.yaml:48"]);
}

#[test]
fn the_other_policies_run_under_their_own_settings() {
    let findings = |settings: &str| {
        let class = CLASS.replace("swapoff -a", "'echo ${#PATH}'");
        let files = [("class.yaml", &*class), ("c.yaml", &cluster("a", 33)), ("values", settings)];
        Folder::with(&files).findings(&[".", "--settings=values"])
    };
    let jinja = "deny broken-jinja class.yaml:47";
    assert_eq!(
        findings("kubeadm-config: {settings: {rules: {removed-flag: warn}}}"),
        [jinja, "warn removed-flag class.yaml:50"]
    );
    assert_eq!(findings("kubeadm-config: {enabled: false}"), [jinja]);
    // With no rendering, the template is judged as it stands, and has no version.
    assert_eq!(findings("cluster-topology: {enabled: false}"), [jinja]);
}

#[test]
fn a_missing_class_is_reported_if_the_set_seems_to_hold_the_classes() {
    let misspelt = cluster("a", 32).replace("standard", "standart");
    let folder = Folder::with(&[("class.yaml", CLASS), ("c.yaml", &misspelt)]);
    assert_eq!(folder.findings(&["."]), ["warn unknown-class c.yaml:6"]);
    assert!(folder.run(&["."]).stdout.contains("\"standard\""));
    assert_eq!(folder.findings(&["c.yaml"]), NONE);

    let templates = CLASS.split_once("---\n").unwrap().1;
    assert_eq!(
        Folder::with(&[("t.yaml", templates), ("c.yaml", &misspelt)]).findings(&["."]),
        ["warn unknown-class c.yaml:6"]
    );
}
