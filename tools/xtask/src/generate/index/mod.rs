//! The index of all rules, by symptom and by provider.

mod sections;
mod table;

use std::fmt::Write;

use anyhow::Result;
use capi_engine::Policy;

use self::sections::{PROVIDERS, SYMPTOMS, Section};
use self::table::{Documented, Row, TABLE};
use super::{File, links, readme, whole_set};

pub(super) fn page() -> Result<File> {
    let rules = all_rules();
    let rows = table::rows(TABLE, &rules)?;
    let providers: Vec<_> = PROVIDERS.iter().map(link).collect();
    let mut text = format!("There are {} rules.\n\n**By symptom**\n\n", rows.len());
    for symptom in SYMPTOMS {
        writeln!(text, "- {}", link(symptom))?;
    }
    writeln!(text, "\n**By provider:** {}", providers.join(",\n"))?;
    text += &by_symptom(&rows)?;
    text += &by_provider(&rows)?;
    text += "\n";
    for Row { documented: Documented { rule, page, .. }, .. } in &rows {
        writeln!(text, "[`{0}`]: ../{page}#{0}", rule.name)?;
    }
    readme::fill("docs/rules.md", &text)
}

/// The policies' rules, the checker's own, and those that the engine adds to policies.
fn all_rules() -> Vec<Documented> {
    let own = |policy: &Policy, page: String, is_checker_only| {
        policy.own_rules().into_iter().map(move |rule| Documented { rule, page: page.clone(), is_checker_only })
    };
    let mut rules: Vec<_> = capi_catalog::policies()
        .flat_map(|policy| own(policy, format!("policies/{}/README.md", policy.name), false))
        .chain(own(&capi_whole_set::POLICY, whole_set::PAGE.into(), true))
        .collect();
    // A mutating policy has softer actions for the common rules, and the page shows the usual ones.
    for rule in capi_catalog::policies().filter(|policy| !policy.is_mutating()).flat_map(readme::common) {
        if rules.iter().all(|known| known.rule.name != rule.name) {
            rules.push(Documented { rule, page: readme::BEHAVIOUR_PAGE.into(), is_checker_only: false });
        }
    }
    rules
}

fn by_symptom(rows: &[Row<'_>]) -> Result<String> {
    let mut text = String::from("\n## By symptom\n");
    for symptom in SYMPTOMS {
        text += &heading(symptom);
        text += "| Provider | Rule | Default | Finds |\n|---|---|---|---|\n";
        let mut listed: Vec<_> = rows.iter().filter(|row| row.symptoms.contains(&symptom)).collect();
        listed.sort_by_key(|row| PROVIDERS.iter().position(|provider| row.providers.contains(&provider)));
        for Row { documented, providers, .. } in listed {
            let providers = providers.iter().map(|provider| provider.title).collect::<Vec<_>>().join(", ");
            let (default, summary) = (readme::default_action(&documented.rule), documented.rule.summary());
            writeln!(text, "| {providers} | {} | {default} | {summary} |", mention(documented))?;
        }
    }
    Ok(text)
}

fn by_provider(rows: &[Row<'_>]) -> Result<String> {
    let mut text = String::from("\n## By provider\n");
    for provider in PROVIDERS {
        text += &heading(provider);
        text += "| Symptom | Rules |\n|---|---|\n";
        for symptom in SYMPTOMS {
            let listed = rows.iter().filter(|row| row.providers.contains(&provider) && row.symptoms.contains(&symptom));
            let names: Vec<_> = listed.map(|row| mention(row.documented)).collect();
            if !names.is_empty() {
                writeln!(text, "| {} | {} |", symptom.title, names.join(", "))?;
            }
        }
    }
    Ok(text)
}

fn heading(Section { title, note, .. }: &Section) -> String {
    if note.is_empty() { format!("\n### {title}\n\n") } else { format!("\n### {title}\n\n{note}\n\n") }
}

fn link(section: &Section) -> String {
    format!("[{}](#{})", section.title, links::anchor(section.title))
}

/// A link to the rule, whose address is given once at the end of the page.
fn mention(documented: &Documented) -> String {
    format!("[`{}`]{}", documented.rule.name, if documented.is_checker_only { "†" } else { "" })
}
