//! Every case in `cases/`.

use capi_engine::Report;
use capi_whole_set::{POLICY, cases};

fn lines(reports: &[Report]) -> String {
    reports.iter().map(|report| format!("  {}: {}: {}\n", report.rule(), report.anchor(), report.advice())).collect()
}

#[test]
fn every_case_gets_its_findings_and_its_repair_gets_none() {
    let mut failures = Vec::new();
    for case in cases::all().unwrap() {
        let name = case.rule.as_ref().unwrap_or(&case.name);
        let reports = case.text().and_then(|text| cases::reports(&text)).expect(name);
        let found = reports.iter().map(|report| format!("{:?} {}", report.severity, report.rule()).to_lowercase());
        let said = lines(&reports);
        assert_eq!(case.finds.is_empty(), case.says.is_empty(), "{name} must say what it finds");
        if !found.eq(case.finds.iter().cloned()) || !case.says.iter().all(|text| said.contains(text)) {
            failures.push(format!("{name}: expected {:?} with {:?}, found\n{said}", case.finds, case.says));
        }
        let repaired = case.repaired_text().expect(name).map(|text| cases::reports(&text).expect(name));
        failures.extend(repaired.filter(|it| !it.is_empty()).map(|it| format!("{name}, repaired:\n{}", lines(&it))));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_rule_has_a_failing_and_a_passing_example() {
    let cases = cases::all().unwrap();
    for rule in POLICY.own_rules() {
        let example = cases.iter().find(|case| case.rule.as_deref() == Some(rule.name)).expect(rule.name);
        assert!(example.finds.iter().any(|finding| finding.ends_with(rule.name)), "{}", rule.name);
        assert!(example.repaired_text().unwrap().is_some(), "{}", rule.name);
    }
}
