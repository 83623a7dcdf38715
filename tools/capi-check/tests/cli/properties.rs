//! What holds for every repository. The seeds are fixed, and a failure names its seed.
//! The environment variable `REPOSITORIES` sets how many are generated for each property.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::Value;

use crate::repository::{Repository, write};

/// The rules on a pool's two objects. They only warn of an update, since that of the other object may follow.
const WARN_ON_UPDATE: [&str; 3] = ["aws-pool-replicas", "eks-amazon-linux-2", "eks-no-image"];

/// Runs a property, which says whether its input put it to a real test, and wants enough of those.
#[cfg(test)]
fn check(at_least_per_hundred: usize, property: impl Fn(&mut Rng, u64) -> bool) {
    let runs = std::env::var("REPOSITORIES").map_or(60, |runs| runs.parse().unwrap());
    let real_tests = (0..runs).filter(|seed| property(&mut Rng::with_seed(*seed), *seed)).count();
    assert!(real_tests * 100 >= at_least_per_hundred * runs as usize, "only {real_tests} of {runs} were a real test");
}

#[cfg(test)]
fn list<'r>(result: &'r Value, key: &str) -> &'r [Value] {
    assert_eq!(result["errors"], Value::Array(Vec::new()));
    result[key].as_array().unwrap()
}

/// The findings without their files and lines, sorted. Those on the whole set depend on what shares a file.
fn findings(result: &Value) -> Vec<String> {
    let describe =
        |finding: &Value| ["severity", "rule", "object", "path"].map(|key| finding[key].to_string()).join(" ");
    let mut findings: Vec<_> =
        list(result, "findings").iter().filter(|finding| finding["policy"] != "whole-set").map(describe).collect();
    findings.sort();
    findings
}

/// The number of the environment, the namespace and the rule of each denial.
#[cfg(test)]
fn denials(result: &Value, repository: &Repository) -> BTreeSet<(usize, String, String)> {
    let denials = list(result, "findings").iter().filter(|finding| finding["severity"] == "deny").map(|finding| {
        let [file, namespace, rule] =
            [&finding["file"], &finding["object"]["namespace"], &finding["rule"]].map(|text| text.as_str().unwrap());
        let environment = repository.environments.iter().position(|one| file.contains(&format!("/{}/", one.folder)));
        (environment.unwrap(), namespace.into(), rule.into())
    });
    denials.collect()
}

#[test]
fn a_revision_against_itself_is_silent() {
    check(60, |random, seed| {
        let repository = Repository::generate(random);
        let folder = write(&[("old", &repository), ("new", &repository)]);
        let mut roots: Vec<_> = repository.environments.iter().map(|one| format!("new/{}", one.folder)).collect();
        roots.extend(repository.environments.iter().map(|one| format!("--old=old/{}", one.folder)));
        random.shuffle(&mut roots);
        for arguments in [vec!["new", "--old=old"], roots.iter().map(String::as_str).collect()] {
            let result = folder.json(&arguments);
            assert!(findings(&result).is_empty() && list(&result, "notices").is_empty(), "seed {seed}: {result:#}");
        }
        !findings(&folder.json(&["new"])).is_empty()
    });
}

