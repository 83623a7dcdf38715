//! `--fix` and `--diff`.

use std::fs;

use serde_json::json;

use crate::{FAULTY, Folder};

const CONTROL_PLANE: &str = "apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: main}
spec:
  version: v1.33.4
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          --profiling: 'false'
";

#[cfg(test)]
impl Folder {
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn config(spec: &str) -> String {
    format!(
        "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfigTemplate\nmetadata: {{name: a}}\nspec:\n  \
         template:\n    spec:\n{}",
        String::from_iter(spec.lines().map(|line| format!("      {line}\n")))
    )
}

/// In `marked`, `«old»‹new›` is text before and after the fix.
#[cfg(test)]
#[track_caller]
fn assert_fixes(marked: &str) {
    let without =
        |open, close| String::from_iter(marked.split([open, close]).step_by(2)).replace(['«', '»', '‹', '›'], "");
    let (before, after) = (without('‹', '›'), without('«', '»'));
    let values = "kubeadm-config: {settings: {kubernetesVersion: v1.33.4}}";
    let folder = Folder::with(&[("a.yaml", before.as_str()), ("values.yaml", values)]);
    let arguments = ["a.yaml", "--fix", "--settings=values.yaml"];
    let run = folder.run(&arguments);
    assert_eq!(folder.read("a.yaml"), after, "{}{}", run.stdout, run.stderr);
    assert_eq!(folder.json(&arguments)["fixes"]["made"], json!([]), "{marked}");
}

#[test]
fn each_repair_of_a_bootstrap_config_changes_only_its_own_text() {
    for spec in [
        "format: «Ignition»‹ignition›\nfiles: [{path: /a, permissions: «644»‹\"0644\"›}]",
        "files: [{path: /a, permissions: «0600»‹\"0600\"›, append: «'true'»‹true›}, {path: /b, permissions: 420}]",
        "format: ignition\nusers:\n- name: a\n  groups: a,‹ ›b # two\n  sshAuthorizedKeys:\n  - k\n  «- k \
         »# again\n  - l",
        "format: ignition\nusers: [{name: a, groups: 'a,‹ ›b', sshAuthorizedKeys: [k«, k»]}]",
        "format: ignition\nntp:\n  servers:\n  - a # near‹\n  enabled: true›\n# the rest\nfiles: []",
        "format: ignition\nntp: {servers: [a]‹, enabled: true›}",
        "format: ignition\nmounts: [[«LABEL=»data, /var/«/»data«/»]]\ndiskSetup: {filesystems: [{device: /dev/«/»sdb, \
         filesystem: xfs, label: data, overwrite: false}]}",
        "format: ignition\nignition:\n  containerLinuxConfig:\n    additionalConfig: |\n      storage:\n        \
         files:\n        - {path: /a, mode: ‹0›644}\n        - {path: /b, mode: ‹0›755}",
        "files: [{path: /a, encoding: «gzip+»base64, content: aGk=}]",
        "joinConfiguration: {nodeRegistration: {name: '{{ v1.local«-»‹_›hostname }}'}}",
    ] {
        assert_fixes(&config(spec));
    }
}

#[test]
fn each_repair_of_kubeadms_settings_changes_only_its_own_text() {
    for registration in [
        "kubeletExtraArgs: [{name: «--»max-pods, value: «110»‹\"110\"›}, {name: \"«-»v\", value: '2'}]",
        "kubeletExtraArgs: [{name: max«P»‹-p›ods, value: '110'}]",
        "kubeletExtraArgs: [{name: feature-gates, value: '«n»‹N›odeSwap=true'}]",
        "kubeletExtraArgs: [{name: kube-reserved, value: 'cpu=1,« »memory=1Gi'}]",
        "kubeletExtraArgs: [{name: provider-id, value: 'aws://‹/›{{ v1.availability_zone }}/{{ v1.instance_id }}'}]",
        "kubeletExtraArgs: [{name: node-labels, value: '« »a=b'}, {name: «--»cluster-dns, value: ${DNS}}]",
        "imagePullPolicy: «a»‹A›lways, taints: [{key: a, effect: No«s»‹S›chedule}]",
    ] {
        assert_fixes(&config(&format!("joinConfiguration: {{nodeRegistration: {{{registration}}}}}")));
    }
    assert_fixes(&config("joinConfiguration:«\n  controlPlane:\n    localAPIEndpoint: {bindPort: 1}»‹ {}›"));
    assert_fixes(&config(
        "joinConfiguration: {patches: {directory: /p}}\nfiles:\n- path: /p/kubeletconfiguration.yaml\n  content: \
         |\n    maxPods: «'»110«'»",
    ));
    assert_fixes(&config(
        "files:\n- path: /etc/kubernetes/manifests/a.yaml\n  content: |\n    kind: Pod\n    metadata: {name: a}\n    \
         spec: {containers: [{name: a, image: a, args: [‹\"›1‹\"›]}]}",
    ));
    assert_fixes(
        &(CONTROL_PLANE.replace("--", "«--»")
            + "          enable-admission-plugins: >-\n            NodeRestriction,«\n            »AlwaysPullImages
        extraVolumes: [{name: a, hostPath: /a, mountPath: /a, pathType: «f»‹F›ile}]
      controlPlaneEndpoint: «https://»api.example:6443«/»
      imageRepository: «k8s.gcr»‹registry.k8s›.io
    initConfiguration: {skipPhases: [‹addon/›kube-proxy]}\n"),
    );
}

#[test]
fn a_repair_may_have_several_edits_and_may_remove_a_field() {
    let deployment = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata: {name: gpu}\nspec:
  selector: {matchLabels: {cluster.x-k8s.io/deployment-name: «general»‹gpu›}}
  template:\n";
    assert_fixes(&format!(
        "{deployment}    metadata: {{labels: {{cluster.x-k8s.io/deployment-name: «general»‹gpu›}}}}\n"
    ));
    assert_fixes(&format!(
        "{deployment}    spec: {{clusterName: a}}‹\n    metadata:\n      labels:\n        \
         cluster.x-k8s.io/deployment-name: gpu›"
    ));
    assert_fixes(
        "apiVersion: infrastructure.cluster.x-k8s.io/v1beta2\nkind: AWSMachineTemplate\nmetadata: {name: a}\nspec:\n  \
         template:\n    spec:\n«      providerID: aws:///eu-west-2a/i-0a1b2c3d\n»      instanceType: t3.large\n",
    );
}

#[test]
fn what_has_no_one_right_answer_stays() {
    for spec in [
        "format: ignition\nfiles: [{path: /a}, {path: /b, permissions: u+x}]",
        "format: ignition\ndiskSetup: {filesystems: [{device: /dev/sdb, filesystem: xfs, label: a}]}",
        "format: ignition\nignition: {containerLinuxConfig: {strict: true, additionalConfig: 'storage: {disks: \
         [{device: /dev/sdb, wipeTable: true}]}'}}",
        "joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: --v=2, value: ''}]}}",
        "joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: --v, value: '2'}, {name: v, value: '3'}]}}",
    ] {
        let folder = Folder::with(&[("a.yaml", config(spec))]);
        assert_eq!((folder.run(&["a.yaml", "--fix"]).code, folder.read("a.yaml")), (1, config(spec)));
    }
}

#[test]
fn a_diff_shows_the_changed_lines_alone_and_writes_nothing() {
    let text = format!("{FAULTY}      content: Zq7\n");
    let folder = Folder::with(&[("a.yaml", &text)]);
    let run = folder.run(&["a.yaml", "--diff"]);
    assert_eq!(
        run.stdout,
        "--- a.yaml\n+++ a.yaml\n@@ -9 +9 @@\n-      permissions: \"644\"\n+      permissions: \"0644\"\n"
    );
    assert!(run.stderr.contains("would fix 1 finding in 1 file") && run.stderr.contains("1 denied"), "{}", run.stderr);
    assert_eq!((run.code, folder.read("a.yaml")), (1, text));
    assert_eq!(folder.json(&["a.yaml", "--diff"])["fixes"]["diff"], run.stdout);
}

#[test]
fn what_remains_is_reported_at_its_new_line() {
    let text = config("format: ignition\nntp:\n  servers: [a]\nbootCommands: [a]");
    assert_eq!(Folder::with(&[("a.yaml", text)]).findings(&["a.yaml", "--fix"]), ["deny cloud-init-key a.yaml:11"]);
}

#[test]
fn the_summary_says_where_machines_are_replaced() {
    let run = Folder::with(&[("a.yaml", CONTROL_PLANE)]).run(&["a.yaml", "--fix"]);
    let warning = "warning: applying the fixes will replace the machines of KubeadmControlPlane/main (a.yaml:2)";
    assert!(run.code == 0 && run.stdout.contains(warning), "{}", run.stdout);
    assert!(!Folder::with(&[("a.yaml", FAULTY)]).run(&["a.yaml", "--fix"]).stdout.contains("replace"));
}

#[test]
fn a_value_that_is_not_the_files_own_is_left_with_the_reason() {
    let aliased =
        config("format: ignition\nfiles:\n- {path: /a, permissions: &mode '644'}\n- {path: /b, permissions: *mode}");
    let merged = config("format: ignition\nfiles:\n- &a {path: /a, permissions: '644'}\n- {<<: *a, path: /b}");
    let encrypted = format!("{FAULTY}sops:\n  mac: ENC[AES256_GCM,data:AA==,type:str]\n");
    for (text, reason) in [
        (aliased, "alias"),
        (merged, "alias"),
        (encrypted, "SOPS"),
        (FAULTY.replace("644", "${MODE}"), "variable"),
        (format!("{FAULTY}---\nkind: [\n"), "cannot be read"),
    ] {
        let folder = Folder::with(&[("a.yaml", &text)]);
        let run = folder.run(&["a.yaml", "--fix", "--var=MODE=644"]);
        let line = run.stdout.lines().find(|line| line.starts_with("not fixed[file-mode]: a.yaml:"));
        assert!(run.code > 0 && line.is_some_and(|line| line.contains(reason)), "{}", run.stdout);
        assert_eq!(folder.read("a.yaml"), text);
    }
}

#[test]
fn standard_input_is_not_fixed_but_a_file_beside_it_is() {
    let folder = Folder::with(&[("a.yaml", CONTROL_PLANE)]);
    let run = folder.pipe(&["a.yaml", "-", "--fix"], FAULTY);
    assert!(run.code == 1 && run.stdout.contains("not fixed[file-mode]: <stdin>:9:7"), "{}", run.stdout);
    assert!(run.stdout.contains("1 denied") && !folder.read("a.yaml").contains("--"), "{}", run.stdout);
}

#[test]
fn a_shared_value_does_not_hold_up_the_others() {
    assert_fixes(&config(
        "format: ignition\nfiles:\n- {path: /a, permissions: &a '644'}\n- {path: /b, permissions: '‹0›600'}\n- {path: \
         /c, permissions: *a}\n- {path: /d, permissions: &unused '‹0›755'}",
    ));
}

#[test]
fn an_exempted_or_off_rule_fixes_nothing() {
    let exempt = FAULTY.replace("name: worker", "name: worker\n  annotations: {capi-policies/ignore: file-mode}");
    let off = "bootstrap-format: {settings: {rules: {file-mode: off}}}";
    let folder = Folder::with(&[("a.yaml", exempt.as_str()), ("b.yaml", FAULTY), ("values.yaml", off)]);
    assert_eq!(folder.run(&["a.yaml", "--fix"]).code, 0);
    assert_eq!(folder.run(&["b.yaml", "--fix", "--settings=values.yaml"]).code, 0);
    assert_eq!([folder.read("a.yaml"), folder.read("b.yaml")], [&*exempt, FAULTY]);
}

#[test]
fn the_earlier_revision_is_never_edited() {
    let folder = Folder::with(&[("old/a.yaml", FAULTY), ("new/a.yaml", &FAULTY.replace("motd", "issue"))]);
    assert_eq!(folder.run(&["new", "--old=old", "--fix"]).code, 0);
    assert!(folder.read("old/a.yaml") == FAULTY && folder.read("new/a.yaml").contains("0644"));
}

#[test]
fn a_classs_fault_is_fixed_in_a_template_or_a_literal_value_and_not_in_a_variable() {
    assert_fixes(include_str!("fix-class.yaml"));
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_mode_a_link_stays_and_a_read_only_file_is_left() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("real/a.yaml", FAULTY), ("locked.yaml", FAULTY)]);
    let path = |name| folder.0.path().join(name);
    symlink("real/a.yaml", path("link.yaml")).unwrap();
    fs::set_permissions(path("real/a.yaml"), fs::Permissions::from_mode(0o750)).unwrap();
    fs::set_permissions(path("locked.yaml"), fs::Permissions::from_mode(0o444)).unwrap();

