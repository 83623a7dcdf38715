//! The rules' documentation, which is built into the program.

use capi_catalog::CATALOG;
use capi_engine::{Policy, RuleInfo};

/// The page of the rules that every policy has.
const COMMON_PAGE: &str = include_str!("../../../docs/behaviour.md");

/// Each policy with its page, and then the rules that only this program runs.
fn pages() -> impl Iterator<Item = (&'static Policy, &'static str)> {
    CATALOG.iter().map(|entry| (entry.policy, entry.readme)).chain([(&capi_whole_set::POLICY, capi_whole_set::README)])
}

/// Every rule once, with its policy, or with `(all)` if the engine adds it.
pub(crate) fn all_rules() -> Vec<(&'static str, RuleInfo)> {
    let own = pages()
        .map(|(policy, _)| policy)
        .flat_map(|policy| policy.own_rules().into_iter().map(|rule| (policy.name, rule)));
    let mut rules: Vec<_> = own.collect();
    for rule in capi_catalog::policies().filter(|policy| !policy.is_mutating()).flat_map(|policy| policy.rules()) {
        if rules.iter().all(|(_, known)| known.name != rule.name) {
            rules.push(("(all)", rule));
        }
    }
    rules
}

pub(crate) fn rules() -> String {
    let rules = all_rules();
    let width = rules.iter().map(|(_, rule)| rule.name.len()).max().unwrap_or_default();
    let row = |(policy, rule): (&str, RuleInfo)| {
        let (default, preview) = (rule.actions.default.name(), rule.actions.preview().name());
        format!("{:<width$} {policy:<23}{default:<9}{preview:<9}{}\n", rule.name, rule.summary())
    };
    format!("{:<width$} {:<23}{:<9}{:<9}FINDS\n", "RULE", "POLICY", "DEFAULT", "PREVIEW")
        + &rules.into_iter().map(row).collect::<String>()
}

pub(crate) fn page(name: &str) -> Result<&'static str, String> {
    let heading = format!("\n### {name}\n");
    let section = pages().map(|(_, page)| page).chain([COMMON_PAGE]).find_map(|page| {
        let section = page.get(page.find(&heading)? + 1..)?;
        let end = ["\n### ", "\n## ", "\n<!--"].iter().filter_map(|next| section.find(next)).min();
        section.get(..end.unwrap_or(section.len()))
    });
    let policy = || pages().find(|(policy, _)| policy.name == name).map(|(_, page)| page);
    section
        .or_else(policy)
        .ok_or_else(|| format!("no rule or policy is called {name:?}; `capi-check rules` lists them"))
}
