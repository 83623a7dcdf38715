//! Rules in groups, each of which says what it judges and what it looks up. The policy's scope is their sum.

use std::cell::LazyCell;

use capi_engine::{Context, Findings, Rule, RuleInfo, RuleSet};
use capi_model::{Kind, MachineGroup};

use crate::neighbours::Machines;

/// Rules that judge the same kinds.
pub(crate) struct Group {
    pub(crate) judges: fn(Kind) -> bool,
    rules: Rules,
    /// The field masks with which the rules look a kind up, or none if they do not.
    pub(crate) masks: fn(Kind) -> Vec<String>,
}

enum Rules {
    /// Most groups that run on one object have this view, which is read once for all of them.
    OnMachines(&'static [Rule<Machines<'static>>]),
    Other(&'static dyn RuleSet),
}

impl Group {
    /// Rules that read no other object.
    pub(crate) const fn new(judges: fn(Kind) -> bool, rules: &'static dyn RuleSet) -> Self {
        Self { judges, rules: Rules::Other(rules), masks: |_| Vec::new() }
    }

    /// The same for rules on [`Machines`].
    pub(crate) const fn on_machines(judges: fn(Kind) -> bool, rules: &'static [Rule<Machines>]) -> Self {
        Self { judges, rules: Rules::OnMachines(rules), masks: |_| Vec::new() }
    }

    pub(crate) const fn looking_up(self, masks: fn(Kind) -> Vec<String>) -> Self {
        Self { masks, ..self }
    }
}

/// All groups.
pub(crate) struct Groups {
    /// Those that say nothing about machines on another infrastructure provider than the one named.
    pub(crate) by_infrastructure: &'static [(&'static str, &'static [Group])],
    pub(crate) others: &'static [&'static [Group]],
}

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
        self.on(None)
    }

    /// The groups that can apply on an infrastructure provider, or all if that is not known.
    fn on(&self, provider: Option<&str>) -> impl Iterator<Item = &Group> {
        // vSphere's supervisor mode is a provider of its own, whose name starts alike.
        let own =
            self.by_infrastructure.iter().filter(move |(name, _)| provider.is_none_or(|own| own.starts_with(name)));
        own.map(|(_, groups)| *groups).chain(self.others.iter().copied()).flatten()
    }
}

impl RuleSet for Groups {
    fn describe(&self, rules: &mut Vec<RuleInfo>) {
        for group in self.all() {
            match group.rules {
                Rules::OnMachines(list) => rules.extend(list.iter().map(Rule::info)),
                Rules::Other(set) => set.describe(rules),
            }
        }
    }

    fn run<'a>(&self, context: &'a Context<'a>, is_wanted: &dyn Fn(&RuleInfo) -> bool, findings: &mut Findings) {
        let machines = LazyCell::new(|| Machines::all(context));
        let own = MachineGroup::fits(context.object.kind).then(|| machines.first()).flatten();
        let infrastructure = own.and_then(|own| own.group.infrastructure_ref.as_ref()?.known_kind());
        for group in self.on(infrastructure.map(Kind::provider)).filter(|group| (group.judges)(context.object.kind)) {
            match group.rules {
                Rules::OnMachines(list) => Rule::run_all(list, || machines.iter(), is_wanted, findings),
                Rules::Other(set) => set.run(context, is_wanted, findings),
            }
        }
    }
}
