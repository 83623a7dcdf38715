//! A rule's example, from its test case: what fails, what passes, and what the policy really says.

use std::fmt::Write;

use anyhow::{Context, Result};
use capi_cases::{Case, Cluster, Host, Native};
use similar::{ChangeTag, TextDiff};

use super::bare_yaml;

pub(super) fn render(case: &Case) -> Result<String> {
    let passing = case.passing.as_deref().with_context(|| format!("{} has no passesWith", case.name))?;
    let answer = Native.answer(case)?.lines().collect::<Vec<_>>().join("\n");
    with_answer(&situation(case)?, &situation(passing)?, &answer)
}

/// The difference between a failing text and a passing one, and then what is said of the first.
pub(super) fn with_answer(failing: &str, passing: &str, answer: &str) -> Result<String> {
    let mut text = String::from("```diff\n");
    for change in TextDiff::from_lines(failing, passing).iter_all_changes() {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        writeln!(text, "{}", format!("{sign} {}", change.value()).trim_end())?;
    }
    Ok(format!("{text}```\n\n```text\n{answer}\n```\n"))
}

fn situation(case: &Case) -> Result<String> {
    let is_alone = case.settings.is_none() && case.old_object.is_none() && case.cluster.objects().is_empty();
    let documents = (case.settings.iter().map(|settings| ("# Settings\n", settings)))
        .chain(case.cluster.objects().iter().map(|object| ("# In the cluster\n", object)))
        .chain(
            case.old_object
                .iter()
                .map(|old| (if case.object.is_some() { "# Before the update\n" } else { "# Deleted\n" }, old)),
        )
        .chain(case.object.iter().map(|object| (if is_alone { "" } else { "# Applied\n" }, object)));
    let documents =
        documents.map(|(caption, value)| Ok(format!("{caption}{}", bare_yaml(value)?))).collect::<Result<Vec<_>>>()?;
    let preface =
        if matches!(case.cluster, Cluster::Forbidden) { "# The PolicyServer may read nothing.\n" } else { "" };
    let options = case.options.iter().map(|options| Ok(format!("# With the option {}", bare_yaml(options)?)));
    Ok(format!("{preface}{}{}", options.collect::<Result<String>>()?, documents.join("---\n")))
}
