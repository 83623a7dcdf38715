//! A look-up brings all that a policy reads of another object, and no secret.

use capi_cases::{Case, Cluster, GetResource, Native, Response, all_cases};
use capi_engine::{LookupError, ObjectSource, Query, admission};
use proptest::prelude::*;

use crate::mutate::cases_with_neighbours;
use crate::runner::check;

/// Answers with whole objects, whatever the masks.
struct Unmasked<'a>(&'a Cluster);

impl ObjectSource for Unmasked<'_> {
    fn get(&self, query: &Query<'_>) -> Result<String, LookupError> {
        let answer = self.0.get(&GetResource {
            api_version: format!("{}/{}", query.kind.group(), query.version),
            kind: query.kind.name.into(),
            name: query.name.into(),
            namespace: Some(query.namespace.into()),
            disable_cache: query.uncached,
            field_masks: Some(["spec".into(), "status".into()].into()),
        });
        answer.map(|object| object.to_string()).map_err(|text| LookupError::from_host_text(&text, query))
    }
}

/// Whether any object was found, so that the comparison means something.
#[cfg(test)]
fn compare_with_whole_objects(case: &Case) -> Result<bool, TestCaseError> {
    let (masked, exchanges) = Native::record(case).unwrap();
    let policy = case.declaration().unwrap();
    // A policy that renders templates asks for all of them.
    if policy.name == "cluster-topology" || !exchanges.iter().any(|(_, answer)| answer.is_ok()) {
        return Ok(false);
    }
    let whole = admission::validate(policy, &case.payload(), &Unmasked(&case.cluster));
    prop_assert_eq!(masked, serde_json::from_slice::<Response>(&whole).unwrap(), "{}", case.name);
    Ok(true)
}

#[test]
fn masks_change_no_answer() {
    all_cases().unwrap().iter().for_each(|case| _ = compare_with_whole_objects(case).unwrap());
    check(cases_with_neighbours(), 200, |case| compare_with_whole_objects(&case));
}

#[test]
fn no_mask_brings_files_commands_or_tokens() {
    let secrets =
        ["files", "users", "discovery", "bootstrapTokens", "additionalUserData", "extraEnvs", "variables", "proxy"];
    // These hold some of the above, so a mask must not end there.
    let holders = ["spec", "kubeadmConfigSpec", "initConfiguration", "joinConfiguration", "agentConfig", "ignition"];
    for policy in capi_catalog::policies().filter(|policy| policy.name != "cluster-topology") {
        for mask in policy.grants().flat_map(|kind| policy.looks_up.unwrap()(kind)) {
            let keys: Vec<_> = mask.split('.').collect();
            let has_secret = keys.iter().any(|key| secrets.contains(key) || key.ends_with("Commands"));
            assert!(!has_secret && !holders.contains(keys.last().unwrap()), "{}: {mask}", policy.name);
        }
    }
}
