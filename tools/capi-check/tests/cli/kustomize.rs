//! Patches, and overlays.

use std::ffi::OsString;

use serde_json::{Value, json};

use crate::{FAULTY, Folder};

const BASE: &str = "apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: cp
spec:
  version: v1.32.5
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: cp}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - {name: v, value: \"2\"}
        - {name: cloud-provider, value: external}
";
const UPGRADE: &str = "apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec: {version: v1.33.4}
";
const UPGRADED: &str = "resources: [../base]\npatches: [{path: ../upgrade.yaml}]\n";

/// A base, a patch that makes one of its flags fatal, and these files.
fn with_base(files: &[(&str, &str)]) -> Folder {
    let base = [("base/cp.yaml", BASE), ("base/kustomization.yaml", "resources: [cp.yaml]"), ("upgrade.yaml", UPGRADE)];
    Folder::with(&[&base, files].concat())
}

/// The search path, if kustomize is on it.
fn path_with_kustomize() -> Option<OsString> {
    let has_it = |path: &OsString| std::env::split_paths(path).any(|folder| folder.join("kustomize").is_file());
    let path = std::env::var_os("PATH").filter(has_it);
    if path.is_none() {
        #[allow(clippy::print_stdout)]
        {
            println!("NOT RUN: building overlays, because kustomize is not on PATH");
        }
    }
    path
}

/// The result with `--kustomize`, and each finding as `rule file:line`.
#[cfg(test)]
fn built(folder: &Folder, arguments: &[&str]) -> Option<(Value, Vec<String>)> {
    let arguments = [arguments, &["--kustomize", "--format=json"]].concat();
    let result: Value = serde_json::from_str(&folder.start(&arguments, "", &path_with_kustomize()?).stdout).unwrap();
    let brief =
        |finding: &Value| format!("{} {}:{}", finding["rule"], finding["file"], finding["line"]).replace('"', "");
    let findings = result["findings"].as_array().into_iter().flatten().map(brief).collect();
    Some((result, findings))
}

#[test]
fn a_patch_is_no_whole_object_however_it_is_named() {
    let transformer =
        "apiVersion: builtin\nkind: PatchStrategicMergeTransformer\nmetadata: {name: a}\npaths: [p/a.yaml]";
    for (name, kustomization) in [
        ("kustomization.yaml", "patches: [{path: p/a.yaml}]"),
        ("kustomization.yml", "patches: [./p/a.yaml]"),
        ("Kustomization", "patchesStrategicMerge: [p/a.yaml]"),
        ("kustomization.yaml", "patchesJson6902: [{path: p/a.yaml, target: {kind: KubeadmConfig}}]"),
        ("kustomization.yaml", "kind: Component\npatches: [{path: p/../p/a.yaml}]"),
        ("kustomization.yaml", "transformers: [transformer.yaml]"),
        ("kustomization.yaml", "transformers: ['{apiVersion: builtin, kind: PatchTransformer, path: p/a.yaml}']"),
    ] {
        let folder = Folder::with(&[(name, kustomization), ("transformer.yaml", transformer), ("p/a.yaml", FAULTY)]);
        for path in [".", "p", "p/a.yaml"] {
            let run = folder.run(&[path]);
            let advice = "p/a.yaml: the kustomize patches in this file are not checked on their own; add --kustomize";
            assert!(run.code == 0 && run.stdout.contains(advice), "{kustomization}: {}", run.stdout);
        }
    }
}

#[test]
fn a_patch_that_is_also_a_resource_is_judged_and_a_broken_one_is_an_error() {
    let patches = ("kustomization.yaml", "patches: [{path: a.yaml}]");
    let folder = Folder::with(&[patches, ("b/kustomization.yaml", "resources: [../a.yaml]"), ("a.yaml", FAULTY)]);
    assert_eq!(folder.findings(&["."]), ["deny file-mode a.yaml:9"]);
    let run = Folder::with(&[patches, ("a.yaml", &format!("{FAULTY}a: [\n"))]).run(&["."]);
    assert!(run.code == 2 && run.stderr.contains("a.yaml:11:1: not valid YAML"), "{}", run.stderr);
}

#[test]
fn a_broken_kustomization_gets_a_notice() {
    let folder = Folder::with(&[("kustomization.yaml", "patches: [a.yaml"), ("a.yaml", FAULTY)]);
    assert_eq!(folder.notices(&["."]), ["unreadable-file kustomization.yaml"]);
}

#[test]
fn only_patches_for_cluster_api_get_a_notice() {
    let notices = |kind: &str| {
        let kustomization = format!("patches: [{{target: {{kind: {kind}}}, patch: '[{{op: remove, path: /a}}]'}}]");
        Folder::with(&[("kustomization.yaml", &*kustomization), ("a.yaml", FAULTY)]).notices(&["."])
    };
    assert_eq!([notices("KubeadmConfig"), notices("Service")], [vec!["kustomize-patch kustomization.yaml"], vec![]]);
}

#[test]
fn a_fault_in_a_base_is_one_finding_that_names_its_overlays() {
    let folder = with_base(&[
        ("dev/kustomization.yaml", "resources: [../base]"),
        ("east/kustomization.yaml", &format!("{UPGRADED}namePrefix: east-\nnamespace: east")),
        ("west/kustomization.yaml", UPGRADED),
        ("loose.yaml", FAULTY),
    ]);
    let Some((result, findings)) = built(&folder, &["."]) else { return };
    assert_eq!(findings, ["removed-flag base/cp.yaml:15", "file-mode loose.yaml:9"]);
    assert_eq!(result["findings"][0]["overlays"], json!(["east", "west"]));
    assert_eq!((&result["summary"]["overlays"], &result["notices"]), (&3.into(), &json!([])));
}

#[test]
fn a_fault_is_shown_in_the_patch_that_brings_it() {
    let merge = UPGRADE.replace(
        "{version: v1.33.4}",
        "\n  kubeadmConfigSpec:\n    format: ignition\n    files: [{path: a, permissions: '0644'}]",
    );
    let operations = "- {op: add, path: /spec/kubeadmConfigSpec/format, value: ignition}
- op: add
  path: /spec/kubeadmConfigSpec/files
  value:
  - {path: /b, permissions: '0644'}
  - {path: a, permissions: '0644'}
";
    let inline = |patch: &str| {
        format!("patches:\n- target: {{kind: KubeadmControlPlane}}\n  patch: |\n    {}", patch.replace('\n', "\n    "))
    };
    for (kustomization, place) in [
        ("patches: [{path: ../merge.yaml}]".into(), "merge.yaml:7"),
        ("patches: [{path: ../operations.yaml, target: {name: c.*}}]".into(), "operations.yaml:6"),
        ("components: [../component]".into(), "merge.yaml:7"),
        (inline(&merge), "prod/kustomization.yaml:11"),
        (inline(operations), "prod/kustomization.yaml:10"),
    ] {
        let folder = with_base(&[
            ("prod/kustomization.yaml", &format!("resources: [../base]\n{kustomization}\nnameSuffix: -a")),
            ("merge.yaml", &merge),
            ("operations.yaml", operations),
            ("component/kustomization.yaml", "kind: Component\npatches: [{path: ../merge.yaml}]"),
        ]);
        let Some((_, findings)) = built(&folder, &["prod"]) else { return };
        assert_eq!(findings, [format!("relative-path {place}")], "{kustomization}");
    }
}

#[test]
fn an_overlay_is_a_set_of_its_own() {
    let cluster = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: a}\n\
                   spec: {topology: {classRef: {name: standard}, version: v1.33.0}}";
    let folder = Folder::with(&[
        ("classes/a.yaml", include_str!("class.yaml")),
        ("classes/kustomization.yaml", "resources: [a.yaml]"),
        ("clusters/a.yaml", cluster),
        ("clusters/kustomization.yaml", "resources: [a.yaml]"),
    ]);
    assert!(folder.findings(&["."]).contains(&"deny missing-variable clusters/a.yaml:4".into()));
    let Some((_, findings)) = built(&folder, &["."]) else { return };
    assert_eq!(findings, [""; 0]);
}

