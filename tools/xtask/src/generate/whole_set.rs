//! The page of the rules that only capi-check runs.

use anyhow::{Context, Result, anyhow};
use capi_engine::Report;
use capi_whole_set::{POLICY, cases};

use super::{File, example, readme};

pub(super) const PAGE: &str = "tools/whole-set/README.md";

pub(super) fn page() -> Result<File> {
    let (rules, cases) = (POLICY.own_rules(), cases::all().map_err(|error| anyhow!(error))?);
    let mut text = readme::rule_table(&rules, &[])? + &readme::settings(&POLICY)? + readme::EACH_RULE;
    for rule in &rules {
        let case = cases.iter().find(|case| case.rule.as_deref() == Some(rule.name));
        let case = case.with_context(|| format!("the rule {} has no example", rule.name))?;
        let failing = case.text().map_err(|error| anyhow!(error))?;
        let passing = case.repaired_text().map_err(|error| anyhow!(error))?;
        let passing = passing.with_context(|| format!("the example of {} has no passesWith", rule.name))?;
        let lines: Vec<_> = cases::reports(&failing)
            .map_err(|error| anyhow!(error))?
            .iter()
            .map(Report::advice)
            .map(String::from)
            .collect();
        text += &readme::section(rule, &example::with_answer(&failing, &passing, &lines.join("\n"))?);
    }
    readme::fill(PAGE, &text)
}
