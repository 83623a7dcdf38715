//! The rules that the engine adds to every policy.

use capi_model::{Object, Path, Segment, WrongType};

use crate::edit::READS_FILES;
use crate::{Actions, Edit, Findings, Operation, Policy, RuleInfo, ScalarType};

/// The annotation that lists the rules from which an object is exempt.
pub const IGNORE_ANNOTATION: &str = "capi-policies/ignore";

pub(crate) const WRONG_TYPE: RuleInfo = RuleInfo {
    name: "wrong-type",
    actions: Actions::DENY,
    about: "A field that the policy reads has the wrong type. A mutating policy runs before schema validation, so it \
            only warns, and changes nothing.",
    source: "https://github.com/kubernetes-sigs/cluster-api/tree/v1.14.0/api",
};

pub(crate) const LOOKUP_FAILED: RuleInfo = RuleInfo {
    name: "lookup-failed",
    actions: Actions::WARN_ONLY,
    about: "Another object could not be read, so the checks that need it did not run. The usual cause is a missing \
            grant or RBAC rule. An object that does not exist is no failure.",
    source: "https://github.com/kubewarden/kubewarden-controller/blob/3460bb7/crates/policy-evaluator/src/runtimes/callback.rs",
};

pub(crate) const UNKNOWN_API_VERSION: RuleInfo = RuleInfo {
    name: "unknown-api-version",
    actions: Actions::WARN_ONLY,
    about: "A core or kubeadm kind came in an API version other than v1beta1 and v1beta2, and was not checked.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/docs/book/src/reference/versions.md",
};

/// The `wrong-type` rule as a policy has it. An object's faults are no reason to keep it from being deleted.
pub(crate) fn wrong_type(policy: &Policy) -> Option<RuleInfo> {
    let actions = if policy.is_mutating() { Actions::WARN_ONLY } else { Actions::DENY };
    (policy.operations != [Operation::Delete]).then_some(RuleInfo { actions, ..WRONG_TYPE })
}

pub(crate) fn find_wrong_types(policy: &Policy, object: &Object<'_>, findings: &mut Findings) {
    let wrong_types = object.wrong_types();
    // In a provider's newer API version the type may be right.
    if wrong_types.is_empty() || object.api_version.is_none() {
        return;
    }
    let Some(rule) = wrong_type(policy) else { return };
    findings.start(&rule);
    for WrongType { path, expected, found } in wrong_types {
        let is_arguments = matches!(path.segments().last(), Some(Segment::Key("extraArgs" | "kubeletExtraArgs")));
        let advice = match (expected, found) {
            ("a string", "a number" | "a boolean") => "quote it",
            ("a string", "a mapping") => "quote any text that has a colon or braces",
            ("an integer", "a string") => "write a number without quotes",
            ("a boolean", "a string") => "write true or false without quotes",
            ("a list", "a mapping") if is_arguments && object.kind.is_kubeadm() => {
                "v1beta2 takes a list of items with a name and a value, so write that"
            }
            ("a mapping", "a list") if is_arguments => "v1beta1 takes a mapping from name to value, so write that",
            ("a list", _) => "start each item with a dash",
            _ => "change it",
        };
        let message = format!("expected {expected}, found {found}; {advice}, or the API server will refuse the object");
        let finding = findings.add(&path, message);
        if READS_FILES {
            finding.fix_in_files(conversion(expected, found).map(|to| Edit::convert(&path, to)));
        }
    }
}

/// The type that a value gets if only its quotes are wrong.
fn conversion(expected: &str, found: &str) -> Option<ScalarType> {
    match (expected, found) {
        ("a string", "a number" | "a boolean") => Some(ScalarType::String),
        ("an integer", "a string") => Some(ScalarType::Integer),
        ("a boolean", "a string") => Some(ScalarType::Boolean),
        _ => None,
    }
}

pub(crate) fn find_unknown_api_version(object: &Object<'_>, findings: &mut Findings) {
    findings.start(&UNKNOWN_API_VERSION);
    let known = object.kind.versions().join(" or ");
    findings.add(&Path::api_version(), format!("this {} was not checked; use {known}, or a newer policy", object.kind));
}
