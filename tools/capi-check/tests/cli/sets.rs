//! Objects that find each other, earlier revisions, and settings.

use crate::{FAULTY, Folder};

fn deployment(name: &str, version: &str) -> String {
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata: {{name: {name}}}\nspec:\n  \
         template:\n    spec:
      version: {version}\n      bootstrap: {{configRef: {{apiGroup: bootstrap.cluster.x-k8s.io, kind: \
         KubeadmConfigTemplate, name: a}}}}\n"
    )
}

/// `cloud-config` is gone from 1.34.
fn template(flag: &str) -> String {
    format!(
        "apiVersion: bootstrap.cluster.x-k8s.io/v1beta1\nkind: KubeadmConfigTemplate\nmetadata: {{name: a}}
spec: {{template: {{spec: {{joinConfiguration: {{nodeRegistration: {{kubeletExtraArgs: {{{flag}: '2'}}}}}}}}}}}}\n"
    )
}

#[test]
fn a_fault_that_three_objects_lead_to_is_reported_once_at_its_field() {
    let folder = Folder::with(&[
        ("a.yaml", deployment("a", "v1.34.0")),
        ("b.yaml", deployment("b", "v1.34.0")),
        ("t.yaml", template("cloud-config")),
    ]);
    assert_eq!(folder.findings(&["."]), ["deny removed-flag t.yaml:4"]);
    assert_eq!(folder.json(&["."])["findings"][0]["admission"].as_array().unwrap().len(), 3);
}

#[test]
fn a_look_up_prefers_the_same_file_and_then_the_same_folder() {
    let (workers, bad, good) = (deployment("a", "v1.34.0"), template("cloud-config"), template("v"));
    let folder = Folder::with(&[
        ("base/template.yaml", bad.clone()),
        ("one/all.yaml", format!("{workers}---\n{good}")),
        ("one/unused.yaml", bad.clone()),
        ("two/a.yaml", workers),
        ("two/nested/template.yaml", good),
        ("two/template.yaml", bad),
    ]);
    assert_eq!(folder.findings(&["."]), ["deny removed-flag two/template.yaml:4"]);
}

#[test]
fn what_is_missing_is_counted() {
    let folder = Folder::with(&[("a.yaml", deployment("a", "v1.34.0")), ("b.yaml", FAULTY.replace("644", "0644"))]);
    let run = folder.run(&["."]);
    let summary = "judged 2 objects in 2 files: 0 denied, 0 to fix, 0 warnings
skipped: checks on 1 object for lack of a referenced object; checks on 1 object for lack of a Kubernetes version\n";
    assert_eq!((run.code, run.stdout.as_str()), (0, summary));
}

#[test]
fn a_stored_object_is_judged_in_full() {
    let stored = FAULTY.replace("  name:", "  resourceVersion: '7'\n  finalizers: [a]\n  name:");
    assert_eq!(Folder::with(&[("a.yaml", stored)]).findings(&["."]), ["deny file-mode a.yaml:11"]);
}

#[test]
fn an_old_fault_warns_if_its_object_changes_and_is_silent_if_not() {
    let folder = Folder::with(&[("old.yaml", FAULTY.to_owned()), ("new.yaml", format!("{FAULTY}  verbosity: 2\n"))]);
    assert_eq!(folder.findings(&["new.yaml", "--old=old.yaml"]), ["warn file-mode new.yaml:9"]);
    assert_eq!(folder.findings(&["old.yaml", "--old=old.yaml"]), [""; 0]);
    let codes = [&["new.yaml", "--old=old.yaml"][..], &["new.yaml", "--old=old.yaml", "--deny-warnings"]]
        .map(|arguments| folder.run(arguments).code);
    assert_eq!(codes, [0, 1]);
}

#[test]
fn a_changed_template_is_judged_at_the_version_of_its_unchanged_user() {
    let workers = deployment("b", "v1.34.0");
    let folder = Folder::with(&[
        ("old/b.yaml", workers.clone()),
        ("old/t.yaml", template("v")),
        ("new/b.yaml", workers),
        ("new/t.yaml", template("cloud-config")),
    ]);
    assert_eq!(folder.findings(&["new", "--old=old"]), ["deny removed-flag new/t.yaml:4"]);
}

