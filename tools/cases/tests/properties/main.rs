//! What holds for every policy and any input. The inputs are the cases, with parts swapped, dropped and repeated.

mod budget;
mod convert;
mod masks;
mod mutate;
mod runner;
mod scanner;

use capi_cases::{Case, Host, Native, Outcome, Response};
use capi_engine::{LookupError, ObjectSource, Query, admission};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::mutate::{Types, cases, walk};
use crate::runner::{check, config};

/// Has a digit, so that no rule takes it for the name of a field.
const SECRET: &str = "Zq7secret";

#[cfg(test)]
fn answer(case: &Case) -> Response {
    Native.answer(case).unwrap()
}

struct Empty;

impl ObjectSource for Empty {
    fn get(&self, _: &Query<'_>) -> Result<String, LookupError> {
        Err(LookupError::NotFound)
    }
}

/// The findings without their paths, which differ between API versions.
fn findings(response: &Response) -> Vec<(bool, String)> {
    let denials = response.message.iter().flat_map(|message| message.lines()).count();
    let without_paths = |(index, line): (usize, &str)| {
        let parts: Vec<_> = line.split(" (at ").next().unwrap_or(line).splitn(3, ": ").collect();
        // A longer path leaves less room for the message.
        (index < denials, format!("{}: {:.60}", parts[0], parts.last().unwrap_or(&"")))
    };
    let mut findings: Vec<_> = response.lines().enumerate().map(without_paths).collect();
    findings.sort();
    findings
}

fn plant_secret(object: &mut Value, position: usize) {
    walk(object, &mut |key, value| {
        let Value::String(text) = value else { return };
        let at = text.floor_char_boundary(position % (text.len() + 1));
        // RKE2's `config` is user data, and the scheduler's flag of that name is a path.
        let is_user_data = key == "config" && !text.starts_with('/');
        if is_user_data || ["content", "passwd", "token"].contains(&key) || key.ends_with("Commands") {
            text.insert_str(at, SECRET);
        } else if key == "additionalConfig" {
            let line_start = text[..at].rfind('\n').map_or(0, |index| index + 1);
            let lines = [
                format!("password_hash: {SECRET}\n"),
                format!("{SECRET}: a\n"),
                format!("  - *{SECRET}\n"),
                format!("'{SECRET}\n"),
            ];
            text.insert_str(line_start, &lines[position % lines.len()]);
        }
    });
}

#[cfg(test)]
fn answer_to_payload(case: &Case, payload: &[u8]) -> Response {
    serde_json::from_slice(&admission::validate(case.declaration().unwrap(), payload, &Empty)).unwrap()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_object_gets_an_answer_in_form(case in cases(Types::Any)) {
        let response = answer(&case);
        prop_assert_ne!(response.outcome(), Outcome::Error);
        prop_assert!(response.warnings.len() <= 21);
        prop_assert!(response.warnings.iter().all(|warning| warning.chars().count() <= 256 && !warning.contains('\n')));
    }

    #[test]
    fn a_payload_that_is_cut_short_is_an_error_that_repeats_none_of_it(case in cases(Types::Kept), end: Index) {
        let payload = case.payload();
        let response = answer_to_payload(&case, &payload[..end.index(payload.len())]);
        prop_assert_eq!(response.outcome(), Outcome::Error);
        prop_assert_eq!(response.lines().collect::<Vec<_>>(), ["the payload is not an admission request"]);
    }

    #[test]
    fn an_update_that_adds_no_fault_is_not_denied(mut case in cases(Types::Any)) {
        // For this rule, any edit is the fault.
        prop_assume!(case.settings()["rules"]["pool-config-edited"] != "deny");
        case.old_object = case.object.clone().or(case.old_object);
        case.object = case.old_object.clone();
        walk(case.object.as_mut().unwrap(), &mut |key, value| match (key, value) {
            ("spec", Value::Object(spec)) => drop(spec.insert("unrelated".into(), 1.into())),
            ("files", Value::Array(files)) if files.iter().all(Value::is_object) => {
                files.insert(0, json!({"path": "/new", "permissions": "0644"}));
            }
            _ => {}
        });
        let response = answer(&case);
        prop_assert_ne!(response.outcome(), Outcome::Deny, "{:?}", response.message);
    }
}

/// Any damage gets an answer. If it leaves JSON, that is the answer that serde_json's reading of the payload gets.
#[test]
fn a_damaged_payload_is_judged_by_what_it_still_says() {
    let damage = prop::collection::vec((any::<Index>(), prop_oneof![b' '..=b'~', any::<u8>()]), 1..4);
    check((cases(Types::Kept), damage), 500, |(case, damage)| {
        let mut payload = case.payload();
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut payload) = byte);
        let response = answer_to_payload(&case, &payload);
        let Ok(meaning) = serde_json::from_slice::<Value>(&payload) else { return Ok(false) };
        let expected = answer_to_payload(&case, format!("{meaning:#}").as_bytes());
        prop_assert_eq!(findings(&response), findings(&expected));
        prop_assert_eq!(response.mutated_object, expected.mutated_object);
        Ok(true)
    });
}

#[test]
fn a_fix_touches_only_its_field_and_settles() {
    check(mutate::fixing_cases(), 1000, |case| {
        let response = answer(&case);
        let Some(fixed) = response.mutated_object else { return Ok(false) };
        let patch = json_patch::diff(case.object.as_ref().unwrap(), &fixed);
        prop_assert_eq!(patch.len(), 1);
        let field = patch[0].path().as_str()[1..].replace('/', ".");
        let is_named = response.warnings[0].contains(&format!(": {field}: "));
        prop_assert!(is_named, "{field} is not in {:?}", response.warnings);
        prop_assert_eq!(answer(&Case { object: Some(fixed), ..case }).mutated_object, None);
        Ok(true)
    });
}

#[test]
fn both_api_versions_get_the_same_findings() {
    check(cases(Types::Kept), 500, |case| {
        let [Some(old), Some(new)] = ["v1beta1", "v1beta2"].map(|version| convert::case(&case, version)) else {
            return Ok(false);
        };
        // Only a v1beta1 control plane can override a Cluster's ranges and domain, so those rules are less certain there.
        let [found, in_v1beta2] = [old, new].map(|mut case| {
            if case.policy == "cluster-wiring" {
                for rule in ["kubeadm-range", "invalid-service-domain"] {
                    case.settings.get_or_insert_default()["rules"][rule] = "warn".into();
                }
            }
            findings(&answer(&case))
        });
        prop_assert_eq!(&found, &in_v1beta2);
        Ok(!found.is_empty())
    });
}

#[test]
fn a_trial_neither_denies_nor_changes_outside_an_audit() {
    let is_enforced = |case: &Case| matches!(answer(case).outcome(), Outcome::Deny | Outcome::Fix);
    check(cases(Types::Any), 500, |mut case| {
        case.user = None;
        let was_enforced = is_enforced(&case);
        case.settings.get_or_insert_default()["trial"] = true.into();
        prop_assert!(!is_enforced(&case));
        Ok(was_enforced)
    });
}

#[test]
fn a_planted_secret_is_never_repeated() {
    check((cases(Types::Any), any::<usize>()), 100, |(mut case, position)| {
        mutate::objects(&mut case).for_each(|object| plant_secret(object, position));
        let response = answer(&case);
        prop_assert!(response.lines().all(|line| !line.contains(SECRET)), "{:?}", response);
        let is_planted = mutate::objects(&mut case).any(|object| object.to_string().contains(SECRET));
        Ok(is_planted && response.lines().next().is_some())
    });
}
