//! `changes.txt`, which says what no program's help shows.

use anyhow::{Context, Result};

use crate::tables::{Release, SECTIONS, Section};

struct Change<'t> {
    minor: u8,
    section: Section,
    name: &'t str,
    /// `None` if the name goes.
    fact: Option<&'t str>,
}

pub(crate) struct Changes<'t>(Vec<Change<'t>>);

impl<'t> Changes<'t> {
    pub(crate) fn parse(text: &'t str) -> Result<Self> {
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let lines = lines.map(|line| parse_line(line).with_context(|| format!("changes.txt has a bad line: {line}")));
        Ok(Self(lines.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()))
    }

    pub(crate) fn minors(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|change| change.minor)
    }

    /// Release 1.`minor`, as far as it follows from the one before.
    pub(crate) fn apply(&self, minor: u8, previous: &Release) -> Release {
        let mut release = Release { is_from_programs: false, facts: previous.facts.clone() };
        for change in self.0.iter().filter(|change| change.minor == minor) {
            match change.fact {
                Some(fact) => release.set(change.section, change.name, fact),
                None => _ = release.facts.remove(&(change.section, change.name.into())),
            }
        }
        release
    }
}

fn parse_line(line: &str) -> Option<Vec<Change<'_>>> {
    let mut words = line.split_whitespace();
    let (minor, table) = (words.next()?.strip_prefix("1.")?.parse().ok()?, words.next()?);
    let section = SECTIONS.into_iter().find(|section| section.name == table)?;
    let changes = words.map(|word| match word.split_at_checked(1)? {
        ("-", name) => Some(Change { minor, section, name, fact: None }),
        ("+", item) => {
            let (name, fact) = item.split_once(':').unwrap_or((item, section.plain_fact));
            Some(Change { minor, section, name, fact: Some(fact) })
        }
        _ => None,
    });
    changes.collect()
}
