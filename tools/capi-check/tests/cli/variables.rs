//! Flux's variables, and SOPS.

use serde_json::{Value, json};

use crate::{FAULTY, Folder};

pub(crate) const CIPHERTEXT: &str = "ENC[AES256_GCM,data:Zq7=,iv:Zq7=,tag:Zq7=,type:str]";
const CONTROL_PLANE: &str = "apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: ${cluster}-cp}
spec:
  replicas: ${count}
  version: ${release:=v1.33.4}
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: ${cluster}-cp}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - {name: cloud-provider, value: \"${provider}\"}
";

fn findings(manifest: &str, arguments: &[&str]) -> Vec<String> {
    Folder::with(&[("a.yaml", manifest)]).findings(&[&["a.yaml"], arguments].concat())
}

#[test]
fn a_variable_is_unknown_until_it_is_given_and_then_defaults_apply() {
    assert_eq!(findings(CONTROL_PLANE, &[]), [""; 0]);
    assert_eq!(findings(CONTROL_PLANE, &["--var=release=v1.32.1"]), [""; 0]);
    for given in ["--var=release=v1.34.0", "--var=count=3"] {
        assert_eq!(findings(CONTROL_PLANE, &[given]), ["deny removed-flag a.yaml:14"]);
    }
}

#[test]
fn a_value_gets_the_type_that_flux_gives_it() {
    let manifest = CONTROL_PLANE.replace("${count}", "\"${count}\"") + "    preKubeadmCommands: ${commands}\n";
    let folder = Folder::with(&[("a.yaml", manifest)]);
    let run = folder.run(&["request", "a.yaml", "--var=count=3", "--var=commands=[a, $b]", "--var=provider='1'"]);
    let spec = &serde_json::from_str::<Value>(&run.stdout).unwrap()["object"]["spec"];
    let config = &spec["kubeadmConfigSpec"];
    assert_eq!(
        json!([
            spec["replicas"],
            config["preKubeadmCommands"],
            config["clusterConfiguration"]["apiServer"]["extraArgs"][0]["value"]
        ]),
        json!([3, ["a", "$b"], "1"])
    );
}

#[test]
fn a_number_for_a_string_is_denied_without_quotes_and_gets_a_notice_with_them() {
    assert_eq!(findings(&FAULTY.replace("\"644\"", "${mode}"), &["--var=mode=0644"]), ["deny wrong-type a.yaml:9"]);
    let folder = Folder::with(&[("a.yaml", FAULTY.replace("644", "${mode}"))]);
    assert_eq!(folder.findings(&[".", "--var=mode=0644"]), [""; 0]);
    assert_eq!(folder.notices(&[".", "--var=mode=0644"]), ["retyped-variable a.yaml"]);
    assert_eq!(folder.notices(&[".", "--var=mode='0644'"]), [""; 0]);
}

#[test]
fn an_object_that_flux_leaves_alone_is_judged_as_it_is_written() {
    let switch = "  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}\nspec:";
    let manifest = FAULTY.replace("/etc/motd", "${path}").replace("644", "0644");
    assert_eq!(findings(&manifest, &[]), [""; 0]);
    assert_eq!(findings(&manifest.replace("spec:", switch), &["--var=path=/a"]), ["deny relative-path a.yaml:9"]);
}

#[test]
fn a_variable_for_the_node_is_judged_as_at_admission() {
    let manifest = FAULTY.replace("644", "0644") + "  joinConfiguration:\n    nodeRegistration:\n      name: ${node}\n";
    assert!(matches!(&findings(&manifest, &[])[..], [only] if only.contains("unsubstituted-variable")));
    assert_eq!(findings(&manifest, &["--var=node=a"]), [""; 0]);
    assert_eq!(findings(&manifest.replace("${", "$${"), &["--var=node=a"]), findings(&manifest, &[]));
}

#[test]
fn an_unknown_content_hides_no_fault_beside_it() {
    for content in [CIPHERTEXT, "${certificate}", "<path:secret/data/a#b>"] {
        let manifest = format!("{FAULTY}      encoding: base64\n      content: {content}\nsops: {{version: 3.9.0}}\n");
        assert_eq!(findings(&manifest, &[]), ["deny file-mode a.yaml:9"]);
    }
}

#[test]
fn an_encrypted_command_may_fill_a_variable_in_and_an_encrypted_name_may_be_any() {
    let node = "  joinConfiguration:\n    nodeRegistration:\n      name: ${node}\n";
    let manifest = format!("{FAULTY}{node}  preKubeadmCommands:\n  - {CIPHERTEXT}\n");
    assert_eq!(findings(&manifest, &[]), ["deny file-mode a.yaml:9"]);

    let with_variable = |name: &str| {
        let topology =
            format!("{{classRef: {{name: standard}}, version: v1.32.0, variables: [{{name: '{name}', value: {{}}}}]}}");
        let header = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: a}";
        findings(&format!("{header}\nspec: {{topology: {topology}}}\n---\n{}", include_str!("class.yaml")), &[])
    };
    let missing = "deny missing-variable a.yaml:4".to_owned();
    assert_eq!(["other", CIPHERTEXT].map(|name| with_variable(name).contains(&missing)), [true, false]);
}