#[test]
fn removing_part_of_a_protected_cluster_is_denied_unless_a_file_is_unreadable() {
    let cluster = include_str!("../../../../examples/before/protected-cluster-removed.yaml");
    let control_plane = include_str!("../../../../examples/before/upgrade-to-1.33.yaml");
    let folder = Folder::with(&[
        ("old/a.yaml", cluster),
        ("old/b.yaml", control_plane),
        ("new/a.yaml", cluster),
        ("broken.yaml", "["),
    ]);
    assert_eq!(folder.findings(&["new", "--old=old"]), ["deny protected-cluster new/a.yaml:6"]);
    assert_eq!(folder.json(&["new", "broken.yaml", "--old=old"])["summary"]["denied"], 0);
}

#[test]
fn settings_come_from_the_charts_values_or_their_policies_part() {
    let findings =
        |settings| Folder::with(&[("a.yaml", FAULTY), ("values", settings)]).findings(&["a.yaml", "--settings=values"]);
    assert_eq!(findings(include_str!("../../../../charts/capi-policies/values.yaml")), ["deny file-mode a.yaml:9"]);
    assert_eq!(findings("trial: true\nregistry: a.example.com"), ["warn file-mode a.yaml:9"]);
    assert_eq!(
        findings("policies: {bootstrap-format: {settings: {rules: {file-mode: warn}}}}"),
        ["warn file-mode a.yaml:9"]
    );
    assert_eq!(findings("bootstrap-format: {settings: {rules: {file-mode: off}}}"), [""; 0]);
    assert_eq!(findings("bootstrap-format: {enabled: false}"), [""; 0]);

    for (settings, name) in [
        ("bootstrap-formats: {}", "bootstrap-formats"),
        ("policies: {provider-id: {rules: {}}}", "\"rules\""),
        ("trial: 1", "trial"),
    ] {
        let run = Folder::with(&[("a.yaml", FAULTY), ("values", settings)]).run(&["a.yaml", "--settings=values"]);
        assert!(run.code == 2 && run.stderr.contains(name), "{}", run.stderr);
    }
}

#[test]
fn a_template_is_judged_at_the_version_of_its_user_whatever_their_names() {
    let folder = Folder::with(&[
        ("a.yaml", deployment("workers", "v1.32.0")),
        ("t.yaml", template("cloud-config")),
        ("values", "kubeadm-config: {settings: {kubernetesVersion: v1.34.0}}".into()),
    ]);
    assert_eq!(folder.findings(&[".", "--settings=values"]), [""; 0]);
    assert_eq!(folder.findings(&["t.yaml", "--settings=values"]), ["deny removed-flag t.yaml:4"]);
}

#[test]
fn a_shared_template_is_judged_with_the_user_of_each_environment() {
    let mut files = Vec::from(["old/base/t.yaml", "new/base/t.yaml"].map(|name| (name, template("cloud-config"))));
    files.extend([("old/a/w.yaml", deployment("w", "v1.32.0")), ("old/b/w.yaml", deployment("w", "v1.34.0"))]);
    files.extend([("new/z/w.yaml", deployment("w", "v1.32.0")), ("new/b/w.yaml", deployment("w", "v1.34.0"))]);
    let folder = Folder::with(&files);
    let result = folder.json(&["old"]);
    assert_eq!(folder.findings(&["old"]), ["deny removed-flag old/base/t.yaml:4"]);
    assert_eq!(result["findings"][0]["related"][0]["file"], "old/b/w.yaml");
    assert_eq!(folder.findings(&["new", "--old=old"]), [""; 0]);
}

#[test]
fn a_look_up_does_not_choose_between_different_definitions_that_are_equally_near() {
    let mut files = vec![("c/w.yaml", deployment("w", "v1.34.0")), ("b/t.yaml", template("cloud-config"))];
    assert_eq!(Folder::with(&files).findings(&["."]), ["deny removed-flag b/t.yaml:4"]);
    files.push(("a/t.yaml", template("v")));
    let result = Folder::with(&files).json(&["."]);
    assert_eq!((&result["summary"]["denied"], &result["summary"]["missingReferent"]), (&0.into(), &1.into()));
}

