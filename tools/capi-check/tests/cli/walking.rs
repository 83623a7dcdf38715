//! What is read in a repository, what is skipped, and what the summary says of it.

use crate::{FAULTY, Folder};

const CHART_TEMPLATE: &str =
    "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata:\n  name: {{ .Release.Name }}\n";

fn healthy() -> String {
    FAULTY.replace("644", "0644")
}

#[test]
fn a_file_that_is_no_manifest_of_ours_is_an_error_only_if_it_is_named() {
    let broken: [&[u8]; 5] = [
        b"- hosts: {{ target }}\n  tasks: [\n",
        b"# gr\xf6\xdfer\n",
        b"apiVersion: v1\nKind: Secret\nmetadata: {name: a}\n",
        b"apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nlinks: [a?b]\n",
        &[b'['; 300],
    ];
    for content in broken {
        let folder = Folder::with(&[("a.yaml", healthy().as_bytes()), ("other.yaml", content)]);
        assert_eq!((folder.findings(&["."]), folder.notices(&["."])), (vec![], vec![]));
        let run = folder.run(&["a.yaml", "other.yaml"]);
        assert!(run.code == 2 && run.stderr.contains("other.yaml"), "{}", run.stderr);
    }
}

#[test]
fn a_broken_file_that_may_have_been_meant_for_us_gets_a_notice() {
    for content in ["rules:\n- apiGroups: [cluster.x-k8s.io\n".into(), FAULTY.replace("x-k8s", "xk8s")] {
        let folder = Folder::with(&[("a.yaml", healthy()), ("b.yaml", content)]);
        assert_eq!((folder.run(&["."]).code, folder.notices(&["."])), (0, vec!["unreadable-file b.yaml".into()]));
    }
}