#[test]
fn overlays_are_compared_with_their_earlier_selves_after_variables_are_filled_in() {
    let old = with_base(&[("dev/kustomization.yaml", UPGRADED), ("prod/kustomization.yaml", "resources: [../base]")]);
    let new = with_base(&[("dev/kustomization.yaml", UPGRADED), ("prod/kustomization.yaml", UPGRADED)]);
    std::fs::write(new.0.path().join("upgrade.yaml"), UPGRADE.replace("{version: v1.33.4}", "\n  version: ${v}"))
        .unwrap();
    let arguments = [".", "--var=v=v1.33.4", "--old", old.0.path().to_str().unwrap()];
    let Some((result, findings)) = built(&new, &arguments) else { return };
    assert_eq!(findings, ["removed-flag base/cp.yaml:15"]);
    assert_eq!(result["findings"][0]["overlays"], json!(["prod"]));
    let (changes, _) = built(&new, &[&["render"], &arguments[..]].concat()).unwrap();
    let clusters = changes["clusters"].as_array().unwrap();
    assert_eq!((clusters.len(), &clusters[0]["overlay"]), (1, &"prod".into()), "{changes}");
    assert_eq!(clusters[0]["parts"][0]["machines"], "replaced");
}

#[test]
fn an_overlay_that_does_not_build_hides_no_other() {
    let folder = with_base(&[
        ("broken/kustomization.yaml", "resources: [../bsae]"),
        ("helm/kustomization.yaml", "resources: [../base]\nhelmCharts: [{name: a}]"),
        ("prod/kustomization.yaml", UPGRADED),
    ]);
    let Some((result, findings)) = built(&folder, &["."]) else { return };
    assert_eq!(findings, ["removed-flag base/cp.yaml:15"]);
    assert_eq!(result["errors"][0]["file"], "broken/kustomization.yaml");
    assert!(result["errors"][0]["message"].as_str().unwrap().contains("bsae"), "{result}");
    assert_eq!(result["notices"][0]["reason"], "unbuilt-overlay");
}