#[test]
fn a_malformed_assignment_is_refused_without_its_value() {
    for (flag, cause) in [("--var=Zq7", "--var takes NAME=VALUE"), ("--var=1a=Zq7", "\"1a\" cannot name a variable")] {
        let run = Folder::with(&[("a.yaml", FAULTY)]).run(&[".", flag]);
        assert!(run.code == 2 && run.stderr.contains(cause) && !run.stderr.contains("Zq7"), "{}", run.stderr);
    }
}

#[test]
fn a_change_from_or_to_an_unknown_value_is_not_denied() {
    let cluster = |host: &str| {
        let header = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: a}";
        format!("{header}\nspec:\n  controlPlaneEndpoint:\n    host: {host}\n    port: 6443\n")
    };
    let folder = Folder::with(&[("a", cluster("a.example")), ("b", cluster("b.example")), ("var", cluster("${host}"))]);
    let code = |arguments: &str| folder.run(&Vec::from_iter(arguments.split(' '))).code;
    let codes = ["b --old=a", "var --old=a", "a --old=var", "b --old=var --var=host=a.example"].map(code);
    assert_eq!(codes, [1, 0, 0, 1]);
}

#[test]
fn render_fills_variables_in_and_does_not_guess_the_others() {
    let class = include_str!("class.yaml")
        .replace("    - name: kubelet\n", "    - name: kubelet\n      enabledIf: '{{ eq .flag.value \"1\" }}'\n");
    let cluster = "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: a}
spec:
  topology:
    classRef: {name: standard}
    version: v1.32.0
    controlPlane: {replicas: ${count}}
    variables: [{name: flag, value: {name: v, value: ${level}}}]
    workers: {machineDeployments: [{name: w, class: worker}]}
";
    let folder = Folder::with(&[("class.yaml", &*class), ("cluster.yaml", cluster)]);
    assert_eq!(folder.findings(&["."]), [""; 0]);
    let run = folder.run(&["render", "."]);
    assert!(run.code == 1 && run.stderr.contains("not filled in yet"), "{}", run.stderr);
    let run = folder.run(&["render", ".", "--var=level='1'", "--var=count=3"]);
    assert!(run.code == 0 && run.stdout.contains("max-pods") && run.stdout.contains("replicas: 3"), "{}", run.stdout);
}

#[test]
fn a_change_of_ciphertext_may_replace_machines_or_not() {
    let with = |command: &str| format!("{CONTROL_PLANE}    preKubeadmCommands:\n    - {command}\n");
    let files =
        [("a", with(CIPHERTEXT)), ("b", with(&CIPHERTEXT.replace('Z', "Y"))), ("c", with("c")), ("d", with("d"))];
    let folder = Folder::with(&files);
    assert!(folder.run(&["render", "b", "--old=a"]).stdout.contains("controlPlane: may get new machines"));
    assert!(folder.run(&["render", "d", "--old=c"]).stdout.contains("controlPlane: gets new machines"));
}

#[test]
fn a_class_with_a_variable_for_a_name_may_be_any_clusters() {
    let text = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: ClusterClass\nmetadata:\n  name: ${CLASS}\n---
apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: a}
spec: {topology: {classRef: {name: standard}, version: v1.33.4}}\n";
    let folder = Folder::with(&[("a.yaml", text)]);
    let is_reported = |arguments: &[&str]| folder.findings(arguments).iter().any(|it| it.contains("unknown-class"));
    assert!(!is_reported(&["a.yaml"]));
    assert!(is_reported(&["a.yaml", "--var=CLASS=other"]));
}
