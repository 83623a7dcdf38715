//! Every policy and the whole-set rules, on their own cases with changed values. That reaches the small parsers of each
//! rule. The input is the JSON list `[object, oldObject, cluster]`.
#![no_main]

use capi_cases::{Case, Cluster, Host, Native, Outcome};
use capi_model::Kind;
use libfuzzer_sys::Corpus;
use serde_json::Value;

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], length: usize, room: usize, seed: u32| {
    let (Ok(mut value), mut random) = (serde_json::from_slice(&bytes[..length]), fastrand::Rng::with_seed(seed.into()))
    else {
        return length;
    };
    (0..random.u8(1..4)).for_each(|_| capi_fuzz::mutate::mutate(&mut value, &mut random));
    let text = value.to_string();
    if text.len() > room {
        return length;
    }
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let Ok((object, old_object, cluster)) = serde_json::from_slice::<(Option<Value>, Option<Value>, Vec<Value>)>(bytes)
    else {
        return Corpus::Reject;
    };
    if !object.iter().chain(&old_object).chain(&cluster).all(Value::is_object) {
        return Corpus::Reject;
    }
    // This fails only for a text that is no YAML, as one with a control character is not.
    let _ = capi_whole_set::cases::reports(&String::from_iter(
        object.iter().chain(&cluster).map(|it| format!("---\n{it}\n")),
    ));

    let mut case = Case { object, old_object, cluster: Cluster::Objects(cluster), ..Case::default() };
    let Some(subject) = case.object.as_ref().or(case.old_object.as_ref()) else { return Corpus::Keep };
    let (group, _) = capi_catalog::split_api_version(subject["apiVersion"].as_str().unwrap_or_default());
    let kind = Kind::find_any(group, subject["kind"].as_str().unwrap_or_default());
    for policy in capi_catalog::policies().filter(|policy| kind.is_some_and(policy.judges)) {
        case.policy = policy.name.into();
        let response = Native.answer(&case).unwrap();
        capi_fuzz::assert_in_form(&response);
        assert_ne!(response.outcome(), Outcome::Error, "{}", policy.name);
        if let Some(repaired) = response.mutated_object {
            let again = Native.answer(&Case { object: Some(repaired), ..case.clone() }).unwrap();
            assert!(again.accepted && again.mutated_object.is_none(), "{again:?}");
        }
    }
    Corpus::Keep
});
