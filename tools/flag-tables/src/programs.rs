//! Asks the programs of one release what they have. Each run has `--help` or `--version`, so nothing starts.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::help;
use crate::tables::{
    API_SERVER, CIPHER_SUITES, CONTROLLER_MANAGER, GATES, KUBELET, PLUGINS, Release, SCHEDULER, Section,
};

/// No release has this flag or gate. A program that lets it pass has not looked at the others either.
const CONTROL: &str = "NoSuchName";

pub(crate) struct Programs {
    folder: PathBuf,
    pub(crate) minor: u8,
}

impl Programs {
    pub(crate) fn open(folder: PathBuf) -> Result<Self> {
        let mut programs = Self { folder, minor: 0 };
        let version = programs.run(KUBELET, &["--version".into()])?.1;
        programs.minor = version.split('.').nth(1).and_then(|minor| minor.parse().ok()).context("no version")?;
        Ok(programs)
    }

    /// All that help lists, and those of the `candidates` that the programs accept without listing them.
    pub(crate) fn read(&self, candidates: &Release) -> Result<Release> {
        let mut release = Release { is_from_programs: true, ..Release::default() };
        for program in [KUBELET, API_SERVER, CONTROLLER_MANAGER, SCHEDULER] {
            let help = self.run(program, &["--help".into()])?.1;
            help::flags(&help).for_each(|(name, value_type)| release.set(program, name, value_type));
            ensure!(release.has(program, "feature-gates"), "the help of {} cannot be read", program.name);
            help::gates(&help).for_each(|name| release.set(GATES, name, GATES.plain_fact));
            help::admission_plugins(&help).for_each(|name| release.set(PLUGINS, name, PLUGINS.plain_fact));
            help::cipher_suites(&help).for_each(|name| release.set(CIPHER_SUITES, name, CIPHER_SUITES.plain_fact));

            let unlisted = candidates.names(program).map(|(name, _)| name).filter(|name| !release.has(program, name));
            let hidden = self.accepted_flags(program, unlisted.collect())?;
            for (name, value_type) in candidates.names(program).filter(|(name, _)| hidden.contains(name)) {
                release.set(program, name, value_type);
            }
        }
        ensure!(release.has(PLUGINS, "NodeRestriction"), "the list of admission plugins cannot be read");
        self.probe_gates(candidates, &mut release)?;
        Ok(release)
    }

    /// A program stops at the first flag that it refuses, so each run settles one name, or all that are left.
    fn accepted_flags<'n>(&self, program: Section, mut open: BTreeSet<&'n str>) -> Result<BTreeSet<&'n str>> {
        let mut accepted = BTreeSet::new();
        loop {
            let flags = open.iter().chain([&CONTROL]).map(|name| format!("--{name}=0"));
            let output = self.run(program, &["--help".into()].into_iter().chain(flags).collect::<Vec<_>>())?.1;
            match (word_after(&output, "unknown flag: --"), word_after(&output, "\" for \"--")) {
                (Some(CONTROL), _) => return Ok(&accepted | &open),
                (Some(unknown), _) if open.remove(unknown) => {}
                // It has the flag, and refuses only the value.
                (_, Some(name)) if open.contains(name) => accepted.extend(open.take(name)),
                _ => bail!("{} gave an answer that cannot be read: {output}", program.name),
            }
        }
    }

    /// The programs of a release share their gates. The kubelet is not asked, since it reads them only when it starts.
    fn probe_gates(&self, candidates: &Release, release: &mut Release) -> Result<()> {
        let all: BTreeSet<String> =
            candidates.names(GATES).chain(release.names(GATES)).map(|row| row.0.into()).collect();
        let mut unknown: BTreeSet<&str> = all.iter().map(String::as_str).chain([CONTROL]).collect();
        for program in [CONTROLLER_MANAGER, API_SERVER] {
            let (mut open, mut refused) = (unknown, BTreeSet::new());
            for (value, lock) in [(true, "LockedOff"), (false, "LockedOn")] {
                while let Some(output) = self.refusal(program, &open, value)? {
                    if let Some(name) =
                        word_after(&output, "unrecognized feature gate: ").and_then(|name| open.take(name))
                    {
                        refused.insert(name);
                    } else if let Some(name) = word_after(&output, "set feature gate ").and_then(|name| open.take(name))
                    {
                        release.set(GATES, name, lock);
                    } else if output.contains("depends on") {
                        // Gates are compared with each other only after each has been accepted.
                        break;
                    } else {
                        bail!("{} gave an answer that cannot be read: {output}", program.name);
                    }
                }
            }
            ensure!(refused.contains(CONTROL), "{} does not look at its gates", program.name);
            open.into_iter().for_each(|name| release.set(GATES, name, GATES.plain_fact));
            unknown = refused;
        }
        Ok(())
    }

    /// What the program says if it refuses to set these gates.
    fn refusal(&self, program: Section, gates: &BTreeSet<&str>, value: bool) -> Result<Option<String>> {
        if gates.is_empty() {
            return Ok(None);
        }
        let list = gates.iter().map(|gate| format!("{gate}={value}")).collect::<Vec<_>>().join(",");
        // From 1.31, `--help` answers before the gates are read.
        let (succeeded, output) = self.run(program, &["--version".into(), format!("--feature-gates={list}")])?;
        Ok((!succeeded).then_some(output))
    }

    fn run(&self, program: Section, arguments: &[String]) -> Result<(bool, String)> {
        let path = self.folder.join(program.name);
        let ran = Command::new(&path).args(arguments).env_clear().output();
        let ran = ran.with_context(|| format!("cannot run {}", path.display()))?;
        Ok((ran.status.success(), String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned()))
    }
}

fn word_after<'t>(text: &'t str, label: &str) -> Option<&'t str> {
    text.split_once(label)?.1.split(|character: char| !character.is_alphanumeric() && character != '-').next()
}
