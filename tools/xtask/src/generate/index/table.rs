//! Joins the rules' declarations with the table that gives their symptoms and providers.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use capi_engine::RuleInfo;

use super::sections::{PROVIDERS, SYMPTOMS, Section};

pub(super) const TABLE: &str = include_str!("rules.txt");
const TABLE_PATH: &str = "tools/xtask/src/generate/index/rules.txt";

/// A rule, and the page that explains it, from the repository's root.
pub(super) struct Documented {
    pub(super) rule: RuleInfo,
    pub(super) page: String,
    pub(super) is_checker_only: bool,
}

/// A rule, and the sections that list it.
pub(super) struct Row<'a> {
    pub(super) documented: &'a Documented,
    pub(super) symptoms: Vec<&'static Section>,
    pub(super) providers: Vec<&'static Section>,
}

/// Fails unless the table has exactly one row for each rule.
pub(super) fn rows<'a>(table: &str, rules: &'a [Documented]) -> Result<Vec<Row<'a>>> {
    let mut unlisted: BTreeMap<_, _> = rules.iter().map(|documented| (documented.rule.name, documented)).collect();
    let mut rows = Vec::new();
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [name, symptoms, providers] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            bail!("{line:?} in {TABLE_PATH} must have three columns");
        };
        let documented = unlisted
            .remove(name)
            .with_context(|| format!("{name} is in {TABLE_PATH} twice, or is no longer a rule; remove its row"))?;
        let symptoms = sections(symptoms, SYMPTOMS).with_context(|| format!("the symptoms of {name} are wrong"))?;
        let providers = sections(providers, PROVIDERS).with_context(|| format!("the providers of {name} are wrong"))?;
        rows.push(Row { documented, symptoms, providers });
    }
    let missing: Vec<_> = unlisted.into_keys().collect();
    ensure!(missing.is_empty(), "add a row to {TABLE_PATH} for {}", missing.join(", "));
    Ok(rows)
}

/// The sections with these keys, in the order of the page.
fn sections(keys: &str, known: &'static [Section]) -> Result<Vec<&'static Section>> {
    let keys: Vec<_> = keys.split_whitespace().collect();
    let found: Vec<_> = known.iter().filter(|section| keys.contains(&section.key)).collect();
    let choices = || known.iter().map(|section| section.key).collect::<Vec<_>>().join(", ");
    ensure!(!found.is_empty() && found.len() == keys.len(), "name one or more of {}", choices());
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::super::all_rules;
    use super::*;

    fn complaint(table: &str) -> String {
        format!("{:#}", rows(table, &all_rules()).err().unwrap())
    }

    fn without(name: &str) -> String {
        TABLE.lines().filter(|line| line.split(' ').next() != Some(name)).map(|line| format!("{line}\n")).collect()
    }

    #[test]
    fn every_rule_has_a_row_and_every_section_a_rule() {
        let rules = all_rules();
        let rows = rows(TABLE, &rules).unwrap();
        assert_eq!(rows.len(), rules.len());
        for section in SYMPTOMS.iter().chain(PROVIDERS) {
            let is_used = rows.iter().any(|row| row.symptoms.contains(&section) || row.providers.contains(&section));
            assert!(is_used, "no rule is listed under {}", section.key);
        }
    }

    #[test]
    fn a_rule_without_a_row_is_named() {
        for name in ["removed-flag", "unknown-field", "lookup-failed"] {
            assert_eq!(complaint(&without(name)), format!("add a row to {TABLE_PATH} for {name}"));
        }
    }

    #[test]
    fn a_row_without_a_rule_is_named() {
        for name in ["retired-rule", "removed-flag"] {
            assert!(complaint(&format!("{TABLE}{name} | join | any")).starts_with(&format!("{name} is in")));
        }
    }

    #[test]
    fn a_row_needs_known_sections() {
        let with = |columns| complaint(&format!("{}file-mode | {columns}", without("file-mode")));
        assert!(
            with("join jion | any").starts_with("the symptoms of file-mode are wrong: name one or more of refused")
        );
        assert!(with("join |").starts_with("the providers of file-mode are wrong"));
        assert!(with("join").ends_with("must have three columns"));
    }
}
