//! What holds for every policy and any input. The inputs are the cases, with parts swapped, dropped and repeated.

mod convert;
mod mutate;

use capi_cases::{Case, Host, Native, Outcome, Response};
use capi_engine::{LookupError, ObjectSource, Query, admission};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::mutate::{Types, cases, walk};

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
        if ["content", "passwd", "token", "config"].contains(&key) || key.ends_with("Commands") {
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

fn config() -> ProptestConfig {
    ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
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
    fn any_damage_to_a_payload_gets_an_answer(
        case in cases(Types::Kept),
        damage in prop::collection::vec(any::<(usize, u8)>(), 1..4),
    ) {
        let mut payload = case.payload();
        let length = payload.len();
        damage.into_iter().for_each(|(position, byte)| payload[position % length] = byte);
        let response = admission::validate(case.declaration().unwrap(), &payload, &Empty);
        let response: Response = serde_json::from_slice(&response).unwrap();
        prop_assert!(response.accepted || response.message.is_some());
    }

    #[test]
    fn a_fix_touches_only_its_field_and_settles(case in mutate::fixing_cases()) {
        let response = answer(&case);
        if let Some(fixed) = response.mutated_object {
            let patch = json_patch::diff(case.object.as_ref().unwrap(), &fixed);
            prop_assert_eq!(patch.len(), 1);
            let field = patch[0].path().as_str()[1..].replace('/', ".");
            let is_named = response.warnings[0].contains(&format!(": {field}: "));
            prop_assert!(is_named, "{field} is not in {:?}", response.warnings);
            prop_assert_eq!(answer(&Case { object: Some(fixed), ..case }).mutated_object, None);
        }
    }

    #[test]
    fn both_api_versions_get_the_same_findings(case in cases(Types::Kept)) {
        if let [Some(old), Some(new)] = ["v1beta1", "v1beta2"].map(|version| convert::case(&case, version)) {
            prop_assert_eq!(findings(&answer(&old)), findings(&answer(&new)));
        }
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

    #[test]
    fn a_trial_neither_denies_nor_changes_outside_an_audit(mut case in cases(Types::Any)) {
        case.settings.get_or_insert_default()["trial"] = true.into();
        case.user = None;
        prop_assert!(!matches!(answer(&case).outcome(), Outcome::Deny | Outcome::Fix));
    }

    #[test]
    fn a_planted_secret_is_never_repeated(mut case in cases(Types::Any), position in any::<usize>()) {
        mutate::objects(&mut case).for_each(|object| plant_secret(object, position));
        let response = answer(&case);
        prop_assert!(response.lines().all(|line| !line.contains(SECRET)), "{:?}", response);
    }
}
