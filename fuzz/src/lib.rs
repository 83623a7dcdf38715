//! What the fuzz targets share.

pub mod folder;
pub mod mutate;

use capi_cases::{Case, Host, Native, Outcome, Response};
use serde_json::{Value, json};

/// Panics unless the response is one that an API server can show.
pub fn assert_in_form(response: &Response) {
    assert!(response.warnings.iter().all(|warning| warning.chars().count() <= 256 && !warning.contains('\n')));
    assert_eq!(response.lines().find(|line| line.contains(char::is_control)), None);
    assert_eq!(response.accepted, response.message.is_none());
}

/// Has a policy judge a new object, and a second time if it repairs it.
pub fn judge(policy: &str, api_version: &str, kind: &str, spec: Value) {
    let object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec});
    let answer =
        |object| Native.answer(&Case { policy: policy.into(), object: Some(object), ..Case::default() }).unwrap();
    let response = answer(object);
    assert_in_form(&response);
    assert_ne!(response.outcome(), Outcome::Error);
    if let Some(repaired) = response.mutated_object {
        assert_eq!(answer(repaired).outcome(), Outcome::Allow);
    }
}
