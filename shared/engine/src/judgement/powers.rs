//! Where a denial or a repair is allowed at all. A denial that nobody reads only stops a controller.

use super::{Change, Channel, Event};
use crate::Settings;

/// What a judgement may do beyond warning.
pub(super) struct Powers {
    pub(super) may_deny: bool,
    pub(super) may_fix: bool,
}

impl Powers {
    pub(super) fn over(change: &Change<'_>, settings: &Settings) -> Self {
        let (may_deny, may_fix) = match change.event {
            // The audit scanner reports only denials, so a trial does not soften them.
            Event::Audit => return Self { may_deny: true, may_fix: false },
            Event::Create if change.is_authors_creation() => (true, true),
            // In files a person reads the denial of a clone too.
            Event::Create => (change.channel == Channel::Files && !change.is_topology_controllers(), false),
            // The topology controller retries a denied write for ever, and meanwhile neither scales nor remediates.
            Event::Update(_) => (!change.is_topology_controllers(), true),
            // With no earlier revision, an old fault cannot be told from a new one.
            Event::UpdateOfOneOf(candidates) => (!candidates.is_empty() && !change.is_topology_controllers(), false),
            Event::Delete { .. } => (true, false),
            Event::MaybeDelete => (false, false),
        };
        Self { may_deny: may_deny && !settings.trial, may_fix: may_fix && change.can_repair && !settings.trial }
    }
}
