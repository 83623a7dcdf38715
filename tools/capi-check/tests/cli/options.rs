//! The file of options.

use crate::{FAULTY, Folder};

const OPTIONS: &str = "exclude: [/in/test]
vars: {mode: 644}
settings: ci/values.yaml
denyWarnings: true
";

fn repository(options: &str) -> Folder {
    Folder::with(&[
        (".git/HEAD", ""),
        (".capi-check.yaml", options),
        ("ci/values.yaml", "bootstrap-format: {settings: {rules: {file-mode: warn}}}"),
        ("empty.yaml", ""),
        ("in/a.yaml", &FAULTY.replace("644", "${mode}")),
        ("in/test/b.yaml", FAULTY),
    ])
}

#[test]
fn the_file_applies_wherever_the_check_starts() {
    let folder = repository(OPTIONS);
    for paths in [&["."][..], &["in"], &["in/a.yaml", "in/test/b.yaml"]] {
        assert_eq!(folder.findings(paths), ["warn file-mode in/a.yaml:9"]);
        let run = folder.run(paths);
        assert!(run.code == 1 && run.stdout.contains("\noptions: .capi-check.yaml\n"), "{}", run.stdout);
    }
    let elsewhere = Folder::with::<&str>(&[]).json(&[folder.0.path().join("in").to_str().unwrap()]);
    assert_eq!((&elsewhere["summary"]["warned"], &elsewhere["summary"]["excluded"]), (&1.into(), &1.into()));
    assert!(folder.pipe(&["-"], FAULTY).stdout.starts_with("warning[file-mode]"));
}

#[test]
fn flags_go_before_the_file() {
    let folder = repository(OPTIONS);
    assert_eq!(folder.findings(&[".", "--var=mode=0644"]), [""; 0]);
    assert_eq!(folder.findings(&[".", "--settings=empty.yaml"]), ["deny file-mode in/a.yaml:9"]);
    assert_eq!(folder.run(&[".", "--deny-warnings=false"]).code, 0);
    for flag in ["--no-options", "--options=empty.yaml"] {
        assert_eq!(folder.findings(&[".", flag]), ["deny file-mode in/test/b.yaml:9"]);
    }
}

#[test]
fn the_file_can_ask_what_breaks_at_a_version() {
    let manifest = include_str!("../../../../examples/manifests/upgrade-to-1.33.yaml").replace("v1.33.", "v1.29.");
    let folder = Folder::with(&[("a.yaml", &*manifest), (".capi-check.yaml", "upgradeTo: 1.40")]);
    assert_eq!([".", "--upgrade-to=1.30", "--diff"].map(|more| folder.run(&[".", more]).code), [1, 0, 0]);
}

#[test]
fn the_search_takes_the_nearest_file_and_ends_at_the_top_of_a_repository() {
    let folder = Folder::with(&[
        (".capi-check.yaml", "exclude: [a.yaml]"),
        ("near/.capi-check.yaml", "preview: true"),
        ("near/a.yaml", FAULTY),
        ("other/.git/HEAD", ""),
        ("other/a.yaml", FAULTY),
        ("plain/a.yaml", FAULTY),
    ]);
    assert_eq!(["near", "other", "plain"].map(|path| folder.run(&[path]).code), [1, 1, 0]);
}

#[test]
fn a_wrong_option_is_refused_with_its_line() {
    for (options, error) in [
        ("preview: true\nexcludes: [a]", "2:1: \"excludes\" is not an option; did you mean exclude?"),
        ("colour: true", "1:1: \"colour\" is not an option; the options are "),
        ("kustomize: true", "1:1: kustomize runs another program, so only the flag --kustomize can ask for it"),
        ("fix: true", "1:1: fix rewrites files, so only the flag --fix can ask for it"),
        ("exclude: a", "1:1: exclude must be a list of strings"),
        ("preview: soon", "1:1: preview must be true or false"),
        ("vars: [a=b]", "1:1: vars must be a mapping"),
        ("vars: {a-b: c}", "1:1: \"a-b\" cannot name a variable"),
        ("- a", "1:1: the options must be one mapping"),
        ("preview: true\npreview: false", "2:1: duplicate key"),
    ] {
        let run = repository(options).run(&["."]);
        assert!(run.code == 2 && run.stderr.contains(&format!(".capi-check.yaml:{error}")), "{}", run.stderr);
    }
}
