//! The result as one JSON object.

use std::io::{self, Write};

use capi_engine::Severity;
use serde_json::{Value, json};

use super::Appendix;
use super::long_list::WithFaults;
use crate::check::{Fault, Outcome};
use crate::place::Place;
use crate::revision::Object;

pub(super) fn write(outcome: &Outcome<'_>, appendix: Option<&Appendix>, out: &mut dyn Write) -> io::Result<()> {
    let mut result = json!({"errors": outcome.errors, "notices": outcome.notices, "summary": outcome.summary});
    result["findings"] = Value::Null;
    if let Some(Appendix { key, json, .. }) = appendix {
        result[key] = json.clone();
    }
    WithFaults { frame: &result, key: "findings", faults: &outcome.faults, item: finding }.write(out)
}

fn finding(fault: &Fault<'_>) -> Value {
    let mut finding = place(&fault.place);
    let admission = fault.admission.iter().map(|seen| {
        let (object, severity) = (object(seen.object), severity(seen.severity));
        json!({"policy": seen.policy, "object": object, "severity": severity, "message": seen.line})
    });
    finding["policy"] = fault.policy.into();
    finding["rule"] = fault.rule.into();
    finding["severity"] = severity(fault.severity).into();
    finding["message"] = fault.message.as_str().into();
    finding["hasFix"] = fault.has_fix().into();
    finding["overlays"] = fault.overlays.clone().into();
    finding["related"] = fault.related.iter().map(place).collect();
    finding["admission"] = admission.collect();
    finding
}

fn place(place: &Place<'_>) -> Value {
    json!({
        "file": place.file(),
        "line": place.line,
        "column": place.column,
        "object": object(place.object),
        "path": place.field,
    })
}

fn object(object: &Object) -> Value {
    let (group, kind, namespace, name) = object.identity();
    json!({"group": group, "kind": kind, "namespace": namespace, "name": name})
}

fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Deny => "deny",
        Severity::Fix => "fix",
        Severity::Warn => "warn",
    }
}