#[cfg(unix)]
#[test]
fn a_program_runs_only_on_request_and_kubectl_will_do() {
    use std::os::unix::fs::symlink;

    // The shell takes its first argument, `kustomize`, for the name of a script.
    let folder = with_base(&[("kustomize", "echo \"$@\" > arguments")]);
    let programs = folder.0.path().join(".bin");
    std::fs::create_dir(&programs).unwrap();
    let run = |arguments: &[&str]| folder.start(arguments, "", programs.as_os_str());
    assert!(run(&[".", "--kustomize"]).stderr.contains("--kustomize needs kustomize or kubectl on PATH"));

    symlink("/bin/sh", programs.join("kubectl")).unwrap();
    let arguments = || std::fs::read_to_string(folder.0.path().join("arguments"));
    assert!(run(&["."]).code == 0 && arguments().is_err());
    run(&[".", "--kustomize"]);
    assert!(arguments().unwrap().ends_with("/base\n"));
}

#[test]
fn an_overlays_fault_is_fixed_only_if_its_source_has_it_too() {
    let overlay = "resources: [../base]\nnamePrefix: prod-\npatches:\n- target: {kind: KubeadmConfig}
  patch: |
    - op: add
      path: /spec/files/-
      value: {path: /b, permissions: '600'}\n";
    let base = ("base/kustomization.yaml", "resources: [a.yaml]");
    let folder = Folder::with(&[("base/a.yaml", FAULTY), base, ("prod/kustomization.yaml", overlay)]);
    let Some((result, findings)) = built(&folder, &[".", "--fix"]) else { return };
    assert_eq!(findings, ["file-mode prod/kustomization.yaml:8"]);
    assert!(result["fixes"]["notMade"][0]["reason"].as_str().unwrap().contains("only in an overlay"), "{result}");
    assert_eq!(folder.read("base/a.yaml"), FAULTY.replace("644", "0644"));
    assert_eq!(folder.read("prod/kustomization.yaml"), overlay);
}

#[test]
fn a_base_is_not_denied_for_a_providers_field_that_a_patch_may_add() {
    let base = "apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
kind: KamajiControlPlane
metadata: {name: cp}
spec: {network: {serviceType: NodePort}}
";
    let patch = base.replace("serviceType: NodePort", "serviceAddress: 192.0.2.1");
    let with_patch = "resources: [cp.yaml]\npatches: [{path: address.yaml}]";
    let patched = Folder::with(&[("cp.yaml", base), ("address.yaml", &patch), ("kustomization.yaml", with_patch)]);
    let plain = Folder::with(&[("cp.yaml", base), ("kustomization.yaml", "resources: [cp.yaml]")]);
    for (folder, severity) in [(patched, "warn"), (plain, "deny")] {
        let output = folder.start(&[".", "--format=json"], "", &OsString::new()).stdout;
        let finding = &serde_json::from_str::<Value>(&output).unwrap()["findings"][0];
        assert_eq!([&finding["rule"], &finding["severity"]], ["kamaji-node-port-without-address", severity]);
    }
}

#[test]
fn a_class_in_a_base_is_not_denied_for_a_field_that_a_patch_may_add() {
    let base = "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: shop}
spec: {topology: {classRef: {name: hosted}, version: v1.33.0}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: hosted}
spec:
  infrastructure: {templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, name: aws}}
  controlPlane: {templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: cp}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: cp}
spec: {template: {spec: {kubeadmConfigSpec: {format: cloud-config}}}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterTemplate
metadata: {name: aws}
spec: {template: {spec: {network: {subnets: [{id: private, cidrBlock: 10.0.0.0/24}]}}}}
";
    let patch =
        "patches: [{target: {name: aws}, patch: '[{op: add, path: /spec/template/spec/network/vpc, value: {id: a}}]'}]";
    for (patches, severity) in [(patch, "warn"), ("", "deny")] {
        let kustomization = format!("resources: [all.yaml]\n{patches}");
        let folder = Folder::with(&[("all.yaml", base), ("kustomization.yaml", &kustomization)]);
        let output: Value =
            serde_json::from_str(&folder.start(&[".", "--format=json"], "", &OsString::new()).stdout).unwrap();
        let findings = output["findings"].as_array().unwrap();
        let finding = findings.iter().find(|finding| finding["rule"] == "aws-no-public-subnet").unwrap();
        assert_eq!(finding["severity"], severity);
    }
}

#[test]
fn a_file_without_its_last_line_break_does_not_move_the_findings_in_the_next() {
    let files =
        [("kustomization.yaml", "resources: [a.yaml, b.yaml]"), ("a.yaml", UPGRADE.trim_end()), ("b.yaml", FAULTY)];
    let Some((_, findings)) = built(&Folder::with(&files), &["."]) else { return };
    assert!(findings.contains(&"file-mode b.yaml:9".into()), "{findings:?}");
}
