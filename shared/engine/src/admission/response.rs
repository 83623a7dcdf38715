//! The response. It has the shape of the SDK's `ValidationResponse`, but passes a repaired object on as text.

use capi_model::RawObject;
use serde::Serialize;
use serde_json::value::RawValue;

use super::repair::repaired;
use crate::{Policy, Severity, Verdict};

#[derive(Default, Serialize)]
pub(super) struct Response {
    accepted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mutated_object: Option<Box<RawValue>>,
}

impl Response {
    pub(super) fn accept() -> Self {
        Self { accepted: true, ..Self::default() }
    }

    /// The audit scanner files code 500 as an error, not as a failed check.
    pub(super) fn not_a_request() -> Self {
        Self { message: Some("the payload is not an admission request".into()), code: Some(500), ..Self::default() }
    }

    pub(super) fn with_invalid_settings() -> Self {
        Self { warnings: vec!["the policy's settings are invalid, so nothing was checked".into()], ..Self::accept() }
    }

    /// `None` if the verdict has a repair that cannot be made.
    pub(super) fn from_verdict(verdict: &Verdict, object: &RawObject<'_>) -> Option<Self> {
        let has_fix = verdict.with(Severity::Fix).next().is_some();
        let mutated_object = if has_fix { Some(repaired(verdict, object)?) } else { None };
        let message = verdict.denial();
        Some(Self { accepted: message.is_none(), message, code: None, warnings: verdict.warnings(), mutated_object })
    }

    /// Adds the warning that the budget was spent.
    pub(super) fn cut_short(mut self, policy: &Policy) -> Self {
        self.warnings.push(format!(
            "{}: some checks did not run, since they exceed the limit on the work of one request; run capi-check on the manifests",
            policy.name
        ));
        self
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        // Strings and text that was parsed as JSON always serialise.
        serde_json::to_vec(self).unwrap_or_default()
    }
}