#[test]
fn a_provider_counts_as_installed_if_the_set_or_the_values_have_it() {
    let config =
        template("v").replace("{joinConfiguration", "{preKubeadmCommands: ['echo ${#PATH}'], joinConfiguration");
    let nutanix = "apiVersion: infrastructure.cluster.x-k8s.io/v1beta1\nkind: NutanixCluster\nmetadata: {name: n}";
    let folder = Folder::with(&[
        ("t.yaml", &*config),
        ("n.yaml", nutanix),
        ("on", "providers: {nutanix: true}"),
        ("versioned", "providers: {nutanix: v1beta1}"),
        ("off", "providers: {nutanix: false, aws: true}"),
    ]);
    assert_eq!(folder.findings(&["t.yaml", "--settings=off"]), ["deny broken-jinja t.yaml:4"]);
    for more in ["n.yaml", "--settings=on", "--settings=versioned"] {
        assert_eq!(folder.findings(&["t.yaml", more]), ["warn broken-jinja t.yaml:4"], "{more}");
    }
}

#[test]
fn preview_comes_from_the_flag_or_the_values_and_rules_override_it() {
    let cases = capi_cases::all_cases().unwrap();
    let case = cases.iter().find(|case| case.rule.as_deref() == Some("stranded-machines")).unwrap();
    let stays = case.cluster.objects();
    let folder = Folder::with(&[
        ("new.json", serde_json::json!(stays).to_string()),
        ("old.json", serde_json::json!([stays, case.old_object.as_slice()].concat()).to_string()),
        ("chart", "preview: true".into()),
        ("part", "{preview: true, deletion-guard: {}}".into()),
        ("rules", "deletion-guard: {settings: {rules: {stranded-machines: warn}}}".into()),
    ]);
    let findings = |more: &[&str]| folder.findings(&[&["new.json", "--old=old.json"], more].concat());
    assert_eq!(findings(&[]), ["warn stranded-machines old.json:1"]);
    assert_eq!(findings(&["--preview", "--settings=rules"]), ["warn stranded-machines old.json:1"]);
    for switch in ["--preview", "--settings=chart", "--settings=part"] {
        assert_eq!(findings(&[switch]), ["deny stranded-machines old.json:1"], "{switch}");
    }
    let rules = folder.run(&["rules"]).stdout;
    let row = rules.lines().find(|row| row.starts_with("stranded-machines")).unwrap();
    assert!(row.split_whitespace().take(4).eq(["stranded-machines", "deletion-guard", "warn", "deny"]), "{row}");
}

#[test]
fn a_control_plane_that_was_in_the_earlier_revision_counts_as_running() {
    let control_plane = |version: &str| {
        format!(
            "apiVersion: controlplane.cluster.x-k8s.io/v1beta2\nkind: KubeadmControlPlane\nmetadata: {{name: a}}
spec: {{version: {version}, kubeadmConfigSpec: {{clusterConfiguration: {{featureGates: {{EtcdLearnerMode: true}}}}}}}}\n"
        )
    };
    let folder = Folder::with(&[("old.yaml", control_plane("v1.32.3")), ("new.yaml", control_plane("v1.33.4"))]);
    assert_eq!(folder.findings(&["new.yaml"]), ["deny kubeadm-feature-gate new.yaml:4"]);
    assert_eq!(folder.findings(&["new.yaml", "--old=old.yaml"]), ["warn kubeadm-feature-gate new.yaml:4"]);
}

#[test]
fn dropping_replicas_outside_a_topology_shows_against_the_old_files() {
    let old = "apiVersion: controlplane.cluster.x-k8s.io/v1beta2\nkind: KubeadmControlPlane\nmetadata: {name: prod}\n\
               spec: {version: v1.34.3, replicas: 3}\n";
    let folder = Folder::with(&[("old.yaml", old.to_owned()), ("new.yaml", old.replace(", replicas: 3", ""))]);
    assert_eq!(folder.findings(&["new.yaml", "--old=old.yaml"]), ["warn dropped-replicas new.yaml:4"]);
    assert!(folder.findings(&["new.yaml"]).is_empty());
}

#[test]
fn workers_that_install_their_own_kubelet_may_have_an_older_image() {
    let workers = deployment("a", "v1.34.0")
        + "      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: a}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: DockerMachineTemplate
metadata: {name: a}
spec: {template: {spec: {customImage: 'kindest/node:v1.33.4'}}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: a}
";
    let is_reported = |command: &str| {
        let text = format!("{workers}spec: {{template: {{spec: {{preKubeadmCommands: ['{command}']}}}}}}\n");
        Folder::with(&[("a.yaml", text)]).findings(&["."]).iter().any(|finding| finding.contains("image-version"))
    };
    assert!(is_reported("swapoff -a"));
    assert!(!is_reported("apt-get install -y kubelet=1.34.0-1.1"));
}
