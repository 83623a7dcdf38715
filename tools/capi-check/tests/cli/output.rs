//! The output formats.

use serde_json::Value;

use crate::{FAULTY, Folder};

#[test]
fn text_is_like_a_compilers_and_has_no_colour_in_a_pipe() {
    let expected = r#"error[file-mode]: Ignition reads the mode "644" as a decimal number, so the file gets other permissions; write "0644"
 --> a.yaml:9:7
  |
9 |       permissions: "644"
  |       ^^^^^^^^^^^^^^^^^^
  |
  = note: KubeadmConfig/worker spec.files[0].permissions
  = help: --fix can repair this

judged 1 object in 1 file: 1 denied, 0 to fix, 0 warnings
skipped: checks on 1 object for lack of a Kubernetes version
for a rule's reasons and an example, run: capi-check explain file-mode
"#;
    assert_eq!(Folder::with(&[("a.yaml", FAULTY)]).run(&["a.yaml"]).stdout, expected);
}

#[test]
fn no_format_shows_a_secret_even_on_the_line_of_a_finding() {
    let block = format!(
        "{FAULTY}      content: Zq7 {{{{ v1.region }}}}
    - {{content: Zq7, path: a, permissions: '644', owner: Zq7}} # Zq7
    - content: Zq7
      path: /b
  preKubeadmCommands: ['Zq7 {{{{ v1.region }}}}']
  bootCommands: [Zq7]
  users: Zq7
  mounts: [['//user:Zq7@nas/a', /a]]
  joinConfiguration: {{discovery: {{bootstrapToken: {{token: 'Zq7{{{{ v1.region }}}}'}}}}}}
  ignition: {{containerLinuxConfig: {{additionalConfig: 'runcmd: [Zq7]'}}}}\n"
    );
    let one_line = capi_cases::parse_documents(&block).unwrap()[0].to_string();
    let folder = Folder::with(&[("a.yaml", block), ("b.json", one_line)]);
    assert_eq!(folder.findings(&["."]).len(), 22);
    for format in ["text", "json", "sarif", "github"] {
        let run = folder.run(&[".", "--format", format]);
        assert!(run.code == 1 && !run.stdout.contains("Zq7"), "{}", run.stdout);
    }
}

#[test]
fn github_gets_an_annotation() {
    let run = Folder::with(&[("a,b.yaml", FAULTY)]).run(&[".", "--format=github"]);
    assert!(
        run.stdout.starts_with("::error file=a%2Cb.yaml,line=9,col=7,title=file-mode::KubeadmConfig/worker "),
        "{}",
        run.stdout
    );
}

