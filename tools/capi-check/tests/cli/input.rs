//! Files as people save them, and files that cannot be read.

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
        .replace("metadata:", "x: &file {permissions: \"644\"}\nmetadata:")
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
    let bad: [(Vec<u8>, &str); 11] = [
        ("a: 1\nb: [Zq7\nc: 2: 3\n".into(), "bad.yaml:3:2: not valid YAML"),
        (format!("{FAULTY}  format: Zq7\n").into(), "bad.yaml:10:3: duplicate key"),
        (
            FAULTY.replace("worker", "${CLUSTER_NAME}-md-0").into(),
            "bad.yaml:4:9: this is an unrendered clusterctl template",
        ),
        (format!("{FAULTY}  mounts: [${{MOUNTS}}]\n").into(), "unrendered clusterctl template"),
        (FAULTY.replace("worker", "{{ .Release.Name }}").into(), "bad.yaml:4:10: this is an unrendered Helm template"),
        (format!("{{{{- if .Values.on }}}}\n{FAULTY}{{{{- end }}}}\n").into(), "unrendered Helm template"),
        (FAULTY.replace("/etc/motd", "{{ v1.region }}").into(), "needs quotes"),
        ("[".repeat(1 << 20).into(), "depth limit of 200"),
        (format!("a0: &a0 x\n{}", (1..30).map(level).collect::<String>()).into(), "alias expansion exceeds the limit"),
        (b"# gr\xf6\xdfer\n".into(), "line 1 is neither UTF-8 nor UTF-16"),
        (vec![b'\n'; (64 << 20) + 1], "limit of 64 MiB"),
    ];
    for (content, cause) in bad {
        let run = Folder::with(&[("bad.yaml", content), ("good.yaml", FAULTY.into())]).run(&["."]);
        assert!(run.code == 2 && run.stderr.contains(cause) && !run.stderr.contains("Zq7"), "{cause}: {}", run.stderr);
        assert!(run.stdout.contains("good.yaml:9:7"), "{}", run.stdout);
    }
}

#[test]
fn the_documents_after_one_with_a_duplicate_key_are_still_checked() {
    let run = Folder::with(&[("a.yaml", format!("a: 1\na: 2\n---\n{FAULTY}"))]).run(&["."]);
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
