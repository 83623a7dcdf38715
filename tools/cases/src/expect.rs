//! Comparing an answer with a case's expectation.

use anyhow::{Result, ensure};

use crate::{Case, Host, Outcome};

const MAX_WARNING_CHARS: usize = 256;

/// Each way in which a host's answer differs from what the case expects.
pub fn faults(case: &Case, host: &dyn Host) -> Result<Vec<String>> {
    let (expect, response) = (&case.expect, host.answer(case)?);
    let said = response.lines().collect::<Vec<_>>().join("\n");
    if !expect.verdict.contains(&response.outcome()) {
        return Ok(vec![format!("{:?}, expected {:?}: {said}", response.outcome(), expect.verdict)]);
    }
    let rule = case.rule.iter().map(|rule| format!("{rule}: "));
    let missing = expect.mentions.iter().cloned().chain(rule).filter(|text| !said.contains(text));
    let mut faults: Vec<_> = missing.map(|text| format!("does not mention {text:?}: {said}")).collect();
    faults.extend(expect.never.iter().filter(|text| said.contains(*text)).map(|text| format!("repeats {text:?}")));
    if response.warnings.iter().any(|warning| warning.chars().count() > MAX_WARNING_CHARS || warning.contains('\n')) {
        faults.push("a warning is too long, or has a line break".into());
    }
    if let (Some(object), Some(fixed)) = (&case.object, &response.mutated_object) {
        let mut expected = object.clone();
        json_patch::patch(&mut expected, &expect.patch)?;
        if *fixed != expected {
            faults.push(format!("wrong patch: {}", json_patch::diff(object, fixed)));
        }
        let again = host.answer(&Case { object: Some(fixed.clone()), ..case.clone() })?;
        if !matches!(again.outcome(), Outcome::Allow | Outcome::Warn) {
            faults.push("the fixed object does not pass a second time unchanged".into());
        }
    }
    Ok(faults)
}

/// Fails with every fault of every case.
pub fn assert_all_pass(cases: &[Case], host: &dyn Host) -> Result<()> {
    let mut failures = Vec::new();
    for case in cases {
        let faults = faults(case, host).unwrap_or_else(|error| vec![format!("{error:#}")]);
        failures.extend(faults.iter().map(|fault| format!("{}: {}: {fault}", case.policy, case.name)));
    }
    ensure!(!cases.is_empty(), "there are no cases");
    ensure!(failures.is_empty(), "{} faults in {} cases:\n{}", failures.len(), cases.len(), failures.join("\n"));
    Ok(())
}