#[test]
fn droppings_are_not_read() {
    let names =
        ["._a.yaml", ".#a.yaml", "a.yaml~", "#a.yaml#", "a.yaml.orig", "__MACOSX/a.yaml", "node_modules/a.yaml"];
    let mut files = Vec::from_iter(names.map(|name| (name, FAULTY)));
    files.extend([("go/vendor/modules.txt", ""), ("go/vendor/a.yaml", FAULTY), ("vendor/a.yaml", FAULTY)]);
    assert_eq!(Folder::with(&files).findings(&["."]), ["deny file-mode vendor/a.yaml:9"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_gets_a_notice() {
    let folder = Folder::with(&[("a.yaml", healthy())]);
    for (target, name) in [("absent", "dangling.yaml"), ("loop.yaml", "loop.yaml"), ("me@host.1", ".#a.yaml")] {
        std::os::unix::fs::symlink(target, folder.0.path().join(name)).unwrap();
    }
    assert_eq!(folder.notices(&["."]), ["unreadable-file dangling.yaml", "unreadable-file loop.yaml"]);
    assert_eq!([".", "loop.yaml"].map(|path| folder.run(&[path]).code), [0, 2]);
}

#[test]
fn a_repeated_key_is_an_error_only_in_an_object_of_cluster_api() {
    let other = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, name: b}\n";
    let folder = Folder::with(&[("a.yaml", format!("{FAULTY}---\n{other}"))]);
    assert_eq!(folder.findings(&["a.yaml"]), ["deny file-mode a.yaml:9"]);
    assert_eq!(folder.json(&["a.yaml"])["summary"]["objects"], 2);
    let stream = r#"{"apiVersion": "v1", "kind": "ConfigMap", "data": {}, "data": {}}"#.repeat(3);
    let result = Folder::with(&[("a.json", stream)]).json(&["a.json"]);
    assert_eq!((&result["errors"], &result["summary"]["objects"]), (&serde_json::json!([]), &3.into()));

    let ours = other.replace("v1\nkind: ConfigMap", "cluster.x-k8s.io/v1beta2\nkind: MachineHealthCheck");
    let run = Folder::with(&[("a.yaml", ours)]).run(&["."]);
    assert!(run.code == 2 && run.stderr.contains("a.yaml:3:21: duplicate key"), "{}", run.stderr);
}

#[test]
fn charts_are_skipped_with_one_line_that_names_a_chart_of_clusters() {
    let folder = Folder::with(&[
        ("app/Chart.yaml", "name: app"),
        ("app/templates/a.yaml", "{{ a }}"),
        ("fleet/Chart.yaml", "name: fleet"),
        ("fleet/templates/parts/a.yaml", CHART_TEMPLATE),
    ]);
    let run = folder.run(&["."]);
    let expected = "\
notice: fleet/templates: the templates of this Helm chart and 1 other chart are not checked; render a chart to check it: \
helm template fleet | capi-check -
judged 0 objects: 0 denied, 0 to fix, 0 warnings
skipped: the templates of 2 Helm charts; 2 files without Kubernetes objects
";
    assert_eq!((run.code, &*run.stdout), (0, expected));
    assert_eq!(folder.notices(&["fleet/templates/parts"]), ["helm-chart fleet/templates/parts"]);
    assert!(folder.run(&["fleet/templates/parts/a.yaml"]).stderr.contains("unrendered Helm template"));
}

#[test]
fn helms_comments_name_the_file_in_piped_output_only() {
    let output = format!(
        "---\n# Source: c/templates/a.yaml\n{}---\n# Source: c/templates/b.yaml\n{FAULTY}---\n{}",
        healthy().replace("worker", "first"),
        FAULTY.replace("worker", "last")
    );
    let folder = Folder::with(&[("saved.yaml", &output)]);
    let piped = folder.pipe(&["-"], &output).stdout;
    assert!(piped.contains("--> c/templates/b.yaml:9:7") && piped.contains("--> <stdin>:32:7"), "{piped}");
    assert_eq!(folder.findings(&["."]), ["deny file-mode saved.yaml:22", "deny file-mode saved.yaml:32"]);
}

#[test]
fn a_template_in_a_folder_gets_a_notice_and_a_named_one_an_error() {
    for template in [
        FAULTY.replace("worker", "{{.name}}"),
        FAULTY.replace("worker", "\"{{ name }}\""),
        FAULTY.replace("/etc/motd", "{{ motd_path }}"),
        FAULTY.replace("  files:", "{% if files %}\n  files:"),
        FAULTY.replace("  files:", "{{- if .files }}\n  files:"),
        FAULTY.replace("  files:", "  ${MORE_FIELDS}\n  files:"),
        FAULTY.replace("worker", "#@ data.values.name"),
    ] {
        let folder = Folder::with(&[("a.yaml", format!("{FAULTY}---\n{template}"))]);
        assert_eq!((folder.findings(&["."]), folder.notices(&["."])), (vec![], vec!["template a.yaml".into()]));
        let run = folder.run(&["a.yaml"]);
        assert!(run.code == 2 && run.stderr.contains("unrendered template"), "{template}{}", run.stderr);
    }
}

#[test]
fn a_manifest_whose_own_braces_lack_quotes_is_broken_and_no_template() {
    let class = include_str!("class.yaml");
    for broken in [
        FAULTY.replace("/etc/motd", "{{ ds.meta_data.hostname }}"),
        FAULTY.replace("/etc/motd", "{{local_hostname}}"),
        class.replace("    - name: kubelet\n", "    - name: kubelet\n      enabledIf: {{ .flag }}\n"),
    ] {
        let run = Folder::with(&[("a.yaml", broken)]).run(&["."]);
        assert!(run.code == 2 && run.stderr.contains("needs quotes"), "{}", run.stderr);
    }
}

#[test]
fn past_a_few_templates_one_notice_counts_the_rest() {
    let names = Vec::from_iter((0..9).map(|number| format!("{number}.yaml")));
    let folder = Folder::with(&Vec::from_iter(names.iter().map(|name| (&**name, CHART_TEMPLATE))));
    assert_eq!(folder.notices(&["."]).len(), 6);
    assert!(
        folder.run(&["."]).stdout.contains("notice: 5.yaml: this file and 3 other files are unrendered templates too")
    );
}

#[test]
fn patterns_exclude_as_in_gitignore() {
    let names = ["a.yaml", "in/a.yaml", "in/test/b.yaml", "test/b.yaml"];
    let folder = Folder::with(&names.map(|name| (name, FAULTY)));
    for (arguments, left) in [
        (". --exclude test", "a.yaml in/a.yaml"),
        (". --exclude test/", "a.yaml in/a.yaml"),
        (". --exclude test/**", "a.yaml in/a.yaml in/test/b.yaml"),
        (". --exclude ./test", "a.yaml in/a.yaml in/test/b.yaml"),
        (". --exclude in/*.yaml --exclude /a.yaml", "in/test/b.yaml test/b.yaml"),
        (". --exclude **/b.{yml,yaml}", "a.yaml in/a.yaml"),
        ("in --exclude in/test/**", "in/a.yaml"),
        ("in --exclude test/**", "in/a.yaml"),
        ("a.yaml test/b.yaml --exclude test", "a.yaml"),
        ("in --exclude in", ""),
    ] {
        let found = folder.findings(&Vec::from_iter(arguments.split(' '))).join(" ");
        assert_eq!(found.replace("deny file-mode ", "").replace(":9", ""), left, "{arguments}");
    }
    for (pattern, cause) in [("[a", "unclosed character class"), ("!a", "cannot be negated")] {
        let run = folder.run(&[".", "--exclude", pattern]);
        assert!(run.code == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_cluster_that_is_excluded_or_became_a_template_is_not_denied_as_removed() {
    let protected = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata:\n  name: a\n  \
                     labels: {capi-policies/protected: \"true\"}\n";
    let with = |name, content| {
        Folder::with(&[("old/test/a.yaml", protected), ("old/b.yaml", FAULTY), ("new/b.yaml", FAULTY), (name, content)])
    };
    let gone = with("new/README.md", "");
    assert_eq!(gone.findings(&["new", "--old=old"]), ["deny protected-cluster old/test/a.yaml:5"]);
    assert_eq!(gone.findings(&["new", "--old=old", "--exclude=new/test/**"]), [""; 0]);
    let renamed = protected.replace("name: a", "name: ${cluster}");
    for successor in [CHART_TEMPLATE, &renamed] {
        let findings = with("new/test/a.yaml", successor).findings(&["new", "--old=old"]);
        assert_eq!(findings, ["warn protected-cluster old/test/a.yaml:5"]);
    }
}

#[test]
fn the_summary_tells_judged_objects_from_others() {
    let folder = Folder::with(&[
        ("a.yaml", FAULTY.replace("/etc/motd", "${path}")),
        ("b.yaml", "apiVersion: v1\nkind: Namespace".into()),
        ("c.yaml", CHART_TEMPLATE.into()),
        ("test/d.yaml", FAULTY.into()),
    ]);
    let expected = "\
judged 1 object in 1 file (and read 1 other object): 1 denied, 0 to fix, 0 warnings
skipped: checks on 1 object for lack of a Kubernetes version; checks on unknown values in 1 object; 1 unrendered template; \
1 excluded path
for a rule's reasons and an example, run: capi-check explain file-mode
";
    let run = folder.run(&[".", "--exclude=test"]);
    assert!(run.stdout.ends_with(expected), "{}", run.stdout);
}
