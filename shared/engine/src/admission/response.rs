//! The response. It has the shape of the SDK's `ValidationResponse`, but passes a repaired object on as text.

use capi_model::{RawObject, Segment};
use json_patch::jsonptr::PointerBuf;
use json_patch::{PatchOperation, RemoveOperation, ReplaceOperation};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Report, Severity, Verdict};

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

    pub(super) fn to_json(&self) -> Vec<u8> {
        // Strings and text that was parsed as JSON always serialise.
        serde_json::to_vec(self).unwrap_or_default()
    }
}

/// Patches the request's own JSON, so that fields which the model does not know survive.
fn repaired(verdict: &Verdict, object: &RawObject<'_>) -> Option<Box<RawValue>> {
    let patch: Vec<_> = verdict.with(Severity::Fix).map(spec_operation).collect::<Option<_>>()?;
    let mut spec: Value = serde_json::from_str(object.spec()?).ok()?;
    json_patch::patch_unsafe(&mut spec, &patch).ok()?;
    RawValue::from_string(object.with_spec(&serde_json::to_string(&spec).ok()?)?).ok()
}

fn spec_operation(Report { finding, .. }: &Report) -> Option<PatchOperation> {
    let segments = finding.path.segments();
    let mut path = PointerBuf::new();
    for segment in segments.strip_prefix(&[Segment::Key("spec")])? {
        match *segment {
            Segment::Key(key) => path.push_back(key),
            Segment::Index(index) => path.push_back(index),
        }
    }
    Some(match finding.fix.as_ref()?.value.clone() {
        Some(value) => PatchOperation::Replace(ReplaceOperation { path, value: value.into() }),
        None => PatchOperation::Remove(RemoveOperation { path }),
    })
}