#[test]
fn moving_or_renaming_files_changes_no_finding() {
    check(60, |random, seed| {
        let old = Repository::generate(random);
        let folder = write(&[("old", &old), ("moved", &old.rearrange(random)), ("rotated", &old.rotate())]);
        // Whether a field is reported as missing depends on what else its file holds.
        let findings = |result: &Value| {
            Vec::from_iter(findings(result).into_iter().filter(|it| !it.starts_with(r#""warn" "refused-value""#)))
        };
        let in_full = findings(&folder.json(&["old"]));
        for new in ["moved", "rotated"] {
            assert_eq!(findings(&folder.json(&[new])), in_full, "seed {seed}, {new}");
            assert_eq!(findings(&folder.json(&[new, "--old=old"])), [""; 0], "seed {seed}, {new}");
        }
        !in_full.is_empty()
    });
}

#[test]
fn moving_files_along_with_an_edit_changes_no_finding_or_gets_a_notice_and_adds_no_denial() {
    check(30, |random, seed| {
        let old = Repository::generate(random);
        let edited = old.edit(random);
        let folder = write(&[("old", &old), ("edited", &edited), ("moved", &edited.rearrange(random))]);
        let [in_place, moved] = ["edited", "moved"].map(|new| folder.json(&[new, "--old=old"]));
        assert_eq!(list(&in_place, "notices"), [""; 0], "seed {seed}");
        let (is_ambiguous, in_place, moved) =
            (!list(&moved, "notices").is_empty(), findings(&in_place), findings(&moved));
        if is_ambiguous {
            let is_added_denial = |finding: &&String| finding.starts_with("\"deny") && !in_place.contains(finding);
            assert_eq!(moved.iter().find(is_added_denial), None, "seed {seed}");
        } else {
            assert_eq!(moved, in_place, "seed {seed}");
        }
        !is_ambiguous && !in_place.is_empty()
    });
}

#[test]
fn a_denial_that_only_the_new_revision_has_is_found_with_old() {
    check(25, |random, seed| {
        let old = Repository::generate(random);
        let new = old.edit(random).edit(random);
        let folder = write(&[("old", &old), ("new", &new)]);
        let results = [&["old"][..], &["new"], &["new", "--old=old"]].map(|arguments| folder.json(arguments));
        let [before, after, change] = results.each_ref().map(|result| denials(result, &new));
        // Edits can look like two environments that swap their names. A notice says so, and the fault counts as old.
        let may_have_moved = |(_, namespace, rule): &(usize, String, String)| {
            !list(&results[2], "notices").is_empty() && before.iter().any(|old| (&old.1, &old.2) == (namespace, rule))
        };
        let added = after.difference(&before).filter(|denial| !may_have_moved(denial));
        let added = added.filter(|(_, _, rule)| !WARN_ON_UPDATE.contains(&rule.as_str()));
        let added = added.filter(|(environment, namespace, _)| {
            let objects = [&old, &new].map(|repository| repository.objects(&repository.environments[*environment]));
            !objects.iter().flatten().any(|object| object["metadata"]["namespace"] == **namespace && only_warns(object))
        });
        let added: Vec<_> = added.collect();
        let missed = added.iter().filter(|denial| !change.contains(denial)).map(|(environment, namespace, rule)| {
            let scene = |repository: &Repository| {
                let objects = repository.objects(&repository.environments[*environment]).into_iter();
                Value::from_iter(objects.filter(|object| object["metadata"]["namespace"] == **namespace))
            };
            format!("{rule} from {} to {}", scene(&old), scene(&new))
        });
        assert_eq!(missed.collect::<Vec<_>>().join("\n"), "", "seed {seed}");
        !added.is_empty()
    });
}

/// Whether an update of the object is never denied, may only uncover a fault that an exemption hid, or may concern what
/// a running control plane no longer reads.
fn only_warns(object: &Value) -> bool {
    let metadata = &object["metadata"];
    let is_topology_owned =
        !metadata["labels"]["topology.cluster.x-k8s.io/owned"].is_null() && object["kind"] != "Cluster";
    // The topology controller writes this reference.
    let has_adopted_a_control_plane = ["topology", "controlPlaneRef"].iter().all(|key| object["spec"][key].is_object());
    let config = &object["spec"]["kubeadmConfigSpec"];
    let has_init_only_fields =
        config["initConfiguration"].is_object() || config["clusterConfiguration"]["featureGates"].is_object();
    is_topology_owned
        || has_adopted_a_control_plane
        || has_init_only_fields
        || !metadata["deletionTimestamp"].is_null()
        || !metadata["annotations"][capi_engine::IGNORE_ANNOTATION].is_null()
}
