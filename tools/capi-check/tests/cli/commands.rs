//! `rules`, `explain` and `request`, and what the README shows.

use capi_cases::root;
use serde_json::Value;

use crate::{FAULTY, Folder};

#[test]
fn every_rule_is_listed_and_has_a_page_with_its_example() {
    let folder = Folder::with::<&str>(&[]);
    let list = folder.run(&["rules"]).stdout;
    for rule in capi_catalog::policies().chain([&capi_whole_set::POLICY]).flat_map(|policy| policy.rules()) {
        assert_eq!(list.matches(&format!("\n{} ", rule.name)).count(), 1, "{}", rule.name);
        let page = folder.run(&["explain", rule.name]).stdout;
        assert!(page.contains(rule.source) && page.matches("```diff").count() == 1, "{}: {page}", rule.name);
    }
    let run = folder.run(&["explain", "no-such-rule"]);
    assert!(run.code == 2 && run.stderr.contains("no-such-rule"));
}

#[test]
fn a_request_is_a_create_an_update_or_a_delete() {
    let other = FAULTY.replace("worker", "other");
    let folder =
        Folder::with(&[("new.yaml", FAULTY.replace("644", "0644")), ("old.yaml", format!("{other}---\n{FAULTY}"))]);
    let request = |arguments: &[&str]| {
        serde_json::from_str::<Value>(&folder.run(&[&["request"], arguments].concat()).stdout).unwrap()
    };
    let update = request(&["new.yaml", "--old=old.yaml"]);
    assert_eq!((&update["operation"], &update["resource"]["resource"]), (&"UPDATE".into(), &"kubeadmconfigs".into()));
    assert_eq!(["object", "oldObject"].map(|key| &update[key]["spec"]["files"][0]["permissions"]), ["0644", "644"]);
    assert_eq!(request(&["new.yaml"])["operation"], "CREATE");
    assert_eq!(request(&["--old=old.yaml", "--object=kubeadmconfig/other"])["operation"], "DELETE");

    let run = folder.run(&["request", "old.yaml"]);
    assert!(run.code == 2 && run.stderr.contains("KubeadmConfig/other, KubeadmConfig/worker"), "{}", run.stderr);
}

#[test]
fn the_manual_shows_real_output() {
    for (page, name) in [
        ("README.md", "examples/manifests/upgrade-to-1.33.yaml"),
        ("docs/clusterclass.md", "examples/manifests/class-upgrade.yaml"),
    ] {
        let run = Folder::with(&[(name, std::fs::read(root().join(name)).unwrap())]).run(&[name]);
        assert!(std::fs::read_to_string(root().join(page)).unwrap().contains(&run.stdout), "{}", run.stdout);
    }
}