    let run = folder.run(&["link.yaml", "locked.yaml", "--fix"]);
    assert!(run.code == 1 && run.stdout.contains("the file is read-only"), "{}", run.stdout);
    assert!(path("link.yaml").is_symlink() && folder.read("real/a.yaml").contains("0644"));
    assert_eq!(path("real/a.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o750);
    assert_eq!((folder.read("locked.yaml").as_str(), path("real").read_dir().unwrap().count()), (FAULTY, 1));
}

#[test]
fn a_pools_stale_secret_is_removed_and_its_comment_stays() {
    let pool = |config: &str, secret: &str| {
        format!(
            "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachinePool\nmetadata: {{name: a}}
spec:
  template:
    spec:
      version: v1.33.4
      bootstrap:
        {secret}# pinned
        configRef: {{apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: {config}}}\n"
        )
    };
    let folder = Folder::with(&[
        ("old.yaml", pool("one", "dataSecretName: one ")),
        ("new.yaml", pool("two", "dataSecretName: one ")),
    ]);
    assert_eq!(folder.run(&["new.yaml", "--old=old.yaml", "--fix", "--deny-warnings"]).code, 0);
    assert_eq!(folder.read("new.yaml"), pool("two", ""));
}

#[test]
fn a_variables_value_is_not_copied_into_the_file_and_an_unknown_name_is_no_fault() {
    let text = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata:\n  name: ${POOL}\nspec:
  selector: {matchLabels: {cluster.x-k8s.io/deployment-name: general}}
  template: {metadata: {labels: {cluster.x-k8s.io/deployment-name: general}}}\n";
    let folder = Folder::with(&[("a.yaml", text)]);
    assert!(folder.findings(&["a.yaml", "--fix"]).is_empty());
    let run = folder.run(&["a.yaml", "--fix", "--var=POOL=gpu"]);
    assert!(run.code == 1 && run.stdout.contains("the value comes from a variable"), "{}", run.stdout);
    assert_eq!(folder.read("a.yaml"), text);
}

#[test]
fn a_repair_neither_starts_to_format_a_disk_nor_trades_one_fault_for_another() {
    let health_check = |spec| {
        format!("apiVersion: cluster.x-k8s.io/v1beta1\nkind: MachineHealthCheck\nmetadata: {{name: a}}\nspec: {spec}\n")
    };
    for (text, said) in [
        (
            config("diskSetup: {filesystems: [{device: /dev/sdb, filesystem: xfs, label: a, overWrite: true}]}"),
            "did you mean",
        ),
        (config("disksetup: {partitions: [{device: /dev/sdb, layout: true, overwrite: true}]}"), "did you mean"),
        (
            config("joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: fail-swap-on, value: no}]}}"),
            "more than one way",
        ),
        (health_check("{nodeStartupTimeout: 300}"), "such as 5m or 300s"),
        (health_check("{unhealthyConditions: [{type: Ready, status: false, timeout: 5m}]}"), "must be a string"),
        (health_check("{checks: {nodeStartupTimeoutSeconds: 5m}}").replace("beta1", "beta2"), "without a unit"),
    ] {
        let folder = Folder::with(&[("a.yaml", &text)]);
        let run = folder.run(&["a.yaml", "--fix"]);
        assert!(run.stdout.contains(said), "{}", run.stdout);
        assert_eq!(folder.read("a.yaml"), text);
    }
}

#[test]
fn labels_and_annotations_get_their_quotes() {
    assert_fixes(
        "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata:\n  name: a\n  labels: {gpu: «true»‹\"true\"›}\n  \
         annotations: {release: «1.30»‹\"1.30\"›}\n",
    );
}

#[test]
fn a_diff_has_the_files_own_line_ends_and_its_whole_name() {
    let run = Folder::with(&[("a.yaml", FAULTY.replace('\n', "\r\n")), ("b c.yaml", FAULTY.trim_end().into())])
        .run(&[".", "--diff"]);
    let hunk = |end| format!("@@ -9 +9 @@\n-      permissions: \"644\"{end}+      permissions: \"0644\"{end}");
    let [with_return, unended] = ["\r\n", "\n\\ No newline at end of file\n"].map(hunk);
    assert_eq!(run.stdout, format!("--- a.yaml\n+++ a.yaml\n{with_return}--- b c.yaml\t\n+++ b c.yaml\t\n{unended}"));
}

#[test]
fn a_classs_flag_in_a_list_is_fixed_in_its_name_or_its_value() {
    let flags = "clusterConfiguration: {apiServer: {extraArgs: [{name: «--»profiling, value: 'false'}]}}";
    let patch = "{op: add, path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/-, \
                 value: {name: enable-admission-plugins, value: «n»‹N›odeRestriction}}";
    assert_fixes(
        &include_str!("fix-class.yaml")
            .replace("format: ignition", &format!("format: ignition\n        {flags}"))
            .replace("jsonPatches:", &format!("jsonPatches:\n      - {patch}")),
    );
}
