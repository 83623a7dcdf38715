//! Rules in groups, each of which says what it judges and what it looks up. The policy's scope is their sum.

use capi_engine::{Context, Findings, RuleInfo, RuleSet};
use capi_model::Kind;

/// Rules that judge the same kinds.
pub(crate) struct Group {
    pub(crate) judges: fn(Kind) -> bool,
    pub(crate) rules: &'static dyn RuleSet,
    /// The field masks with which the rules look a kind up, or none if they do not.
    pub(crate) masks: fn(Kind) -> Vec<String>,
}

impl Group {
    /// Rules that read no other object.
    pub(crate) const fn new(judges: fn(Kind) -> bool, rules: &'static dyn RuleSet) -> Self {
        Self { judges, rules, masks: |_| Vec::new() }
    }

    pub(crate) const fn looking_up(self, masks: fn(Kind) -> Vec<String>) -> Self {
        Self { masks, ..self }
    }
}

/// The groups of every provider.
pub(crate) struct Groups(pub(crate) &'static [&'static [Group]]);

impl Groups {
    pub(crate) fn judge(&self, kind: Kind) -> bool {
        self.all().any(|group| (group.judges)(kind))
    }

    pub(crate) fn masks(&self, kind: Kind) -> Vec<String> {
        let mut masks: Vec<_> = self.all().flat_map(|group| (group.masks)(kind)).collect();
        masks.sort_unstable();
        masks.dedup();
        masks
    }

    fn all(&self) -> impl Iterator<Item = &Group> {
        self.0.iter().copied().flatten()
    }
}

impl RuleSet for Groups {
    fn describe(&self, rules: &mut Vec<RuleInfo>) {
        self.all().for_each(|group| group.rules.describe(rules));
    }

    fn run<'a>(&self, context: &'a Context<'a>, is_wanted: &dyn Fn(&RuleInfo) -> bool, findings: &mut Findings) {
        for group in self.all().filter(|group| (group.judges)(context.object.kind)) {
            group.rules.run(context, is_wanted, findings);
        }
    }
}
