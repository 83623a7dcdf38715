//! Which object of the earlier revision `--old` compares each object with.

use crate::Folder;

const NONE: [&str; 0] = [];

/// A protected Cluster, whose endpoint must not change.
fn cluster(host: &str) -> String {
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {{name: main, labels: {{capi-policies/protected: 'true'}}}}
spec:
  controlPlaneEndpoint: {{host: {host}.example.com, port: 6443}}
  controlPlaneRef: {{apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: main}}\n"
    )
}

/// Its flag, on line 6, is gone from 1.33.
fn control_plane(minor: u32) -> String {
    format!(
        "apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {{name: main}}
spec:
  version: v1.{minor}.0
  kubeadmConfigSpec: {{clusterConfiguration: {{apiServer: {{extraArgs: [{{name: cloud-provider, value: external}}]}}}}}}\n"
    )
}

/// The findings, and then each notice as `reason file`.
#[cfg(test)]
fn compare(files: &[(&str, String)], arguments: &str) -> Vec<String> {
    let (folder, arguments) = (Folder::with(files), Vec::from_iter(arguments.split(' ')));
    let result = folder.json(&arguments);
    let notices = result["notices"].as_array().unwrap().iter();
    let notices = notices.map(|notice| format!("{} {}", notice["reason"], notice["file"]).replace('"', ""));
    folder.findings(&arguments).into_iter().chain(notices).collect()
}

/// Production goes from 1.32 to 1.33, where staging already is.
fn promotion() -> Vec<(&'static str, String)> {
    let minors =
        [("old/prod/c.yaml", 32), ("old/staging/c.yaml", 33), ("new/prod/c.yaml", 33), ("new/staging/c.yaml", 33)];
    minors.map(|(name, minor)| (name, control_plane(minor))).into()
}

#[test]
fn roots_pair_by_name_by_nesting_or_in_order() {
    for arguments in [
        "new --old old",
        "new/prod new/staging --old old/prod --old old/staging",
        "new/prod new/staging --old old/staging --old old/prod",
        "new/prod/c.yaml new/staging/c.yaml --old old/staging/c.yaml --old old/prod/c.yaml",
        "new/staging new/prod --old old",
        "new --old old/staging --old old/prod",
        "new/prod/c.yaml --old old/prod",
        "new/prod --old old/prod/c.yaml",
        "new/prod --old old/staging --old old/prod",
    ] {
        assert_eq!(compare(&promotion(), arguments), ["deny removed-flag new/prod/c.yaml:6"], "{arguments}");
    }
    let files =
        [("a", control_plane(33)), ("b", control_plane(34)), ("x", control_plane(32)), ("y", control_plane(33))];
    assert_eq!(compare(&files, "a b --old x --old y"), ["deny removed-flag a:6", "warn removed-flag b:6"]);
    assert_eq!(compare(&files, "x y --old y --old x"), NONE);
}

#[test]
fn a_root_that_went_is_not_paired_with_one_that_came() {
    let files = ["old/prod/c", "new/prod/c"].map(|name| (name, cluster("prod")));
    let files = [&files[..], &[("old/staging/c", cluster("staging")), ("new/dev/c", cluster("dev"))]].concat();
    assert_eq!(
        compare(&files, "new/prod/c new/dev/c --old old/prod/c --old old/staging/c"),
        ["warn protected-cluster old/staging/c:3", "ambiguous-pairing new/dev/c"]
    );
    assert_eq!(
        compare(&files, "new/prod/c --old old/prod/c --old old/staging/c"),
        ["deny protected-cluster old/staging/c:3"]
    );
}

#[test]
fn a_file_against_a_folder_does_not_remove_the_files_that_were_not_named() {
    let mut files = promotion();
    files.extend([("old/staging/a.yaml", cluster("a")), ("new/staging/a.yaml", cluster("a"))]);
    assert_eq!(
        compare(&files, "new/prod/c.yaml --old old"),
        ["deny removed-flag new/prod/c.yaml:6", "wider-base null"]
    );
}

#[test]
fn standard_input_is_either_revision_but_not_both() {
    let folder = Folder::with(&[("a/c.yaml", control_plane(32)), ("b/c.yaml", control_plane(33))]);
    assert_eq!(folder.pipe(&["-", "--old=a"], &control_plane(33)).code, 1);
    assert_eq!(folder.pipe(&["b", "--old=-"], &control_plane(32)).code, 1);
    assert_eq!(folder.pipe(&["-", "--old=."], &[control_plane(33), control_plane(32)].join("---\n")).code, 0);
    let run = folder.run(&["-", "--old=-"]);
    assert!(run.code == 2 && run.stderr.contains("only one of the two revisions"), "{}", run.stderr);
}

#[test]
fn a_new_environment_is_no_update_and_does_not_hide_a_removal() {
    let files = [("one/a/c.yaml", cluster("a")), ("two/a/c.yaml", cluster("a")), ("two/b/c.yaml", cluster("b"))];
    assert_eq!(compare(&files, "two --old one"), NONE);
    assert_eq!(compare(&files, "one --old two"), ["deny protected-cluster two/b/c.yaml:3"]);
}

