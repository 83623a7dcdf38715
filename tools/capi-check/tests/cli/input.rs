//! Files as people save them, and files that cannot be read.

use serde_json::Value;

use crate::{FAULTY, Folder};

const JSON: &str = r#"{"apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2", "kind": "KubeadmConfig", "metadata": {"name": "worker"},
	"spec": {"format": "ignition", "files": [{"path": "\/etc\/motd", "content": "\ud83d\ude00 \\ud83d", "permissions": "644"}]}}"#;

#[test]
fn every_saved_form_gives_the_same_finding_on_the_right_line() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", FAULTY.replace('\n', "\r\n")).encode_utf16().flat_map(unit).collect()
    };
    let listed = format!("apiVersion: v1\nkind: List\nitems:\n- {}", FAULTY.replace('\n', "\n  "));
    let merged = FAULTY
        .replace("metadata:", "status: &file {permissions: \"644\"}\nmetadata:")
        .replace("permissions: \"644\"\n", "<<: *file\n");
    let forms: [(&str, Vec<u8>, usize); 15] = [
        ("plain, with no namespace.yaml", FAULTY.into(), 9),
        ("with a namespace.yaml", FAULTY.replace("  name:", "  namespace: a\n  name:").into(), 10),
        ("several.yaml", format!("apiVersion: v1\nkind: Namespace\n---\n{FAULTY}").into(), 12),
        ("empty documents.yaml", format!("---\n---\n# nothing\n---\n{FAULTY}---\n...\n").into(), 13),
        ("comments.yaml", format!("# größer\n{}", FAULTY.replace('\n', " # note\n")).into(), 10),
        ("list.yaml", listed.into(), 12),
        ("object.json", JSON.into(), 2),
        ("stream.json", format!("{{\"apiVersion\": \"v1\", \"kind\": \"Namespace\"}}\n{JSON}\n").into(), 3),
        ("bom.yaml", format!("\u{feff}{FAULTY}").into(), 9),
        ("powershell.yaml", utf16(u16::to_le_bytes), 9),
        ("big-endian.yaml", utf16(u16::to_be_bytes), 9),
        ("crlf.yaml", FAULTY.replace('\n', "\r\n").into(), 9),
        ("merge keys.yaml", merged.into(), 3),
        ("a folder/short.yml", FAULTY.into(), 9),
        ("CAPITALS.YAML", FAULTY.trim_end().into(), 9),
    ];
    for (name, content, line) in forms {
        assert_eq!(Folder::with(&[(name, content)]).findings(&["."]), [format!("deny file-mode {name}:{line}")]);
    }
}

#[test]
fn standard_input_is_read_with_a_dash_or_with_no_path() {
    for arguments in [&["-"][..], &[]] {
        let run = Folder::with::<&str>(&[]).pipe(arguments, FAULTY);
        assert!(run.code == 1 && run.stdout.contains("<stdin>:9:7"), "{}", run.stdout);
    }
}

#[test]
fn scalars_are_typed_as_by_kubectl() {
    let folder = Folder::with(&[("a.yaml", FAULTY.replace("\"644\"", "0644\n      append: yes"))]);
    assert_eq!(folder.findings(&["."]), ["deny wrong-type a.yaml:9", "deny cloud-init-key a.yaml:10"]);
}

#[test]
fn other_files_in_a_folder_are_counted_and_skipped() {
    let files = [
        ("a.yaml", FAULTY),
        ("README.md", "# [a"),
        ("values.yaml", "a: 1"),
        ("tool.json", "{// a\n}"),
        (".git/b.yaml", "["),
    ];
    let result = Folder::with(&files).json(&[".", "a.yaml"]);
    assert_eq!((&result["summary"]["skippedFiles"], &result["summary"]["denied"]), (&3.into(), &1.into()), "{result}");
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_cause_and_the_others_are_still_checked() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let bad: [(Vec<u8>, &str); 9] = [
        ("a: 1\nb: [Zq7\nc: 2: 3\n".into(), "bad.yaml:3:2: not valid YAML"),
        (format!("{FAULTY}  format: Zq7\n").into(), "bad.yaml:10:3: duplicate key"),
        (FAULTY.replace("worker", "{{ .Release.Name }}").into(), "bad.yaml:4:10: this is an unrendered Helm template"),
        (format!("{{{{- if .Values.on }}}}\n{FAULTY}{{{{- end }}}}\n").into(), "unrendered Helm template"),
        (FAULTY.replace("/etc/motd", "{{ v1.region }}").into(), "needs quotes"),
        ("[".repeat(1 << 20).into(), "depth limit of 200"),
        (format!("a0: &a0 x\n{}", (1..30).map(level).collect::<String>()).into(), "alias expansion exceeds the limit"),
        (b"# gr\xf6\xdfer\n".into(), "line 1 is neither UTF-8 nor UTF-16"),
        (vec![b'#'; (64 << 20) + 1], "bad.yaml:1:1: this document is larger than the limit of 64 MiB"),
    ];
    for (content, cause) in bad {
        let run = Folder::with(&[("bad.yaml", content), ("good.yaml", FAULTY.into())]).run(&["bad.yaml", "good.yaml"]);
        assert!(run.code == 2 && run.stderr.contains(cause) && !run.stderr.contains("Zq7"), "{cause}: {}", run.stderr);
        assert!(run.stdout.contains("good.yaml:9:7"), "{}", run.stdout);
    }
}

