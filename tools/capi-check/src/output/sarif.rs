//! The result as SARIF 2.1.0.

use std::io::{self, Write};

use capi_engine::Severity;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Appendix;
use super::long_list::WithFaults;
use crate::check::{Fault, Outcome};
use crate::escape;
use crate::explain::all_rules;
use crate::place::Place;

const REPOSITORY: &str = env!("CARGO_PKG_REPOSITORY");
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');

pub(super) fn write(outcome: &Outcome<'_>, appendix: Option<&Appendix>, out: &mut dyn Write) -> io::Result<()> {
    let rules = all_rules().into_iter().map(|(policy, rule)| {
        let help =
            format!("{} For an example, run `capi-check explain {}`. Source: {}", rule.about, rule.name, rule.source);
        json!({
            "id": rule.name,
            "shortDescription": message(rule.summary()),
            "fullDescription": message(rule.about),
            "help": message(&help),
            "helpUri": format!("{REPOSITORY}/blob/main/{}#{}", page_of(policy), rule.name),
        })
    });
    let driver = json!({
        "name": "capi-check",
        "version": env!("CARGO_PKG_VERSION"),
        "informationUri": REPOSITORY,
        "rules": rules.collect::<Vec<_>>(),
    });
    let errors = outcome.errors.iter().map(|error| notification("error", &error.to_string()));
    let notices = outcome.notices.iter().map(|notice| notification("note", &notice.to_string()));
    let warnings =
        appendix.into_iter().flat_map(|appendix| &appendix.warnings).map(|text| notification("warning", text));
    let notifications: Vec<_> = errors.chain(notices).chain(warnings).collect();
    let invocation =
        json!({"executionSuccessful": outcome.errors.is_empty(), "toolExecutionNotifications": notifications});
    let mut log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "invocations": [invocation]}],
    });
    log["runs"][0]["results"] = Value::Null;
    WithFaults { frame: &log, key: "results", faults: &outcome.faults, item: result }.write(out)
}

fn result(fault: &Fault<'_>) -> Value {
    let related = fault.related.iter().zip(1..).map(
        |(place, id)| json!({"id": id, "message": message(&place.describe()), "physicalLocation": location(place)}),
    );
    json!({
        "ruleId": fault.rule,
        "level": if fault.severity == Severity::Deny { "error" } else { "warning" },
        "message": message(&fault.describe()),
        "locations": [{"physicalLocation": location(&fault.place)}],
        "relatedLocations": related.collect::<Vec<_>>(),
    })
}

fn notification(level: &str, text: &str) -> Value {
    json!({"level": level, "message": message(text)})
}

fn location(place: &Place<'_>) -> Value {
    let path = place.annotated_file().replace(std::path::MAIN_SEPARATOR, "/");
    let uri =
        format!("{}{}", if path.starts_with('/') { "file://" } else { "" }, utf8_percent_encode(&path, ESCAPED_IN_URI));
    json!({"artifactLocation": {"uri": uri}, "region": {"startLine": place.line, "startColumn": place.column}})
}

/// The file that describes a policy's rules.
fn page_of(policy: &str) -> String {
    match capi_catalog::policy(policy) {
        Some(_) => format!("policies/{policy}/README.md"),
        None if policy == "(all)" => "docs/behaviour.md".into(),
        None => format!("tools/{policy}/README.md"),
    }
}

/// In SARIF a single brace marks a placeholder.
fn message(text: &str) -> Value {
    json!({"text": escape::line(text).replace('{', "{{").replace('}', "}}")})
}