#[test]
fn a_removed_part_is_judged_by_the_cluster_of_its_own_environment() {
    let unprotected = cluster("a").replace("'true'", "'false'");
    let mut files = vec![("old/a/c.yaml", unprotected.clone()), ("old/a/p.yaml", control_plane(32))];
    files.extend(["old/b/c.yaml", "new/b/c.yaml"].map(|name| (name, cluster("b"))));
    files.extend(["old/b/p.yaml", "new/b/p.yaml"].map(|name| (name, control_plane(32))));
    assert_eq!(compare(&files, "new --old old"), NONE);
    files.push(("new/a/c.yaml", unprotected));
    assert_eq!(compare(&files, "new --old old"), ["warn live-cluster-part old/a/p.yaml:3"]);
    files.extend([("old/a/c.yaml", cluster("a")), ("new/a/c.yaml", cluster("a"))]);
    assert_eq!(compare(&files, "new --old old"), ["deny protected-cluster new/a/c.yaml:3"]);
}

#[test]
fn a_chain_of_promotions_is_edits_and_not_moves() {
    let minors = [("old/a/c.yaml", 32), ("old/b/c.yaml", 33), ("old/c/c.yaml", 34)];
    let minors = minors.into_iter().chain([("new/a/c.yaml", 33), ("new/b/c.yaml", 34), ("new/c/c.yaml", 35)]);
    assert_eq!(
        compare(&Vec::from_iter(minors.map(|(name, minor)| (name, control_plane(minor)))), "new --old old"),
        ["deny removed-flag new/a/c.yaml:6", "warn removed-flag new/b/c.yaml:6", "warn removed-flag new/c/c.yaml:6"]
    );
}

#[test]
fn swapped_folders_deny_nothing_and_get_a_notice() {
    let mut files = vec![("old/a/c.yaml", cluster("a")), ("old/b/c.yaml", cluster("b"))];
    files.extend([("new/a/c.yaml", cluster("b")), ("new/b/c.yaml", cluster("a"))]);
    assert_eq!(compare(&files, "new --old old"), ["ambiguous-pairing new/a", "ambiguous-pairing new/b"]);

    // By place, b would be downgraded.
    files.extend([("old/a/p.yaml", control_plane(29)), ("old/b/p.yaml", control_plane(32))]);
    files.extend([("new/a/p.yaml", control_plane(32)), ("new/b/p.yaml", control_plane(30))]);
    let result = compare(&files, "new --old old");
    assert!(result.contains(&"ambiguous-pairing new/b/p.yaml".into()), "{result:?}");
    assert!(!result.iter().any(|line| line.starts_with("deny") || line.contains("downgrade")), "{result:?}");
}

#[test]
fn two_environments_that_only_trade_one_object_have_not_swapped() {
    let mut files = Vec::from(["old/a/c.yaml", "new/a/c.yaml"].map(|name| (name, cluster("a"))));
    files.extend(["old/b/c.yaml", "new/b/c.yaml"].map(|name| (name, cluster("b"))));
    files.extend(["old/a/p.yaml", "new/b/p.yaml"].map(|name| (name, control_plane(32))));
    files.extend(["old/b/p.yaml", "new/a/p.yaml"].map(|name| (name, control_plane(33))));
    assert!(compare(&files, "new --old old").contains(&"deny removed-flag new/a/p.yaml:6".into()));
}

#[test]
fn an_object_that_moves_and_changes_is_an_update_if_only_it_can_be_meant() {
    let dev = [cluster("dev"), control_plane(32)].join("---\n");
    let both = [("old/dev/all.yaml", dev.clone()), ("new/dev/all.yaml", dev)];
    let moves = |to: [&'static str; 2], host| {
        let prod = ("old/prod/all.yaml", [cluster("prod"), control_plane(32)].join("---\n"));
        let moved = [prod, (to[0], cluster(host)), (to[1], control_plane(33))];
        compare(&[&both[..], &moved].concat(), "new --old old")
    };
    // Between the files of its folder, with its renamed folder, and with its folder into another.
    for to in [["new/prod/c.yaml", "new/prod/cp/p.yaml"], ["new/live/c.yaml", "new/live/p.yaml"]] {
        assert_eq!(moves(to, "prod"), [format!("deny removed-flag {}:6", to[1])]);
    }
    let nested = [("old/prod/c.yaml", cluster("prod")), ("new/eu/prod/c.yaml", cluster("other"))];
    assert_eq!(
        compare(&[&both[..], &nested].concat(), "new --old old"),
        ["deny changed-endpoint new/eu/prod/c.yaml:5"]
    );
    let alone = [("old/a/c.yaml", cluster("a")), ("new/b/d.yaml", cluster("b"))];
    assert_eq!(compare(&alone, "new --old old"), ["deny changed-endpoint new/b/d.yaml:5"]);

    // Nothing shows that `live` was `prod`. The flag is a new fault either way, and the endpoint is not.
    assert_eq!(
        moves(["new/live/c.yaml", "new/live/p.yaml"], "other"),
        [
            "deny removed-flag new/live/p.yaml:6",
            "warn protected-cluster old/prod/all.yaml:3",
            "ambiguous-pairing new/live/c.yaml",
            "ambiguous-pairing new/live/p.yaml"
        ]
    );
}