#[test]
fn aliases_may_expand_in_proportion_to_their_own_document() {
    let nested = |levels: usize| {
        let level = |n: usize| format!("  a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
        format!("{FAULTY}status:\n  a0: &a0 x\n{}", (1..=levels).map(level).collect::<String>())
    };
    // The first document asks for about 1 MB, which a thousand such files would make a gigabyte.
    let run = Folder::with(&[("a.yaml", format!("{}---\n{}", nested(5), nested(3)))]).run(&["a.yaml"]);
    let refusal = "alias expansion exceeds the limit of 256 times the size of the document";
    assert!(run.code == 2 && run.stderr.matches(refusal).count() == 1, "{}", run.stderr);
    assert!(run.stdout.contains("a.yaml:26:7") && run.stdout.contains("judged 1 object"), "{}", run.stdout);

    // Together these expand to 40 MB, and none is out of proportion.
    let modest = format!("apiVersion: v1\nkind: Note\na: &a {}\nb: [{}]\n---\n", "x".repeat(10_000), "*a,".repeat(200));
    assert_eq!(Folder::with(&[("a.yaml", modest.repeat(20) + FAULTY)]).findings(&["."]), ["deny file-mode a.yaml:109"]);
}

#[test]
fn the_documents_after_one_with_a_duplicate_key_are_still_checked() {
    let run = Folder::with(&[(
        "a.yaml",
        format!("apiVersion: cluster.x-k8s.io/v1beta2\napiVersion: cluster.x-k8s.io/v1beta1\n---\n{FAULTY}"),
    )])
    .run(&["."]);
    assert!(run.code == 2 && run.stderr.contains("a.yaml:2:1: duplicate key") && run.stdout.contains("a.yaml:12:7"));
}

#[test]
fn a_missing_path_and_an_input_without_objects_are_refused() {
    let folder = Folder::with(&[("values.yaml", "a: 1")]);
    for (path, cause) in
        [("absent.yaml", "absent.yaml: No such file"), (".", "no Kubernetes objects"), ("-", "no Kubernetes objects")]
    {
        let run = folder.run(&[path]);
        assert!(run.code == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

/// The findings as `rule line`, and the errors as `line:column message`, in one file.
fn outcome(name: &str, content: &str) -> (Vec<String>, Vec<String>) {
    let result =
        Folder::with(&[(name, content), ("other.yaml", "apiVersion: v1\nkind: Namespace")]).json(&[name, "other.yaml"]);
    let each =
        |key: &str, brief: fn(&Value) -> String| result[key].as_array().into_iter().flatten().map(brief).collect();
    (
        each("findings", |finding| format!("{} {}", finding["rule"].as_str().unwrap_or_default(), finding["line"])),
        each("errors", |error| {
            format!("{}:{} {}", error["line"], error["column"], error["message"].as_str().unwrap_or_default())
        }),
    )
}

#[test]
fn what_kubectl_reads_is_read() {
    let item = FAULTY.lines().skip(2).collect::<Vec<_>>().join("\n  ");
    let typed_list =
        format!("apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfigList\nitems:\n- {item}");
    let namespace = r#"{"apiVersion": "v1", "kind": "Namespace"}"#;
    for (content, line) in [
        (FAULTY.replace("/etc/motd", r#""/etc/it\'s""#), 9),
        (format!("{FAULTY}  preKubeadmCommands: [ping 2001:db8::]\n"), 9),
        (format!("a: {{b:, c: 1}}\n---# next\n{FAULTY}"), 11),
        (FAULTY.replace("\"644\"", "!!binary NjQ0"), 9),
        (typed_list, 10),
        (JSON.replace("worker", "worker\", \"uid\": \"\u{7f}\u{80}\u{85}\u{2028}\\udc00"), 2),
        (JSON.replace("\"spec\":", &format!("\"status\": {{\"{}\"\n: 1}}, \"spec\":", "k".repeat(2000))), 3),
        (format!("{namespace}{namespace}{JSON}"), 2),
        (format!("[{namespace},\n{JSON}]"), 3),
        (format!("{namespace} # YAML from here on\n---\n{FAULTY}"), 11),
        (format!("{{apiVersion: v1, kind: Namespace}}\n---\n{FAULTY}"), 11),
    ] {
        assert_eq!(outcome("a.yaml", &content), (vec![format!("file-mode {line}")], vec![]), "{content}");
    }
}

#[test]
fn what_only_kubectl_refuses_is_an_error_only_in_an_object() {
    let link = "links: [https://a.example/?b]\n";
    assert_eq!(outcome("a.yaml", &format!("%YAML 1.2\n--- !site\n{link}")), (vec![], vec![]));
    let (findings, errors) = outcome("a.yaml", &format!("{FAULTY}{link}"));
    assert_eq!(findings, ["file-mode 9", "unknown-field 10"]);
    assert_eq!(errors, ["10:9 kubectl cannot read this: a value with a ? needs quotes inside [ ] or { }"]);
}

#[test]
fn columns_count_characters_in_a_long_line_of_json() {
    let line = JSON.replace('\n', "").replace("worker\"", &format!("worker\", \"uid\": \"{}\"", "é€".repeat(500)));
    let column = 1 + line.split("\"permissions\"").next().unwrap().chars().count();
    assert_eq!(Folder::with(&[("a.json", line)]).json(&["."])["findings"][0]["column"], column);
}

#[test]
fn an_error_names_its_cause_and_its_place() {
    for (content, error) in [
        (JSON.replace("\"ignition\",", "\"ignition\""), "2:32 not valid JSON: expected `,` or `}`"),
        (JSON.replace("\"files\"", "\"format\""), "2:33 duplicate key"),
        (JSON.replace('\t', "\u{a0}").replace("}}", "}"), "2:1 not valid JSON: a no-break space (U+00A0)"),
        ("{} {}\n{\"a\": \"\t\"}".into(), "2:8 not valid JSON: a string holds a tab"),
        (FAULTY.replace("  format", "\tformat"), "6:1 not valid YAML: a tab cannot indent"),
        (FAULTY.replace("  ", "\u{a0}\u{a0}"), "4:1 a no-break space (U+00A0)"),
        (FAULTY.replace("kind: ", "kind:\u{a0}"), "2:6 not valid YAML: a no-break space (U+00A0)"),
        (format!("```yaml\n{FAULTY}```\n"), "1:1 this line is Markdown's fence"),
        (format!("{FAULTY}...\nkind: Cluster\n"), "11:1 not valid YAML: the document ends before this text"),
    ] {
        let errors = outcome("a.yaml", &content).1;
        assert!(matches!(&errors[..], [only] if only.starts_with(error)), "{error}: {errors:?}");
    }
}

#[test]
fn a_template_of_many_documents_is_one_error() {
    let template = format!("{}---\n", FAULTY.replace("worker", "{{ .Values.name }}"));
    assert_eq!(outcome("a.yaml", &template.repeat(3)).1.len(), 1);
}

#[test]
fn a_faulty_header_is_an_error_that_names_the_object_and_hides_no_other() {
    for (right, wrong, line, cause) in [
        ("apiVersion", "apiversion", 1, "\"apiversion\" must be spelt apiVersion"),
        ("apiVersion", "api_version", 1, "\"api_version\" must be spelt apiVersion"),
        ("apiVersion", "apiVerison", 1, "\"apiVerison\" must be spelt apiVersion"),
        ("apiVersion", "version", 1, "it has no apiVersion"),
        ("apiVersion", "# apiVersion", 2, "it has no apiVersion"),
        ("kind", "Kind", 2, "\"Kind\" must be spelt kind"),
        ("kind", "knid", 2, "\"knid\" must be spelt kind"),
        ("kind", "\u{200b}kind", 2, "an invisible character (U+200B)"),
        ("kind: KubeadmConfig\n", "", 1, "it has no kind"),
        (" KubeadmConfig", "", 2, "it has no kind"),
        ("apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\n", "", 1, "it has no apiVersion"),
        ("KubeadmConfig", "kubeadmConfig", 2, "\"kubeadmConfig\" must be spelt KubeadmConfig"),
        ("KubeadmConfig", "KubeadmConfig\u{a0}", 2, "a no-break space (U+00A0)"),
        ("KubeadmConfig", "KubeadmConfig.", 2, "its kind must start with a capital letter, and have only ASCII"),
        ("/v1beta2", "", 1, "its apiVersion must be bootstrap.cluster.x-k8s.io/ and a version"),
        ("x-k8s", "xk8s", 1, "its apiVersion must be bootstrap.cluster.x-k8s.io/ and a version"),
        ("x-k8s", "k8s", 1, "its apiVersion must be bootstrap.cluster.x-k8s.io/ and a version"),
        ("spec", "Spec", 5, "\"Spec\" must be spelt spec"),
        ("bootstrap.", "", 1, "its apiVersion must be bootstrap.cluster.x-k8s.io/ and a version"),
        ("metadata", "Metadata", 3, "\"Metadata\" must be spelt metadata"),
    ] {
        let run = Folder::with(&[("a.yaml", format!("{}---\n{FAULTY}", FAULTY.replace(right, wrong)))]).run(&["."]);
        let says = [&format!("a.yaml:{line}:1: the "), &format!("\"worker\" is not a valid object: {cause}")];
        assert!(run.code == 2 && says.iter().all(|text| run.stderr.contains(*text)), "{wrong}: {}", run.stderr);
        assert!(run.stdout.contains("file-mode"), "{wrong}: {}", run.stdout);
    }
}

#[test]
fn a_faulty_header_is_found_in_json_in_lists_and_in_other_kinds() {
    let listed = |list: &str, item: &str| format!("{list}\nitems:\n- {}", item.replace('\n', "\n  "));
    for (name, content, finding_count) in [
        ("a.json", JSON.replace("apiVersion", "apiversion"), 0),
        ("a.yaml", listed("apiVersion: v1\nkind: List", &FAULTY.replace("kind", "Kind")), 0),
        ("a.yaml", listed("apiVersion: v1\nKind: List", FAULTY), 1),
        ("a.yaml", "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Clusterclass\nmetadata: {name: a}".into(), 0),
        ("a.yaml", listed("apiVersion: v1\nkind: List", FAULTY).replace("items", "Items"), 0),
        ("a.yaml", "apiVersion: v1\nmetadata: {name: a}\ndata: {b: c}".into(), 0),
    ] {
        let (findings, errors) = outcome(name, &content);
        assert!(matches!(&errors[..], [only] if only.contains("is not a valid object")), "{content}: {errors:?}");
        assert_eq!(findings.len(), finding_count, "{content}");
    }
}

#[test]
fn files_of_other_tools_have_no_faulty_header() {
    for content in [
        "apiVersion: v2\nname: chart\nversion: 1.0.0\nappVersion: v1\ntype: application",
        "kind: Deployment\nreplicaCount: 2\nmetadata: {name: app}\nappVersion: v1",
        "apiVersion: apps/v1\nmetadata: {name: app}\nimage: {tag: v1}",
        "metadata: {name: app}\nspec: {replicas: 2}",
        "resources: [a.yaml]",
        "apiVersion: cluster.k8s.io/v1alpha1\nkind: MachineDeployment\nmetadata: {name: a}",
        "kind: Kustomization\nmetadata: {name: overlay}",
        "apiVersion: kustomize.config.k8s.io/v1beta1\nmetadata: {name: overlay}",
        "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nnodes: [{role: worker}]",
        "kind: Cluster\nname: test\nnodes: [{role: worker}]",
        "apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3\nreleaseSeries: [{major: 1, minor: 0}]",
        "apiVersion: postgresql.cnpg.io/v1\nkind: Cluster\nmetadata: {name: db}",
        "apiVersion: cluster.k8s.io/v1alpha1\nkind: MachineDeployment\nmetadata: {name: a}",
        "api_version: v1\nkind: Pod\nnamespace: default",
        "apiVersion: 2023-05-01\nmetadata: {name: a}",
        "kind: pipeline\nname: default\nsteps: []",
        "- {op: add, path: /kind, value: a}",
    ] {
        assert_eq!(outcome("a.yaml", content), (vec![], vec![]), "{content}");
    }
}

#[cfg(unix)]
#[test]
fn folders_that_link_to_each_other_are_read_once_and_under_their_own_names() {
    let names: Vec<_> = (0..12).map(|index| format!("in/d{index}/a.yaml")).collect();
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), "apiVersion: v1\nkind: Namespace")).collect();
    files.extend([("in/real/b.yaml", FAULTY), ("outside/c.yaml", FAULTY)]);
    let folder = Folder::with(&files);
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, folder.0.path().join(name)).unwrap();
    for (from, to) in (0..12).flat_map(|from| (0..12).map(move |to| (from, to))) {
        link(&format!("../d{to}"), &format!("in/d{from}/to{to}"));
    }
    for (target, name) in
        [("real", "in/alias"), ("../outside", "in/linked"), ("absent", "in/dangling"), ("loop", "in/loop")]
    {
        link(target, name);
    }
    assert_eq!(folder.findings(&["in"]), ["deny file-mode in/linked/c.yaml:9", "deny file-mode in/real/b.yaml:9"]);
    assert_eq!(folder.json(&["in"])["summary"]["objects"], 14);
}
