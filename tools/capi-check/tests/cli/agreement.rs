//! capi-check and the policies give the same answers. Another test shows that the modules give the native ones.

use capi_cases::{Case, Cluster, Host, Native, Outcome, all_cases};
use serde_json::{Value, json};

use crate::Folder;

/// Whether a user applies or deletes the object, with look-ups that work. Only that has a counterpart in files.
fn is_first_hand(case: &Case) -> bool {
    let is_filled = |value: &Value| value.as_array().is_some_and(|items| !items.is_empty());
    let is_second_hand = case.old_object.is_none()
        && case.object.iter().map(|object| &object["metadata"]).any(|metadata| {
            is_filled(&metadata["ownerReferences"])
                || is_filled(&metadata["finalizers"])
                || !metadata["labels"]["velero.io/restore-name"].is_null()
        });
    !is_second_hand
        && case.user.as_deref() != Some("")
        && case.sub_resource.is_none()
        && case.options.is_none()
        && !matches!(case.cluster, Cluster::Forbidden)
}

fn rule_of(line: &str) -> &str {
    line.split(':').next().unwrap_or_default()
}

#[test]
fn every_first_hand_case_gets_the_policys_own_lines() {
    let cases: Vec<_> = all_cases().unwrap().into_iter().filter(is_first_hand).collect();
    assert!(cases.len() > 400);
    let mut disagreements = Vec::new();
    for case in cases {
        let subject = case.object.as_ref().or(case.old_object.as_ref()).unwrap();
        let is_subject = |kind: &Value, name: &Value| *kind == subject["kind"] && *name == subject["metadata"]["name"];
        let neighbours =
            || case.cluster.objects().iter().filter(|object| !is_subject(&object["kind"], &object["metadata"]["name"]));
        let revision =
            |object: &Option<Value>| json!(neighbours().cloned().chain(object.clone()).collect::<Vec<_>>()).to_string();
        let settings = json!({&case.policy: {"settings": case.settings()}}).to_string();
        let folder = Folder::with(&[
            ("new.json", revision(&case.object)),
            ("old.json", revision(&case.old_object)),
            ("settings.json", settings),
        ]);
        let arguments = ["new.json", "--old=old.json", "--settings=settings.json"];

        let response = Native.answer(&case).unwrap();
        if response.outcome() == Outcome::InvalidSettings {
            let run = folder.run(&arguments);
            assert!(run.code == 2 && run.stderr.contains(response.message.as_ref().unwrap()), "{}", case.name);
            continue;
        }
        let result = folder.json(&arguments);
        let findings = result["findings"].as_array().unwrap().iter();
        let seen = findings.flat_map(|finding| finding["admission"].as_array().unwrap());
        let seen = seen.filter(|seen| seen["policy"] == case.policy);
        if subject["kind"] == "ClusterClass" {
            let seen: Vec<_> = seen.map(|seen| rule_of(seen["message"].as_str().unwrap())).collect();
            // In files each Cluster is judged, and not the class on its behalf. An unchanged Cluster is silent on its
            // old faults, so only the denials have counterparts.
            let denials = response.message.iter().flat_map(|message| message.lines()).map(rule_of);
            let missed = denials.filter(|rule| !seen.contains(rule));
            disagreements.extend(missed.map(|rule| format!("{}: files lack {rule}", case.name)));
            continue;
        }
        let seen = seen.filter(|seen| is_subject(&seen["object"]["kind"], &seen["object"]["name"]));
        let mut ours: Vec<_> =
            seen.map(|seen| (seen["severity"] == "deny", seen["message"].as_str().unwrap())).collect();
        let denials = response.message.iter().flat_map(|message| message.lines()).map(|line| (true, line));
        let mut theirs: Vec<_> = denials.chain(response.warnings.iter().map(|line| (false, line.as_str()))).collect();
        // Admission lists twenty and counts the rest.
        if let Some((_, rest)) = theirs.pop_if(|(_, line)| line.starts_with("and ")) {
            assert_eq!(rest, format!("and {} more findings", ours.len() - theirs.len()));
            ours.retain(|line| theirs.contains(line));
        }
        // Admission cannot tell that a template is missing if it may not read the kind.
        ours.retain(|line| rule_of(line.1) != "missing-template" || theirs.contains(line));
        ours.sort_unstable();
        theirs.sort_unstable();
        if ours != theirs {
            disagreements.push(format!("{}: {}\n  files: {ours:?}\n  admission: {theirs:?}", case.policy, case.name));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}