#[test]
fn what_all_environments_share_does_not_prove_a_rename() {
    let shared = ["old/a/p.yaml", "old/b/p.yaml", "new/a/p.yaml", "new/c/p.yaml"].map(|name| (name, control_plane(32)));
    let clusters = [("old/a/c.yaml", "a"), ("new/a/c.yaml", "a"), ("old/b/c.yaml", "b"), ("new/c/c.yaml", "c")];
    assert_eq!(
        compare(&[shared, clusters.map(|(name, host)| (name, cluster(host)))].concat(), "new --old old"),
        ["warn protected-cluster old/b/c.yaml:3", "ambiguous-pairing new/c/c.yaml"]
    );
}

#[test]
fn an_object_that_leaves_one_environment_may_not_be_the_one_that_joins_another() {
    let mut files = Vec::from(
        ["old/a/p.yaml", "old/b/p.yaml", "new/a/p.yaml", "new/b/p.yaml"].map(|name| (name, control_plane(32))),
    );
    files.extend([("old/a/c.yaml", cluster("a")), ("new/b/c.yaml", cluster("b"))]);
    assert_eq!(
        compare(&files, "new --old old"),
        ["warn protected-cluster old/a/c.yaml:3", "ambiguous-pairing new/b/c.yaml"]
    );
}

#[test]
fn too_many_candidates_only_warn() {
    let files = (0..20).flat_map(|number| {
        let marked = |minor| control_plane(minor).replace("{name: main}", &format!("{{name: main, uid: u{number}}}"));
        [(format!("old/a{number}/a.yaml"), marked(32)), (format!("new/b{number}/b.yaml"), marked(33))]
    });
    let files: Vec<_> = files.collect();
    let folder = Folder::with(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text))));
    let result = folder.json(&["new", "--old=old"]);
    assert_eq!((&result["summary"]["denied"], &result["summary"]["warned"]), (&0.into(), &20.into()));
    assert!(result["notices"][0]["message"].as_str().unwrap().contains("or 17 other places"));
}

#[test]
fn a_removed_repeat_in_one_file_only_warns() {
    let files = [("old.yaml", [cluster("a"), cluster("a")].join("---\n")), ("new.yaml", cluster("a"))];
    assert_eq!(
        compare(&files, "new.yaml --old old.yaml"),
        ["warn protected-cluster old.yaml:10", "ambiguous-pairing old.yaml"]
    );
}

#[test]
fn a_base_that_is_broken_or_absent_is_a_notice_in_every_format() {
    let broken = ("old/c.yaml", control_plane(32) + "oops: [");
    let files = [broken, ("new/c.yaml", control_plane(32)), ("bad/c.yaml", control_plane(33))];
    assert_eq!(compare(&files, "new --old old"), ["unreadable-base old/c.yaml"]);
    assert_eq!(compare(&files, "new --old absent"), ["unreadable-base absent"]);
    assert_eq!(compare(&files, "bad --old old"), ["deny removed-flag bad/c.yaml:6", "unreadable-base old/c.yaml"]);
    for (format, mark) in
        [("text", "notice: old/c.yaml:"), ("github", "::notice file=old/c.yaml,"), ("sarif", r#""level": "note""#)]
    {
        let run = Folder::with(&files).run(&["new", "--old=old", "--deny-warnings", "--format", format]);
        assert!(run.code == 0 && run.stdout.contains(mark) && run.stderr.is_empty(), "{}", run.stdout);
    }
}

#[test]
fn a_removed_object_is_annotated_under_the_new_root() {
    let folder = Folder::with(&[("base/clusters/a/c.yaml", cluster("a")), ("clusters/p.yaml", control_plane(32))]);
    for (format, mark) in [
        ("github", "::error file=clusters/a/c.yaml,line=3,"),
        ("sarif", r#""uri": "clusters/a/c.yaml""#),
        ("text", "--> clusters/a/c.yaml:3:"),
    ] {
        let run = folder.run(&["./clusters", "--old=base/clusters", "--format", format]);
        assert!(run.stdout.contains(mark), "{}", run.stdout);
    }
}

#[test]
fn a_new_environment_that_is_named_alone_replaces_no_other() {
    let files = [("old/a/c.yaml", cluster("a")), ("new/a/c.yaml", cluster("a")), ("new/b/c.yaml", cluster("b"))];
    for arguments in ["new/b/c.yaml --old=old", "new/b --old=old"] {
        assert_eq!(compare(&files, arguments), ["wider-base null"], "{arguments}");
    }
}

#[test]
fn a_base_inside_the_workspace_is_no_part_of_the_new_revision() {
    let files =
        [("base/a/c.yaml", cluster("a")), ("base/b/c.yaml", control_plane(33)), ("b/c.yaml", control_plane(33))];
    assert_eq!(compare(&files, ". --old=base"), ["deny protected-cluster base/a/c.yaml:3"]);
}