/// The types of `serde-sarif` are generated from the 2.1.0 schema, so a key or a type that it lacks does not survive.
#[test]
fn sarif_fits_the_schema() {
    let related = include_str!("../../../../examples/manifests/flatcar-on-kubevirt.yaml");
    let run = Folder::with(&[
        ("a b.yaml", FAULTY),
        ("b.yaml", related),
        ("c.yaml", "apiVersion: cluster.x-k8s.io/v1beta2\n["),
    ])
    .run(&[".", "--format=sarif"]);
    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    let typed: serde_sarif::sarif::Sarif = serde_json::from_value(log.clone()).unwrap();
    assert_eq!(serde_json::to_value(typed).unwrap(), log);

    let run = &log["runs"][0];
    let location = &run["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(
        (&location["artifactLocation"]["uri"], &location["region"]["startLine"]),
        (&"a%20b.yaml".into(), &9.into())
    );
    assert!(
        run["tool"]["driver"]["rules"].as_array().unwrap().iter().any(|rule| rule["id"] == run["results"][0]["ruleId"])
    );
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn a_value_that_is_written_into_a_name_or_a_key_is_not_shown() {
    let config = |version: &str, args: &str| {
        format!(
            "apiVersion: bootstrap.cluster.x-k8s.io/{version}\nkind: KubeadmConfig\nmetadata: {{name: {version}}}
spec: {{joinConfiguration: {{nodeRegistration: {{kubeletExtraArgs: {args}}}}}}}\n"
        )
    };
    let names = ["--token=Zq7", "--token Zq7", "--token\\x3dZq7"];
    let list = names.map(|name| format!("{{name: \"{name}a\", value: Zq7}}"));
    let map = [format!("\"{}\": Zq7", names[0]), format!("\"{}b\": Zq7", names[2]), format!("\"{}\": Zq7", names[1])];
    let folder = Folder::with(&[
        ("a.yaml", config("v1beta2", &format!("[{}]", list.join(", ")))),
        ("b.yaml", config("v1beta1", &format!("{{{}}}", map.join(", ")))),
    ]);
    assert_eq!(folder.findings(&["."]).iter().filter(|finding| finding.contains("dashed-flag")).count(), 6);
    for format in ["text", "json", "sarif", "github"] {
        let run = folder.run(&[".", "--format", format]);
        assert!(!run.stdout.contains("Zq7"), "{}", run.stdout);
    }
    assert!(folder.run(&["a.yaml"]).stdout.contains("name: --token=..."));
}

#[cfg(unix)]
#[test]
fn the_users_text_stays_text_in_every_format() {
    let text = "a\n::warning::b\r\u{1b}[31m\u{7f}\u{9b}\u{202e}\u{2028}##[error]##vso[c]%0A";
    let quoted = format!("\"{}\"", String::from_iter(text.chars().map(|one| format!("\\u{:04x}", u32::from(one)))));
    let faulty = FAULTY.replace("worker", &quoted).replace("/etc/motd", &quoted) + "# \u{202e}\n";
    let shown = FAULTY.replace("/etc/motd", "\"\u{202e}##[error]\"");
    let names = ["faulty", "broken", "shown"].map(|name| format!("new/{text}{name}.yaml"));
    let old = format!("old/{text}.yaml");
    let broken = FAULTY.to_owned() + "a: [";
    let folder = Folder::with(&[(&*names[0], &faulty), (&names[1], &broken), (&names[2], &shown), (&old, &broken)]);

    let option = format!("--{text}");
    let formats = ["text", "json", "sarif", "github"].map(|format| vec!["new", "--old=old", "--format", format]);
    let others = [vec![&*option], vec!["explain", text], vec!["request", &names[0]], vec!["new", "--settings", text]];
    for arguments in formats.iter().chain(&others) {
        let run = folder.run(arguments);
        let said = run.stdout + &run.stderr;
        assert!(said.contains("::warning::b"), "{said}");
        let is_raw = |one: char| (one.is_control() && one != '\n') || matches!(one, '\u{202e}' | '\u{2028}');
        assert!(!said.contains(is_raw) && !said.contains("##[") && !said.contains("##vso["), "{said}");
        assert!(!said.lines().any(|line| line.trim_start().starts_with("::warning::b")), "{said}");
        assert!(!said.lines().any(|line| line.starts_with("::") && line.contains("%0A")), "{said}");
    }
    let result = folder.json(&["new"]);
    assert_eq!(
        (&result["findings"][0]["file"], &result["findings"][0]["object"]["name"]),
        (&(*names[0]).into(), &text.into())
    );
}

#[test]
fn sarif_has_help_with_the_rules_own_page_and_doubles_braces() {
    let jinja = FAULTY.replace("  format: ignition\n", "") + "      content: '{{.Names}}'\n";
    let log: Value =
        serde_json::from_str(&Folder::with(&[("a.yaml", jinja)]).run(&[".", "--format=sarif"]).stdout).unwrap();
    let message = log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.ends_with("for a literal {{{{"), "{message}");
    for rule in log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap() {
        let (page, anchor) =
            rule["helpUri"].as_str().unwrap().split_once("/blob/main/").unwrap().1.split_once('#').unwrap();
        assert!(capi_cases::root().join(page).is_file() && rule["id"] == anchor, "{rule}");
        assert!(rule["help"]["text"].as_str().unwrap().contains(&format!("capi-check explain {anchor}")), "{rule}");
    }
}

#[test]
fn a_pull_request_that_removes_a_protected_cluster_gets_advice_for_its_own_files() {
    let cluster = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: a, labels: \
        {capi-policies/protected: 'true'}}\n";
    let folder = Folder::with(&[("base/clusters/a.yaml", cluster), ("clusters/b.yaml", FAULTY)]);
    for format in ["text", "github", "sarif"] {
        let said = folder.run(&["clusters", "--old=base/clusters", "--format", format]).stdout;
        assert!(said.contains("but it is protected; remove the label") && said.contains("clusters/a.yaml"), "{said}");
        assert!(!said.contains("kubectl label clusters") && !said.contains("base/clusters"), "{said}");
    }
}
