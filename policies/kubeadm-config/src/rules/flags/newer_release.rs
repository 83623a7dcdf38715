//! Names that cannot be judged, because the release is newer than the tables.

use capi_engine::{Actions, Findings, Rule};

use super::gates::gates;
use super::names;
use super::plugins::plugins;
use crate::facts::{GATES, PLUGINS, Standing, newest_release};
use crate::programs::Programs;

pub(super) const NEWER_RELEASE: Rule<Programs> = Rule {
    name: "newer-release",
    actions: Actions::WARN_ONLY,
    about: "The version is newer than the policy's tables, and a flag, gate or plugin is in none of them. One notice \
            stands for all such names.",
    source: "https://kubernetes.io/releases/",
    check: newer_release,
};

fn newer_release(programs: &Programs<'_>, findings: &mut Findings) {
    let (release, newest) = (programs.release, newest_release());
    if release.is_none_or(|release| release <= newest) {
        return;
    }
    let flags = programs.flags().filter(|given| names::standing(programs, *given) == Some(Standing::PastNewest));
    let gates = programs.all.iter().flat_map(|program| gates(program, release));
    let gates = gates.filter(|gate| GATES.standing(gate.name, release) == Standing::PastNewest).map(|gate| gate.given);
    let plugins = plugins(programs).filter(|(_, item)| PLUGINS.standing(item.trim(), release) == Standing::PastNewest);
    if let Some(given) = flags.chain(gates).chain(plugins.map(|(given, _)| given)).next() {
        let message = format!(
            "no release up to {newest} knows a name in this flag, and later ones cannot be checked; \
             make sure that {} has it",
            given.program.component
        );
        findings.add(&given.flag.path, message);
    }
}
