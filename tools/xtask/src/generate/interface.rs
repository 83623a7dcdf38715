//! Tests that today's policies keep what each earlier release promised, as the chart's records of them have it.

use anyhow::Result;
use capi_cases::{read_documents, root};
use serde_json::{Value, json};

use super::chart::{earlier_versions, record, record_path};

fn members(mapping: &Value) -> impl Iterator<Item = (&String, &Value)> {
    mapping.as_object().into_iter().flatten()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Each way in which today's record breaks with a released one.
fn breaks(released: &Value, today: &Value) -> Vec<String> {
    let mut found = Vec::new();
    for (name, old) in members(&released["policies"]) {
        let (old, new) = (&old["schema"], &today["policies"][name]["schema"]);
        compare_schemas(name, old, new, &mut found);
        let [old_rules, new_rules] = [old, new].map(|schema| &schema["properties"]["rules"]["properties"]);
        for (rule, schema) in members(new_rules).filter(|(rule, _)| old_rules.get(rule).is_none()) {
            if schema["default"] != "warn" && schema["default"] != "off" {
                found.push(format!("{name}.rules.{rule} is new, so it may only warn by default"));
            }
        }
    }
    found
}

fn compare_schemas(path: &str, old: &Value, new: &Value, found: &mut Vec<String>) {
    if new.is_null() {
        return found.push(format!("{path} is gone"));
    }
    for keyword in ["type", "default"].into_iter().filter(|keyword| old[keyword] != new[keyword]) {
        found.push(format!("{path} had the {keyword} {}, and now has {}", old[keyword], new[keyword]));
    }
    for choice in items(&old["enum"]).filter(|choice| !items(&new["enum"]).any(|kept| kept == *choice)) {
        found.push(format!("{path} no longer accepts {choice}"));
    }
    for (name, property) in members(&old["properties"]) {
        compare_schemas(&format!("{path}.{name}"), property, &new["properties"][name], found);
    }
}

#[test]
fn every_released_policy_rule_default_and_setting_is_still_there() -> Result<()> {
    let versions = earlier_versions()?;
    assert_eq!(versions.first().map(String::as_str), Some("0.1.0"));
    for version in versions {
        let released = read_documents(&root().join(record_path(&version)))?.remove(0);
        assert_eq!(breaks(&released, &record()), [""; 0], "since {version}");
    }
    Ok(())
}

#[test]
fn each_kind_of_break_is_noticed() {
    let mut today = record();
    today["policies"]["machine-image"] = Value::Null;
    let settings = &mut today["policies"]["deletion-guard"]["schema"]["properties"];
    settings["lookups"] = Value::Null;
    let rules = &mut settings["rules"]["properties"];
    rules["added"] = json!({"default": "deny"});
    rules["lookup-failed"]["enum"] = json!(["warn", false]);
    rules["protected-cluster"]["default"] = "warn".into();
    rules["stranded-machines"] = Value::Null;
    let expected = [
        "deletion-guard.lookups is gone",
        r#"deletion-guard.rules.lookup-failed no longer accepts "off""#,
        r#"deletion-guard.rules.protected-cluster had the default "deny", and now has "warn""#,
        "deletion-guard.rules.stranded-machines is gone",
        "deletion-guard.rules.added is new, so it may only warn by default",
        "machine-image is gone",
    ];
    assert_eq!(breaks(&record(), &today), expected);
}
