//! Phases that kubeadm is told to skip, and does not have.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Stage;
use capi_model::{budget, quote};

use crate::facts::{NEWEST_WITH_PHASES, known_phases};
use crate::own::{OwnConfig, Refusal};

const PHASE_PRICE: u64 = 100_000;

pub(super) const UNKNOWN_PHASE: Rule<OwnConfig> = Rule {
    name: "unknown-phase",
    actions: Actions::DENY_IN_PREVIEW,
    about: "`skipPhases` names a phase that this version of kubeadm never had. It only warns if the version is \
            unknown. In a version that is newer than the policy's list of phases, it warns of a name that looks \
            misspelt, and passes any other.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.3/cmd/kubeadm/app/cmd/phases/workflow/runner.go",
    check: unknown_phase,
};

fn unknown_phase(config: &OwnConfig<'_>, findings: &mut Findings) {
    let setup = &config.setup;
    for node in &setup.kubeadm.nodes {
        let command = if node.stage == Stage::Init { "init" } else { "join" };
        // Looking for the phase that was meant costs far more than an item usually does.
        for phase in node.skip_phases.iter().take_while(|_| budget::pay(1, PHASE_PRICE)) {
            let name = phase.text();
            let rest = match known_phases(node.stage).find(|(known, _)| *known == name) {
                Some((_, since)) if setup.is_before(since) => format!(" before 1.{since}, and stops; remove it"),
                Some(_) => continue,
                None => match remedy(node.stage, name) {
                    Some(remedy) => format!(", and stops; {remedy}"),
                    None if setup.is_from(NEWEST_WITH_PHASES + 1) => continue,
                    None => ", and stops; remove it".into(),
                },
            };
            let message = format!("kubeadm {command} has no phase {}{rest}", quote(name));
            let is_in_doubt = setup.is_release_a_guess || !setup.is_before(NEWEST_WITH_PHASES + 1);
            config.refuse_for(
                findings,
                phase,
                Refusal { message, subject: name, is_in_doubt },
                only_parent(node.stage, name),
            );
        }
    }
}

fn remedy(stage: Stage, name: &str) -> Option<String> {
    if name.contains(',') {
        return Some("write one phase in each item".into());
    }
    let names = known_phases(stage).map(|(known, _)| known);
    let whole = names.clone().find(|known| known.split_once('/').is_some_and(|(_, last)| last == name));
    whole.or_else(|| capi_schema::nearest(name, names)).map(|known| format!("write {known}"))
}

/// The whole name of a phase that was written without its parent, if just one parent has it.
fn only_parent(stage: Stage, name: &str) -> Option<&'static str> {
    let names = known_phases(stage).map(|(known, _)| known);
    let mut whole = names.filter(|known| known.split_once('/').is_some_and(|(_, last)| last == name));
    whole.next().filter(|_| whole.next().is_none())
}
